package doctor

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/shellcode"
)

// A call is the words of one command. A word that only running could tell is empty.
type call []string

// calls returns the commands of a handler, in the order in which they are written.
func (c *checkup) calls(h *handler, of claude.Handler) []call {
	switch {
	case of.Type != claude.Command || of.Shell == "powershell" || of.Command == "":
		return nil
	case of.Args == nil:
		return c.callsIn(h, of.Command)
	}
	fill := strings.NewReplacer(claude.ProjectDir, h.project, claude.PluginRoot, h.pluginRoot).Replace
	words := call{fill(of.Command)}
	for _, arg := range of.Args {
		words = append(words, fill(arg))
	}
	return []call{words}
}

// callsIn returns the commands of a shell text, less the calls of its own functions.
func (c *checkup) callsIn(h *handler, text string) []call {
	file := shellcode.Parse(text)
	if file == nil {
		return nil
	}
	var calls []call
	var functions []string
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			if node.Name != nil {
				functions = append(functions, node.Name.Value)
			}
		case *syntax.CallExpr:
			var words call
			for _, word := range node.Args {
				words = append(words, c.literal(h, word))
			}
			if words = unwrapped(words); len(words) > 0 {
				calls = append(calls, words)
			}
		}
		return true
	})
	return slices.DeleteFunc(calls, func(words call) bool { return slices.Contains(functions, words[0]) })
}

// isStraight reports whether every command of a line runs, as in a pipeline or after cd DIR &&.
func isStraight(line string) bool {
	file := shellcode.Parse(line)
	if file == nil {
		return false
	}
	straight := true
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.BinaryCmd:
			left, _ := node.X.Cmd.(*syntax.CallExpr)
			afterCd := node.Op == syntax.AndStmt && left != nil && len(left.Args) > 0 && left.Args[0].Lit() == "cd"
			straight = straight && (node.Op == syntax.Pipe || afterCd)
		case *syntax.IfClause, *syntax.CaseClause, *syntax.WhileClause, *syntax.ForClause, *syntax.FuncDecl:
			straight = false
		}
		return straight
	})
	return straight
}

// setsPath reports whether a shell text may get its commands from anywhere.
func setsPath(text string, calls []call) bool {
	return strings.Contains(strings.ReplaceAll(text, "_PATH=", ""), "PATH=") ||
		slices.ContainsFunc(calls, func(words call) bool { return words[0] == "." || words[0] == "source" })
}

// literal expands a word that depends on nothing but the home and the roots.
func (c *checkup) literal(h *handler, word *syntax.Word) string {
	known := map[string]string{
		"HOME": c.Site.Home, "CLAUDE_PROJECT_DIR": h.project, "CLAUDE_PLUGIN_ROOT": cmp.Or(h.pluginRoot, h.folder),
	}
	plain := true
	syntax.Walk(word, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.ParamExp:
			plain = plain && node.Param != nil && known[node.Param.Value] != ""
		case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ArithmExp:
			plain = false
		}
		return plain
	})
	if !plain {
		return ""
	}
	env := expand.FuncEnviron(func(name string) string { return known[name] })
	text, _ := expand.Literal(&expand.Config{Env: env}, word)
	return text
}

// unwrapped drops the words that only start the next one, as env does.
func unwrapped(words call) call {
	for len(words) > 1 && (words[0] == "exec" || filepath.Base(words[0]) == "env") {
		words = words[1:]
		for len(words) > 0 && (strings.Contains(words[0], "=") || words[0] == "-S") {
			words = words[1:]
		}
	}
	if len(words) == 0 || strings.HasPrefix(words[0], "-") {
		return nil
	}
	return words
}

var builtins = []string{
	".", ":", "[", "alias", "bg", "break", "builtin", "caller", "cd", "command", "compgen", "continue", "declare",
	"dirs", "disown", "echo", "enable", "eval", "exec", "exit", "export", "false", "fg", "getopts", "hash", "jobs",
	"kill", "let", "local", "mapfile", "popd", "printf", "pushd", "pwd", "read", "readarray", "readonly", "return",
	"set", "shift", "shopt", "source", "test", "times", "trap", "true", "type", "typeset", "ulimit", "umask",
	"unalias", "unset", "wait",
}

func isBuiltin(name string) bool { return slices.Contains(builtins, name) }

// probesFor reports whether any call asks if a program is there, as a script that copes without it does.
func probesFor(calls []call, program string) bool {
	return slices.ContainsFunc(calls, func(words call) bool {
		isProbe := slices.Contains([]string{"command", "which", "type", "hash", "[", "test"}, words[0])
		return isProbe && slices.Contains(words[1:], program)
	})
}
