package effect

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// A lineSearch passes on only the lines that fit one of its patterns.
type lineSearch struct {
	patterns []string
	// inverted is true where it passes on the others instead.
	inverted bool
}

func isSearcher(name string) bool {
	return strings.HasSuffix(name, "grep") || name == "rg" || name == "ag"
}

// searchOf is false for a command that may print any line, as a search with context does.
func searchOf(c *shell.Command, args shell.Arguments) (lineSearch, bool) {
	showsContext := args.Has("-A", "-B", "-C", "--context", "--after-context", "--before-context")
	if !isSearcher(c.Name()) || showsContext || args.Has("-f", "-z") {
		return lineSearch{}, false
	}
	patterns := args.Values("-e", "--regexp")
	if len(patterns) == 0 {
		patterns = args.Operands[:min(len(args.Operands), 1)]
	}
	search := lineSearch{inverted: args.Has("-v", "--invert-match")}
	for _, pattern := range patterns {
		if !pattern.Known() {
			return lineSearch{}, false
		}
		search.patterns = append(search.patterns, pattern.Text)
	}
	return search, len(patterns) > 0
}

// mayFind goes by the plain text in the patterns, in any case, since each program has a syntax of its own.
func (s lineSearch) mayFind(line string) bool {
	if s.inverted {
		return !slices.ContainsFunc(s.patterns, func(pattern string) bool { return surelyFits(pattern, line) })
	}
	line = strings.ToLower(line)
	for _, pattern := range s.patterns {
		for _, alternative := range alternatives(pattern) {
			if strings.Contains(line, strings.ToLower(longestPlainRun(alternative))) {
				return true
			}
		}
	}
	return false
}

func alternatives(pattern string) []string {
	return strings.Split(strings.ReplaceAll(pattern, `\|`, "|"), "|")
}

func surelyFits(pattern, line string) bool {
	return slices.ContainsFunc(alternatives(pattern), func(word string) bool {
		word, atStart := strings.CutPrefix(word, "^")
		isPlain := word != "" && longestPlainRun(word) == word
		return isPlain && (strings.HasPrefix(line, word) || (!atStart && strings.Contains(line, word)))
	})
}

// longestPlainRun returns text that every line which fits a pattern has. What is in a group is taken to be needed,
// unless something may follow the group that makes it optional.
func longestPlainRun(pattern string) (longest string) {
	for _, optional := range []string{")?", ")*", "){", `)\?`, `)\{`, "(?!", "(?<!"} {
		if strings.Contains(pattern, optional) {
			return ""
		}
	}
	start := 0
	for i := 0; i <= len(pattern); i++ {
		if i < len(pattern) && !strings.ContainsRune(`\.[(){^$*+?`, rune(pattern[i])) {
			continue
		}
		run, rest := pattern[start:i], strings.TrimPrefix(pattern[i:], `\`)
		if run != "" && rest != "" && strings.ContainsRune("*?{", rune(rest[0])) {
			run = run[:len(run)-1]
		}
		if len(run) > len(longest) {
			longest = run
		}
		i += lengthOfSyntax(pattern[i:]) - 1
		start = min(i+1, len(pattern))
	}
	return longest
}

// lengthOfSyntax returns how many bytes at the start of a pattern make one piece that is not plain text.
func lengthOfSyntax(pattern string) int {
	switch {
	case strings.HasPrefix(pattern, "["):
		return max(strings.LastIndexByte(pattern, ']')+1, 1)
	case strings.HasPrefix(pattern, "{"), strings.HasPrefix(pattern, `\{`), strings.HasPrefix(pattern, `\p{`):
		return max(strings.IndexByte(pattern, '}')+1, 1)
	case strings.HasPrefix(pattern, "(?"):
		return max(strings.IndexAny(pattern, ":)=>")+1, 2)
	case strings.HasPrefix(pattern, `\`):
		return min(2, len(pattern))
	}
	return 1
}

// SinglesOut reports whether the effect takes a file for its name, and not as one of all in its folder.
func (e *Effect) SinglesOut(file string) bool {
	return e.Covers(file) && !e.Covers(join(e.call.parent(file), anyName))
}

// steadyPrograms fail only for want of their files.
var steadyPrograms = []string{"cat", "tac", "nl", "head", "tail", "sed", "sort", "uniq", "cut", "wc", "echo", "cd"}

// MayFail is false where a line only prints files that are there, or variables, and so ends well and soon.
func (c *Call) MayFail() bool {
	isMissing := func(e *Effect) bool { return e.Kind != Read || !e.Exists || e.Picked || e.Recursive }
	// These can end a line badly, and are no commands.
	syntax := []string{"[[", "((", ":?", "?}", "! ", "exit", "throw", "-Error"}
	hasSyntax := slices.ContainsFunc(syntax, func(text string) bool {
		return strings.Contains(c.event.ToolInput.Command, text)
	})
	const few = 16
	if hasSyntax || len(c.Unparsed) > 0 || len(c.Commands) > few || slices.ContainsFunc(c.Effects, isMissing) {
		return true
	}
	for i, command := range c.Commands {
		name := command.Name()
		// A search that finds nothing fails, which does no harm while nothing has been printed.
		isOnlySearch := isSearcher(name) && !slices.ContainsFunc(c.Commands[:i], c.printsDirectly)
		isStandIn := i+1 < len(c.Commands) && c.Commands[i+1].Launcher == command
		isSteady := slices.Contains(steadyPrograms, name) || name == "env" || name == "printenv"
		follows := name == "tail" && command.Arguments().Has("-f", "-F", "--follow")
		if follows || c.followed.failedCds[command] || (!isSteady && !isOnlySearch && !isStandIn) {
			return true
		}
	}
	return false
}

func (c *Call) printsDirectly(command *shell.Command) bool {
	isFromIt := func(gap shell.Gap) bool { return gap.From == command || gap.Variable != "" }
	return slices.ContainsFunc(c.output.Gaps, isFromIt)
}
