package snippet

import (
	"slices"
	"strings"

	"github.com/rba/rba/internal/escapes"
)

const (
	// unknown is shell text for a value that cannot be told.
	unknown = "$(unknown)"
	// maxHops is how many variables and lists a path is followed through.
	maxHops = 4
	// longestPath keeps variables that are made of each other from growing without end.
	longestPath = 4096
)

// transparent are the names that leave a path as its parts say.
var transparent = []string{
	"os", "path", "Path", "pathlib", "join", "joinpath", "resolve", "absolute", "abspath", "realpath", "expanduser",
	"expandvars", "expand_path", "File", "Dir", "Pathname", "new", "str", "process", "env", "environ", "ENV", "$ENV",
	"get", "getenv", "require", "Deno", "sorted", "list", "glob", "iglob", "rglob", "globSync", "walk", "iterdir",
}

// path returns a shell word for an expression that joins strings, the home folder and the working one.
func (p program) path(e Expression, hops int) string {
	if items, ok := e.items(); ok && hops > 0 {
		return p.paths(items, hops-1)
	}
	var word strings.Builder
	separator := ""
	for i := 0; i < len(e); i++ {
		if e[i].is("+") || p.isConcatenation(e, i) {
			separator = ""
			continue
		}
		if levels, end := e.parentsAt(i); levels > 0 && word.Len() > 0 {
			folder := above(word.String(), levels)
			word.Reset()
			word.WriteString(folder)
			i = end
			continue
		}
		part, end, isPart := p.wholeValue(e, i, hops)
		if isPart {
			i = end
		} else {
			part, isPart = p.part(e, i, hops)
		}
		if !isPart {
			continue
		}
		if part == unknown && e[i].kind == identifier {
			if i > 0 && e[i-1].is(".") && word.Len() > 0 {
				return unknown // a method such as with_suffix may lead anywhere
			}
			i = e.endOfValue(i)
		}
		if word.WriteString(separator + part); word.Len() > longestPath {
			return unknown
		}
		separator = "/"
	}
	switch {
	case e.mentions("iterdir"):
		word.WriteString("/{*,.[!.]*}")
	case e.mentions("walk"):
		word.WriteString("/" + unknown)
	}
	return word.String()
}

// part returns the shell text of one token of a path, and false where it adds nothing.
func (p program) part(e Expression, i, hops int) (string, bool) {
	t := e[i]
	switch {
	case t.kind == symbol, i >= 2 && e[i-2].text == "require":
		return "", false
	case t.text == "HOME":
		return `"$HOME"`, true
	case t.kind == literal:
		return p.literal(e, i, hops), true
	case hops > 0 && p.variables[t.text] != nil && t.text != "os" && (i == 0 || !e[i-1].is(".")) && !p.isModule(t.text):
		return p.path(p.variables[t.text], hops-1), true
	case slices.Contains(transparent, t.text):
		return "", false
	case t.text == "home", t.text == "homedir":
		return `"$HOME"`, true
	case slices.Contains([]string{"cwd", "getcwd", "pwd", "__dirname"}, t.text):
		return `"$PWD"`, true
	}
	return unknown, true
}

// isModule reports whether a variable was set as in path = require("path").
func (p program) isModule(name string) bool {
	value := p.variables[name]
	return len(value) == 4 && value[0].text == "require"
}

func (p program) literal(e Expression, i, hops int) string {
	text, function := e[i].text, ""
	if i >= 2 {
		function = e[i-2].text
	}
	if slices.Contains([]string{"env", "environ", "ENV", "$ENV", "get", "getenv"}, function) {
		return unknown // another variable of the environment
	}
	write, home := escapes.ForShell, ""
	if e[:i].mentions("glob", "iglob", "rglob", "globSync") {
		write = quoteAroundWildcards
	}
	if function == "rglob" {
		text = "**/" + text
	}
	expands := p.language == Python || e.mentions("expand_path", "glob")
	if expands && (text == "~" || strings.HasPrefix(text, "~/")) {
		home, text = `"$HOME"`, text[1:]
	}
	return home + p.interpolated(text, hops, write)
}

// isConcatenation reports whether a dot joins strings, as in Perl and PHP.
func (p program) isConcatenation(e Expression, i int) bool {
	return p.language == Ruby && e[i].is(".") && i+1 < len(e) && e[i+1].kind == literal
}

// items returns the items of an expression that is a list and nothing more.
func (e Expression) items() ([]Expression, bool) {
	if len(e) < 2 || !e[0].is("[(") || e.endOfBrackets(0) != len(e)-1 {
		return nil, false
	}
	return splitAtCommas(e[1:], ";"), true
}

// endOfValue returns the last token of a name with its arguments, indexes and methods.
func (e Expression) endOfValue(i int) int {
	for i+1 < len(e) {
		switch {
		case e[i+1].is("(["):
			i = e.endOfBrackets(i + 1)
		case e[i+1].is(".") && i+2 < len(e) && e[i+2].kind == identifier:
			i += 2
		default:
			return i
		}
	}
	return i
}

func (e Expression) endOfBrackets(open int) int {
	depth := 0
	for i := open; i < len(e); i++ {
		if e[i].is("([{") {
			depth++
		} else if e[i].is(")]}") {
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return len(e) - 1
}

func (e Expression) mentions(names ...string) bool {
	return slices.ContainsFunc(e, func(t token) bool { return t.kind == identifier && slices.Contains(names, t.text) })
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

// interpolated writes a string for the shell, with the values of {x}, ${x} and #{x} as far as they are known.
func (p program) interpolated(text string, hops int, write func(string) string) string {
	var shell strings.Builder
	for {
		before, inside, found := strings.Cut(text, "{")
		name, rest, closed := strings.Cut(inside, "}")
		if !found || !closed {
			return shell.String() + write(text)
		}
		shell.WriteString(write(strings.TrimRight(strings.TrimSuffix(before, "$ENV"), "$#")))
		switch {
		case strings.HasSuffix(name, "HOME"), strings.HasSuffix(name, "home()"), strings.HasSuffix(name, "homedir()"):
			shell.WriteString("${HOME}")
		case hops > 0 && p.variables[name] != nil && shell.Len() < longestPath:
			shell.WriteString(p.path(p.variables[name], hops-1))
		default:
			shell.WriteString(unknown)
		}
		text = rest
	}
}

// quoteAroundWildcards keeps * and ? for the shell. ** may stand for any folders, as an unknown part does.
func quoteAroundWildcards(pattern string) string {
	const anything = "'" + unknown + "'"
	wildcards := strings.NewReplacer("**/", anything, "**", anything, "*", "'*'", "?", "'?'")
	return wildcards.Replace(escapes.ForShell(pattern))
}
