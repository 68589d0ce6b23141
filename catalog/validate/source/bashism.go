package source

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// bashisms returns the constructs in a script that dash rejects or takes for something else.
func bashisms(u *unit) (marks []Mark) {
	syntax.Walk(u.shell, func(n syntax.Node) bool {
		if name := bashism(n); name != "" {
			marks = append(marks, Mark{u.span(int(n.Pos().Offset()), int(n.End().Offset())), name})
		}
		return true
	})
	return marks
}

func bashism(node syntax.Node) string {
	switch n := node.(type) {
	case *syntax.TestClause:
		return "[[ ]]"
	case *syntax.ArithmCmd, *syntax.CStyleLoop:
		return "(( ))"
	case *syntax.ArrayExpr:
		return "arrays"
	case *syntax.ProcSubst:
		return "process substitution"
	case *syntax.LetClause:
		return "let"
	case *syntax.FuncDecl:
		return nameIf(n.RsrvWord, "function keyword")
	case *syntax.Assign:
		return nameIf(n.Append, "+=")
	case *syntax.BinaryCmd:
		return nameIf(n.Op == syntax.PipeAll, "|&")
	case *syntax.DeclClause:
		return nameIf(n.Variant.Value == "declare" || n.Variant.Value == "typeset", n.Variant.Value)
	case *syntax.Redirect:
		return nameIf(n.Op == syntax.WordHdoc || n.Op == syntax.RdrAll || n.Op == syntax.AppAll, n.Op.String())
	case *syntax.ParamExp:
		if n.Index != nil {
			return "arrays"
		}
		return nameIf(n.Slice != nil || n.Repl != nil || n.Excl || changesCase(n), "such expansion")
	case *syntax.CallExpr:
		return bashCommand(n.Args)
	}
	return ""
}

func changesCase(p *syntax.ParamExp) bool {
	operators := []syntax.ParExpOperator{syntax.UpperFirst, syntax.UpperAll, syntax.LowerFirst, syntax.LowerAll}
	return p.Exp != nil && slices.Contains(operators, p.Exp.Op)
}

func bashCommand(args []*syntax.Word) string {
	if len(args) == 0 {
		return ""
	}
	has := func(argument string) bool {
		return slices.ContainsFunc(args[1:], func(w *syntax.Word) bool { return w.Lit() == argument })
	}
	switch name := args[0].Lit(); name {
	case "source", "shopt", "mapfile", "readarray", "pushd", "popd":
		return name
	case "[", "test":
		return nameIf(has("=="), "== in [ ]")
	case "set":
		return nameIf(has("pipefail"), "pipefail")
	}
	return ""
}

func nameIf(isBashism bool, name string) string {
	if isBashism {
		return name
	}
	return ""
}
