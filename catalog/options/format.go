package options

import (
	"regexp"
	"slices"
	"strings"

	"github.com/rba/rba/internal/lazy"
)

// A Format is the value of "format" in a hook's schema, which says what kind of text an option holds.
type Format string

// The formats that rba knows. It passes over any other.
const (
	// CommandPattern is a program and words, with * for any text in a word.
	CommandPattern Format = "command-pattern"
	// ProjectGlob is a glob from the project's root. A PathGlob may also start at ~/.
	ProjectGlob Format = "project-glob"
	PathGlob    Format = "path-glob"
	// NameGlob is a glob that matches in any folder if it has no slash, and may be absolute.
	NameGlob Format = "name-glob"
	// PlainPath is a file or folder, with no wildcard.
	PlainPath Format = "plain-path"
	// BranchPattern is a branch's short name, with * for any text.
	BranchPattern Format = "branch-pattern"
	// SubjectPattern is a subject of the decision log, with * for any text.
	SubjectPattern Format = "subject-pattern"
	// ShellCommand is run by sh, and a FileCommand with a file added to its end. The program of either
	// names a rule, unless a RuleName stands beside it.
	ShellCommand Format = "shell-command"
	FileCommand  Format = "file-command"
	// RuleName gives the hook a rule. A RuleReference names one that it has, and a RuleSelector that or *.
	RuleName      Format = "rule-name"
	RuleReference Format = "rule-reference"
	RuleSelector  Format = "rule-selector"
)

// A Flaw is why a text does not do what its author must have meant.
type Flaw struct {
	// Fact follows the text in a sentence, and Hint says what to write.
	Fact, Hint string
	// Doubtful is set where the text does match something, if hardly what was meant.
	Doubtful bool
}

// Check returns a text's first flaw, or nil.
func (f Format) Check(text string) *Flaw {
	if strings.TrimSpace(text) == "" {
		return nil // that is for the schema to forbid
	}
	switch f {
	case CommandPattern:
		return checkCommand(text)
	case ProjectGlob, PathGlob, NameGlob:
		return checkGlob(f, text)
	case PlainPath:
		return firstFlaw(text, plainPathSigns)
	case BranchPattern:
		return firstFlaw(text, branchSigns)
	case SubjectPattern:
		return firstFlaw(text, []sign{permissionRule})
	case ShellCommand:
		return checkShell(text)
	case FileCommand:
		return checkFileCommand(text)
	}
	return nil
}

// A sign is a mistake that shows in a text's spelling. Its hint may use the expression's groups, as ${1}.
type sign struct {
	expression func() *regexp.Regexp
	Flaw
}

func certain(expression, fact, hint string) sign {
	return sign{lazy.Regexp(expression), Flaw{Fact: fact, Hint: hint}}
}

func doubtful(expression, fact, hint string) sign {
	return sign{lazy.Regexp(expression), Flaw{Fact: fact, Hint: hint, Doubtful: true}}
}

func firstFlaw(text string, signs ...[]sign) *Flaw {
	for _, s := range slices.Concat(signs...) {
		if match := s.expression().FindStringSubmatchIndex(text); match != nil {
			flaw := s.Flaw
			flaw.Hint = string(s.expression().ExpandString(nil, s.Hint, text, match))
			return &flaw
		}
	}
	return nil
}

const isRegexp = "is written as a regular expression"

var (
	permissionRule = certain(
		`^\s*(?:Bash|PowerShell|Read|Edit|MultiEdit|Write|NotebookEdit|Grep|Glob)\((?:\./)?(.*?)(?::\*| \*)?\)\s*$`,
		"is written as one of Claude Code's permission rules", `write "${1}"`)
	negation = certain(`^\s*![^(]`, "starts with !, which negates nothing here",
		`list what should match, and put what should pass under "except"`)
	padding = certain(`^\s|\s$`, "has a space at its start or its end", "remove the space")
)

var plainPathSigns = []sign{
	permissionRule,
	certain(`^([^*]*)/\*[*/]*$`, "has a wildcard, where a path is wanted", `write "${1}", which covers all that is in it`),
	certain(`\*`, "has a wildcard, where a path is wanted", "name each file or folder"),
	certain(`^\$\{?HOME\}?(/.*)?$`, "has a variable, which nothing fills in", `write "~${1}"`),
	certain(`^\$[{A-Z]`, "has a variable, which nothing fills in",
		"spell the path out, or start it at the project's root"),
}

var branchSigns = []sign{
	permissionRule, negation, padding,
	certain(`^(?:refs/)?tags/`, "names a tag, and only branches are compared",
		`use a rule about commands, such as "git push --tags"`),
	certain(`^(?:refs/heads/|heads/|(?:refs/)?remotes/[^/]+/)(.*)`,
		"is a full ref, and a branch is compared by its short name", `write "${1}"`),
	certain(`^origin/(.*)|^upstream/(main|master)$`, "names a remote, and a branch is compared without one",
		`write "${1}${2}"`),
	certain(`^HEAD$`, "is no branch's name", `name the branch, or write "*" for all`),
	certain(`^\^|\$$|(^|[-/_])\.\*|\.\+|\\[dw.]|\[.*\]|\(.*\|`, isRegexp,
		`write the name with * for any text, as in "release/*"`),
	certain(`[,|\s]`, "lists several branches", "give each its own item in the list"),
	certain(`^([^:]*):(.+)$`, "is a refspec", `write the branch that it changes, "${2}"`),
	certain(`^(.+)/$`, "ends in a slash, as no branch does", `write "${1}/*"`),
	certain(`[~^:?\[\\]|\.\.|^[-/.]|//`, "has a character that git allows in no branch's name", "the only wildcard is *"),
}
