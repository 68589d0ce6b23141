package options

import "github.com/bmatcuk/doublestar/v4"

const (
	asGlob      = `write a glob, as in "src/**/*.{ts,tsx}": * stays within a folder, and ** crosses folders`
	isAbsolute  = "is an absolute path, and a glob starts at the project's root"
	fromTheRoot = "write it from the project's root"
)

var globSigns = []sign{
	permissionRule, negation, padding,
	certain(`[?*+@!]\([^()]*\|.*\)|(?:^|[/.])[!@+]\([^()/]*\)[^/]*$`, "has a group that only Bash's extended globs know",
		`list alternatives in braces, as in "*.{ts,tsx}"`),
	certain(`^\^|\w\$$|\.\+|\(.*\|.*\)|\.\*\\\.|\\\.\w+$|(?:^|/)\.\*/.*\.\*`, isRegexp, asGlob),
	certain(`\\[^\[\]{}?\\]`, "has a backslash between folders", "write / on every system"),
	certain(`(?:^|/)\.\.(?:/|$)`, "has .. in it, and no file is named so",
		fromTheRoot+"; nothing outside the project is covered"),
	certain(`^[./]+$`, "names the project itself, and no file in it", `write "**" for every file`),
	certain(`^"?\$\{?(?:CLAUDE_PROJECT_DIR|PWD)\}?"?/(.*)`, "has a variable, which nothing fills in", `write "${1}"`),
	certain(`^\$\{?HOME\}?/(.*)`, "has a variable, which nothing fills in", `write "~/${1}"`),
	certain(`^[^{}]*(?:[,;|] ?\*|[\w*][,;] |\.\w+ \*|\|)`, "lists several globs", "give each its own item in the list"),
	certain(`.//|./\./`, "has an empty folder name in it", "write single slashes between the names"),
	doubtful(`\{[^{}]*, `, "has a space after a comma, which counts as part of the name", "remove the space"),
	doubtful(`(?:^|/)\*\*([^/*]+)$`, "has ** within a name, where it stays within one folder", `write "**/*${1}"`),
	doubtful(`[^/*{,]\*\*$`, "has ** within a name, where it stays within one folder", "put a slash before it"),
	doubtful(`(?:^|/)\.\*\.\w+$`, isRegexp, asGlob),
}

// rootedSigns are for the globs that start at the project's root even with a slash in front.
var rootedSigns = []sign{
	certain(`^[A-Za-z]:[/\\]|^//`, isAbsolute, fromTheRoot),
	certain(`^/(?:home|Users|root|etc|usr|opt|mnt|Volumes)/`, isAbsolute, fromTheRoot+", with no slash in front"),
}

// topOnly is a habit from .gitignore, where such a glob matches in every folder.
var topOnly = doubtful(`^\*(\.[\w.]+|\.\{[\w.,]+\})$`, "matches only in the project's top folder",
	`write "**/*${1}" for every folder, or "./*${1}" for the top one`)

var projectSigns = []sign{
	certain(`^~(?:/|$)`, "lies outside the project, where this hook covers nothing", fromTheRoot),
}

func checkGlob(format Format, glob string) *Flaw {
	var signs []sign
	if format == ProjectGlob {
		signs = append(signs, projectSigns...)
	}
	if format != NameGlob {
		signs = append(append(signs, rootedSigns...), topOnly)
	}
	if flaw := firstFlaw(glob, signs, globSigns); flaw != nil || doublestar.ValidatePattern(glob) {
		return flaw
	}
	return &Flaw{Fact: "is not a valid glob", Hint: "close its brackets and braces, or put a backslash before them"}
}
