package layout

import (
	"path"
	"strconv"
	"strings"
	"unicode"

	"github.com/rba/rba/internal/lazy"
)

// An Anchor is what a path in a text starts from.
type Anchor int

// The anchors.
const (
	// Bare is a path with nothing before it, such as docs/rules.md or ../lib.
	Bare Anchor = iota
	// PluginRoot is a variable or a placeholder that is named for the plugin.
	PluginRoot
	// SkillFolder is one that is named for the skill, such as ${CLAUDE_SKILL_DIR} or {baseDir}.
	SkillFolder
	// Nearby is one that is named for some folder, such as $DIR or __dirname.
	Nearby
	// Unknown is any other expression.
	Unknown
	// Elsewhere is the user's project or home, a URL, or the top of the file system.
	Elsewhere
)

// A Mention is a word of a text that may be a path.
type Mention struct {
	// Path is as it is written, without its anchor and the slash after that. It starts at Start.
	Path   string
	Start  int
	Anchor Anchor
	// Open is set where the path goes on with a variable or a wildcard.
	Open bool
}

// Climbs reports whether the path starts by leaving its folder.
func (m Mention) Climbs() bool { return topOf(path.Clean(m.Path)) == ".." }

// Mentions returns the words of a text that have a slash or a dot.
func Mentions(text string) []Mention {
	isPart := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-./", r) }
	var mentions []Mention
	start := -1
	for at, r := range text + "\n" {
		if isPart(r) {
			if start < 0 {
				start = at
			}
			continue
		}
		if start >= 0 && strings.ContainsAny(text[start:at], "/.") {
			mentions = append(mentions, mentionAt(text, start, at))
		}
		start = -1
	}
	return mentions
}

func mentionAt(text string, start, end int) Mention {
	next := text[end:min(end+1, len(text))]
	m := Mention{Path: text[start:end], Start: start, Open: strings.ContainsAny(next, "$*{<%")}
	before := text[max(0, start-60):start]
	if variable, rest, ok := strings.Cut(m.Path, "/"); ok && (variable == "" || strings.HasSuffix(before, "$")) {
		m.Path, m.Start, m.Anchor = rest, start+len(variable)+1, anchorOf(before+variable)
	}
	if strings.HasPrefix(m.Path, "/") { // the rest of a URL
		m.Anchor = Elsewhere
	}
	if sentence := strings.TrimSuffix(m.Path, "."); !m.Open && path.Base(m.Path) != ".." {
		m.Path = sentence
	}
	return m
}

var (
	elsewhereWords = lazy.Regexp(`(?i)cwd|pwd|project|home|workspace|worktree|te?mp(dir|_dir|\b)|toplevel`)
	skillWords     = lazy.Regexp(`(?i)skill|\{baseDir`)
	nearbyWords    = lazy.Regexp(`(?i)root|dir|here|base|parent|file|source|\$\{?0|\.\.|meta\.url`)
)

// anchorOf judges an expression by the words at the end of the text that leads up to a slash.
func anchorOf(before string) Anchor {
	word := before[strings.LastIndexAny(before, " \t\n=,`")+1:]
	switch {
	case strings.HasSuffix(word, "pwd)") && !strings.HasSuffix(word, "(pwd)"): // $(cd "$dir" && pwd)
		return Nearby
	case strings.Trim(word, `"'(`) == "", strings.HasSuffix(word, ":"), strings.HasSuffix(word, "~"):
		return Elsewhere
	case strings.Contains(strings.ToLower(word), "plugin"):
		return PluginRoot
	case skillWords().MatchString(word):
		return SkillFolder
	case elsewhereWords().MatchString(word):
		return Elsewhere
	case nearbyWords().MatchString(word):
		return Nearby
	}
	return Unknown
}

var (
	joinedParts      = lazy.Regexp(`["'](?:\s*,|\)?\s*/)\s*f?["']`)
	joinedExpression = lazy.Regexp(`([\w)\]])(?:\s*[,/+]\s*|\.joinpath\()f?["'` + "`" + `]/?([\w.])`)
	joinedVariable   = lazy.Regexp(`(?i)(\w*(?:root|root_?dir|plugin_?dir|base_?dir))(?:,\s*| / )[a-z_]`)
)

// withSlashes spells the paths that code joins from parts as a shell would. So both
// join(root, "docs", "a.md") and ROOT / "docs" / "a.md" come to hold root}/docs/a.md.
func withSlashes(code string) string {
	code = joinedParts().ReplaceAllString(code, "/")
	code = joinedExpression().ReplaceAllString(code, "$1}/$2")
	return joinedVariable().ReplaceAllString(code, "$1}/$$")
}

var (
	ownFile   = lazy.Regexp(`__file__|__FILE__|__filename|BASH_SOURCE|\$\{?0\b|import\.meta\.(url|filename|path)`)
	ownFolder = lazy.Regexp(`__dirname|__dir__|PSScriptRoot|FindBin|import\.meta\.dir` +
		`|\brequire(_relative)?\b|\bfrom ["']|\bimport\W`)
	stepUp     = lazy.Regexp(`[/"']\.\.\B|\.parent\b|(?:^|[^_])dirname\s*[("$-]|%/\*|new URL\(|Split-Path|parents\[(\d)\]`)
	assignment = lazy.Regexp(`^\s*(?:(?:const|let|var|local|export|readonly|my)\s+)?\$?(\w+)\s*(?::[\w ]+)?=`)
	identifier = lazy.Regexp(`\w+`)
)

// height returns how many folders a script goes up from its own to find things, as far as its
// lines show one by one: 1 for path.join(__dirname, ".."), and 2 for Path(__file__).parents[2].
func height(script string) int {
	highest, variables := 0, map[string]int{}
	for line := range strings.Lines(script) {
		assigned := assignment().FindStringSubmatch(line)
		if assigned != nil {
			line = line[len(assigned[0]):]
		}
		level, known := startingLevel(line, variables)
		if !known {
			continue
		}
		for _, step := range stepUp().FindAllStringSubmatch(line, -1) {
			further, _ := strconv.Atoi(step[1]) // only parents[N] has a number
			level += 1 + further
		}
		if highest = max(highest, level); assigned != nil {
			variables[assigned[1]] = level
		}
	}
	return highest
}

// startingLevel finds the script's own place in a line, or a variable that was set from it.
func startingLevel(line string, variables map[string]int) (level int, known bool) {
	if ownFile().MatchString(line) {
		return -1, true
	}
	if ownFolder().MatchString(line) {
		return 0, true
	}
	for _, word := range identifier().FindAllString(line, -1) {
		if level, known := variables[word]; known {
			return level, true
		}
	}
	return 0, false
}
