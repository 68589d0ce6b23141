package build

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/shellcode"
)

// isSimple reports whether a command line is only a program and its arguments, and so means the
// same when it follows the launcher's name.
func isSimple(command string) bool {
	file := shellcode.Parse(command)
	if file == nil || len(file.Stmts) != 1 || file.Stmts[0].Pos().Offset() != 0 {
		return command == ""
	}
	stmt := file.Stmts[0]
	call, simple := stmt.Cmd.(*syntax.CallExpr)
	simple = simple && len(call.Assigns) == 0 && len(stmt.Redirs) == 0 && !stmt.Negated && !stmt.Background
	// These would run in the launcher's own shell, and see its arguments and variables.
	simple = simple && !slices.Contains([]string{".", "source", "eval"}, call.Args[0].Lit())
	syntax.Walk(stmt, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst:
			simple = false
		case *syntax.ParamExp: // this one is only set once the launcher has started
			simple = simple && (node.Param == nil || node.Param.Value != "CLAUDE_PLUGIN_ROOT" || isPlaceholder(node))
		}
		return simple
	})
	return simple
}

// quotePlaceholders puts double quotes around the paths that start at the project's or the
// plugin's root, which would otherwise split at a space.
func quotePlaceholders(command string) string {
	file := shellcode.Parse(command)
	if file == nil {
		return command
	}
	type edit struct {
		start, end uint
		text       string
	}
	var edits []edit
	var hereDocuments []*syntax.Word
	syntax.Walk(file, func(node syntax.Node) bool {
		if redirect, ok := node.(*syntax.Redirect); ok {
			hereDocuments = append(hereDocuments, redirect.Hdoc)
		}
		word, ok := node.(*syntax.Word)
		if !ok || slices.Contains(hereDocuments, word) {
			return true
		}
		for i, part := range word.Parts {
			start, end := part.Pos().Offset(), part.End().Offset()
			switch part := part.(type) {
			case *syntax.ParamExp:
				if !isPlaceholder(part) {
					continue
				}
				if i+1 < len(word.Parts) {
					if rest, ok := word.Parts[i+1].(*syntax.Lit); ok && isPlainPath(rest.Value) {
						end = rest.End().Offset()
					}
				}
				edits = append(edits, edit{start, end, command[start:end]})
			case *syntax.SglQuoted:
				if rest, ok := strings.CutPrefix(part.Value, claude.PluginRoot); ok && isPlainPath(rest) {
					edits = append(edits, edit{start, end, part.Value})
				}
			}
		}
		return true
	})
	slices.SortFunc(edits, func(a, b edit) int { return int(b.start) - int(a.start) })
	for _, e := range edits {
		command = command[:e.start] + `"` + e.text + `"` + command[e.end:]
	}
	return command
}

func isPlaceholder(p *syntax.ParamExp) bool {
	return p.Param != nil && p.Exp == nil && p.Repl == nil && p.Slice == nil && !p.Length &&
		(p.Param.Value == "CLAUDE_PLUGIN_ROOT" || p.Param.Value == "CLAUDE_PROJECT_DIR")
}

func isPlainPath(text string) bool { return !strings.ContainsAny(text, " \t\n*?[{\\$`\"") }

// ShellForm returns a handler in exec form as the command line that does the same.
func ShellForm(h claude.Handler) claude.Handler {
	restore := strings.NewReplacer(`\`+claude.PluginRoot, claude.PluginRoot, `\`+claude.ProjectDir, claude.ProjectDir)
	var words []string
	for _, word := range append([]string{h.Command}, h.Args...) {
		words = append(words, `"`+restore.Replace(escapeInQuotes(word))+`"`)
	}
	h.Command, h.Args = strings.Join(words, " "), nil
	return h
}

// escapeInQuotes makes text stand for itself between double quotes.
func escapeInQuotes(text string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`, "`", "\\`").Replace(text)
}
