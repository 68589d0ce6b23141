package snippet

import (
	"slices"
	"strings"
)

const (
	// unknown is shell text for a value that cannot be told.
	unknown = "$(unknown)"
	// maxHops is how many variables and lists a path is followed through.
	maxHops = 3
	// longestPath keeps variables that are made of each other from growing without end.
	longestPath = 4096
)

// path returns a shell word for an expression that joins strings, the home folder and the working one.
func (p program) path(e Expression, hops int) string {
	const transparent = "os path Path pathlib join resolve abspath realpath expanduser expandvars expand_path File Dir " +
		"Pathname new str process env environ ENV $ENV get getenv require Deno"
	if len(e) > 1 && e[0].is("[(") && hops > 0 {
		return p.paths(splitAtCommas(e[1:], ";"), hops-1)
	}
	var parts []string
	length := 0
	separator, expands := "", p.language == Python || slices.ContainsFunc(e, func(t token) bool { return t.text == "expand_path" })
	for i, t := range e {
		var part string
		switch {
		case t.is("+"):
			separator = ""
			continue
		case t.kind == symbol, t.kind == identifier && slices.Contains(strings.Fields(transparent), t.text), i >= 2 && e[i-2].text == "require":
			continue
		case t.text == "HOME", t.kind == identifier && (t.text == "home" || t.text == "homedir") && p.variables[t.text] == nil:
			part = `"$HOME"`
		case t.kind == literal && expands && (t.text == "~" || strings.HasPrefix(t.text, "~/")):
			part = `"$HOME"` + interpolated(t.text[1:], quote)
		case t.kind == literal && i > 0 && e[i-1].is("[") && i > 1: // another variable of the environment
			part = unknown
		case t.kind == literal:
			part = interpolated(t.text, quote)
		case t.text == "cwd" || t.text == "getcwd" || t.text == "pwd" || t.text == "__dirname":
			part = `"$PWD"`
		case t.text == "parent":
			part = ".."
		case hops > 0 && p.variables[t.text] != nil:
			part = p.path(p.variables[t.text], hops-1)
		default:
			part = unknown
		}
		if length += len(part); length > longestPath {
			return unknown
		}
		parts, separator = append(parts, separator, part), "/"
	}
	return strings.Join(parts, "")
}

// paths writes the items of a list in braces, which the shell makes a word each.
func (p program) paths(items []Expression, hops int) string {
	var words []string
	for _, item := range items {
		if word := p.path(item, hops); word != "" {
			words = append(words, word)
		}
	}
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return "{" + strings.Join(words, ",") + "}"
}

// interpolated writes a string for the shell, with {x}, ${x} and #{x} as unknown parts.
func interpolated(text string, write func(string) string) string {
	var shell strings.Builder
	for {
		before, inside, found := strings.Cut(text, "{")
		name, rest, closed := strings.Cut(inside, "}")
		if !found || !closed {
			return shell.String() + write(text)
		}
		shell.WriteString(write(strings.TrimRight(strings.TrimSuffix(before, "$ENV"), "$#")))
		if strings.HasSuffix(name, "HOME") || strings.HasSuffix(name, "home()") || strings.HasSuffix(name, "homedir()") {
			shell.WriteString("${HOME}")
		} else {
			shell.WriteString(unknown)
		}
		text = rest
	}
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }
