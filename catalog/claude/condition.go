package claude

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"mvdan.cc/sh/v3/syntax"

	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/internal/shellcode"
	"github.com/rba/rba/sdk/shell"
)

// A Condition is a handler's "if": one permission rule, such as Bash(git *) or Edit(*.go).
// It holds only on an event that is [sdk.EventName.AboutTool].
type Condition struct {
	Tool string
	// Pattern is empty when every call of the tool will do.
	Pattern string
}

var secondRule = lazy.Regexp(`\)\s*(\|\|?|&&|,|\bor\b|\bOR\b)?\s*(mcp__\S+|[A-Z]\w+)\(`)

// ParseCondition reads an "if". The client says nothing of one that this rejects, and skips its handler.
func ParseCondition(text string) (Condition, error) {
	if secondRule().MatchString(text) {
		return Condition{}, errSeveralRules
	}
	return parseOneRule(text)
}

var errSeveralRules = errors.New("it takes one rule, not several")

// parseOneRule is what the client does: of several rules, all but the first tool's name become its pattern.
func parseOneRule(text string) (Condition, error) {
	tool, rest, hasPattern := strings.Cut(text, "(")
	pattern, closed := strings.CutSuffix(rest, ")")
	switch {
	case strings.ContainsAny(tool, "|,"):
		return Condition{}, errSeveralRules
	case hasPattern && !closed, strings.Contains(tool, ")"):
		return Condition{}, errors.New("its pattern must stand in one pair of parentheses at the end")
	case tool == "" || strings.ContainsAny(tool, " \t\r\n"):
		return Condition{}, errors.New("it must be a tool's name, with a pattern in parentheses if any")
	}
	if pattern == "*" {
		pattern = ""
	}
	pattern = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`).Replace(pattern)
	return Condition{Tool: cmp.Or(ToolAliases[tool], tool), Pattern: pattern}, nil
}

// TakesPattern reports whether the client can test a pattern against the tool's input. With any
// other tool, a condition that has a pattern never holds.
func (c Condition) TakesPattern() bool { return c.Field() != "" }

// Field returns the field of the tool's input that a pattern is tested against, if there is one.
func (c Condition) Field() string {
	switch c.Tool {
	case "Bash", "Monitor", "PowerShell":
		return "command"
	case "Read", "Write", "Edit":
		return "file_path"
	case "NotebookEdit":
		return "notebook_path"
	case "Glob", "Grep":
		return "pattern"
	}
	return ""
}

// Holds reports whether a call meets the condition, for a user with the given home folder.
func (c Condition) Holds(call Payload, home string) bool {
	if c.Tool != call.Tool() {
		return false
	}
	if c.Pattern == "" {
		return true
	}
	field := c.Field()
	subject := call.Input().Text(field)
	switch field {
	case "":
		return false
	case "command":
		return commandMatches(c.Pattern, subject)
	case "pattern":
		return wildcardMatches(c.Pattern, subject)
	}
	return pathMatches(c.Pattern, filepath.ToSlash(subject), filepath.ToSlash(call.Text("cwd")), filepath.ToSlash(home))
}

// commandMatches tests each command of a line. Where the client cannot tell what would run, it runs the handler.
func commandMatches(pattern, line string) bool {
	file := shellcode.Parse(line)
	if file == nil {
		return true
	}
	if prefix, ok := strings.CutSuffix(pattern, ":*"); ok {
		pattern = strings.ReplaceAll(prefix, "*", `\*`) + " *"
	}
	program, anyArguments := strings.CutSuffix(pattern, "*")
	onlyProgram := anyArguments && !strings.ContainsAny(strings.TrimSuffix(program, " "), " *?[")
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.CaseClause, *syntax.FuncDecl, *syntax.ProcSubst:
			return true
		case *syntax.CallExpr:
			words, known := literalWords(node)
			isLauncher := len(words) > 0 && slices.Contains(seenThrough, path.Base(words[0]))
			unknownWordsMatter := !onlyProgram || isLauncher
			switch {
			case !known && unknownWordsMatter,
				wildcardMatches(pattern, strings.Join(words, " ")),
				isLauncher && launches(pattern, line[node.Pos().Offset():node.End().Offset()], words):
				return true
			}
		}
	}
	return false
}

// seenThrough are the launchers behind which the client looks. Others, such as eval, sh -c and npx, hide a command.
var seenThrough = []string{
	"builtin", "chrt", "command", "doas", "env", "exec", "flock", "ionice", "nice", "noglob", "nohup", "setsid",
	"stdbuf", "strace", "sudo", "taskset", "time", "timeout", "watch", "xargs",
}

// launches reports whether a command's words end in another that matches, which it starts through
// none but those launchers.
func launches(pattern, command string, words []string) bool {
	script, _ := shell.Parse(command, shell.Start{}) // past a limit, what was found is enough
	return slices.ContainsFunc(script.Commands, func(c *shell.Command) bool {
		for launcher := c.Launcher; launcher != nil; launcher = launcher.Launcher {
			if !slices.Contains(seenThrough, launcher.Name()) {
				return false
			}
		}
		start := slices.Index(words, c.Program.Text)
		return start > 0 && wildcardMatches(pattern, strings.Join(words[start:], " "))
	})
}

var unescape = strings.NewReplacer(`\\`, `\`, `\`, "")

// literalWords returns a command's words without their quotes, and whether none holds an expansion.
func literalWords(call *syntax.CallExpr) (words []string, known bool) {
	known = true
	for _, arg := range call.Args {
		var word strings.Builder
		syntax.Walk(arg, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.Lit:
				word.WriteString(unescape.Replace(node.Value))
			case *syntax.SglQuoted:
				word.WriteString(node.Value)
			case *syntax.ParamExp, *syntax.CmdSubst:
				known = false
				return false
			}
			return true
		})
		words = append(words, word.String())
	}
	return words, known
}

// wildcardMatches tests all of a text, where * is anything. A lone " *" at the end may also be nothing.
func wildcardMatches(pattern, text string) bool {
	pattern = strings.Join(strings.Fields(strings.ToValidUTF8(pattern, "")), " ")
	expression := strings.NewReplacer(`\\\*`, `\*`, `\*`, `.*`).Replace(regexp.QuoteMeta(pattern))
	if head, ok := strings.CutSuffix(expression, " .*"); ok && !strings.Contains(head, ".*") {
		expression = head + "( .*)?"
	}
	matched, _ := regexp.MatchString("(?s)^"+expression+"$", text) // fails only past the size limit of a regexp
	return matched
}

// pathMatches tests a file as .gitignore would: from the root after //, from home after ~/, and else from cwd.
func pathMatches(pattern, file, cwd, home string) bool {
	matchesAnywhere := strings.HasPrefix(pattern, "*") && wildcardMatches(pattern, file)
	if matchesAnywhere || pattern == file {
		return true
	}
	root, glob := cwd, strings.TrimPrefix(pattern, "./")
	if strings.HasPrefix(pattern, "//") {
		root, glob = "", pattern[1:]
	} else if strings.HasPrefix(pattern, "~/") {
		root, glob = home, pattern[1:]
	}
	if glob = strings.TrimSuffix(glob, "/"); !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(strings.ToLower(strings.TrimPrefix(glob, "/")))
	relative, inside := strings.CutPrefix(file, root+"/")
	return inside && slices.ContainsFunc([]string{glob, glob + "/**"}, func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, strings.ToLower(relative))
	})
}
