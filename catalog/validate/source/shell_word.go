package source

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A word is an argument of a command.
type word struct {
	*value
	at Span
}

// mostWords bounds the arguments of one command.
const mostWords = 256

func values(words []word) []*value {
	list := make([]*value, len(words))
	for i, w := range words {
		list[i] = w.value
	}
	return list
}

func texts(words []word) []string {
	list := make([]string, len(words))
	for i, w := range words {
		list[i] = w.text
	}
	return list
}

// plainWords expands words in a place where they are not split.
func (sh *shell) plainWords(list []*syntax.Word) (words []word) {
	for _, w := range list {
		words = append(words, word{sh.word(w), sh.at(w)})
	}
	return words
}

// words expands arguments, of which "$@", an array or an unquoted variable may make several.
func (sh *shell) words(list []*syntax.Word) []word {
	words := make([]word, 0, len(list))
	for _, written := range list {
		w := word{sh.word(written), sh.at(written)}
		items := []*value{w.value}
		if w.kind == listKind {
			items = w.items
		}
		for _, item := range items[:min(len(items), max(0, mostWords-len(words)))] {
			words = append(words, word{item, w.at})
		}
	}
	return words
}

func (sh *shell) word(w *syntax.Word) *value {
	if w == nil {
		return text("")
	}
	v := sh.parts(w.Parts, "")
	if len(w.Parts) > 0 {
		if first, ok := w.Parts[0].(*syntax.Lit); ok && strings.HasPrefix(first.Value, "~") {
			return v.mapText(expandHome)
		}
	}
	return v
}

// parts joins the parts of a word. In quotes, a backslash escapes only the given characters.
func (sh *shell) parts(parts []syntax.WordPart, escapable string) *value {
	if !sh.enter() {
		return unknown()
	}
	defer sh.leave()
	if len(parts) == 1 {
		return sh.countSize(sh.part(parts[0], escapable))
	}
	list := make([]*value, len(parts))
	for i, part := range parts {
		list[i] = sh.part(part, escapable)
	}
	return sh.countSize(concat(list...))
}

func (sh *shell) part(part syntax.WordPart, escapable string) *value {
	switch p := part.(type) {
	case *syntax.Lit:
		return text(unescape(p.Value, escapable))
	case *syntax.SglQuoted:
		return text(p.Value)
	case *syntax.DblQuoted:
		return sh.parts(p.Parts, "$`\"\\")
	case *syntax.ParamExp:
		return sh.parameter(p)
	case *syntax.CmdSubst:
		return sh.substitute(p.Stmts)
	case *syntax.ProcSubst:
		defer func(in *value) { sh.streams.in = in }(sh.streams.in)
		if p.Op == syntax.CmdOut {
			sh.streams.in = unknown() // it reads what the command writes
		}
		file := madeFrom(sh.substitute(p.Stmts))
		file.kind = fileKind
		return file
	}
	return sh.arithmetic(part)
}

func unescape(literal, escapable string) string {
	if !strings.Contains(literal, `\`) {
		return literal
	}
	var plain strings.Builder
	for i := 0; i < len(literal); i++ {
		isBackslash := literal[i] == '\\' && i+1 < len(literal)
		if isBackslash && (escapable == "" || strings.IndexByte(escapable, literal[i+1]) >= 0) {
			i++
		}
		plain.WriteByte(literal[i])
	}
	return plain.String()
}

func (sh *shell) substitute(statements []*syntax.Stmt) (output *value) {
	sh.substitutions++
	output, sh.last = sh.capture(func() *value {
		return sh.subshell(func() *value {
			if len(statements) == 1 && statements[0].Cmd == nil && len(statements[0].Redirs) == 1 { // $(<file)
				file := word{sh.word(statements[0].Redirs[0].Word), sh.at(statements[0])}
				sh.print(sh.streams.out, sh.contentOf(file), Span{})
				return success
			}
			return sh.statements(statements)
		})
	})
	return output
}

// arithmetic forgets the variables that an expression may change, and returns its result.
func (sh *shell) arithmetic(expression syntax.Node) *value {
	var operands []*value
	_, onlyReads := expression.(*syntax.ArithmExp)
	syntax.Walk(expression, func(n syntax.Node) bool {
		name, isName := n.(*syntax.Lit)
		if !isName {
			return true
		}
		if v := sh.variables[name.Value]; v != nil && v.value != nil {
			operands = append(operands, v.value)
			if !onlyReads {
				sh.assign(v, unknown(v.value))
			}
		} else if name.Value == "BASH_VERSINFO" {
			operands = append(operands, sh.getenv(name.Value, sh.at(n)))
		}
		return true
	})
	return unknown(operands...)
}

func (sh *shell) parameter(p *syntax.ParamExp) *value {
	if p.Param == nil {
		return unknown()
	}
	v := sh.lookup(p.Param.Value, sh.at(p))
	index, isWord := p.Index.(*syntax.Word)
	isEachItem := isWord && index.Lit() == "@"
	if p.Index != nil && !isEachItem && v.kind == listKind {
		v = madeFrom(v.items...)
	}
	if changesCase(p) {
		sh.needsBash4(Mark{sh.at(p), "${name" + p.Exp.Op.String() + "}"})
	}
	switch {
	case p.Length, p.Excl:
		return unknown(v)
	case p.Repl != nil && strings.ContainsAny(sh.word(p.Repl.Orig).text, `'"^`):
		return unknown(v) // an attempt at quoting, which is not ours to judge
	case p.Slice != nil, p.Repl != nil:
		return madeFrom(v)
	case p.Exp == nil:
		return v
	}
	switch operand := sh.word(p.Exp.Word); p.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		return orElse(v, operand)
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		sh.setVariable(p.Param.Value, orElse(v, operand))
		return orElse(v, operand)
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		sh.use(v.onlyAbsence())
		return v
	case syntax.LowerAll:
		return v.inCase(strings.ToLower)
	case syntax.RemSmallPrefix, syntax.RemLargePrefix:
		return sh.cut(v, operand, sh.at(p))
	case syntax.OtherParamOps, syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		return unknown(v)
	case syntax.RemSmallSuffix:
		if operand.text == "/*" {
			return v.mapText(parentOf)
		}
	}
	return madeFrom(v)
}

func (sh *shell) redirect(r *syntax.Redirect) {
	target, into := sh.word(r.Word), &sh.streams.out
	if r.N != nil && r.N.Value == "2" {
		into = &sh.streams.err
	} else if r.N != nil && r.N.Value != "1" && r.N.Value != "0" {
		into = new(*sink)
	}
	sh.checkQuoting(r.Word, false)
	switch r.Op {
	case syntax.WordHdoc:
		sh.streams.in = target
	case syntax.Hdoc, syntax.DashHdoc:
		sh.streams.in = text("")
		isQuoted := r.Word.Lit() == "" || strings.Contains(r.Word.Lit(), `\`)
		if r.Hdoc != nil && isQuoted {
			sh.streams.in = sh.countSize(text(r.Hdoc.Lit()))
		} else if r.Hdoc != nil {
			sh.streams.in = sh.parts(r.Hdoc.Parts, "$`\\")
		}
	case syntax.RdrIn:
		if target.text != "/dev/stdin" {
			sh.streams.in = sh.contentOf(word{target, sh.at(r)})
		}
	case syntax.DplOut:
		switch target.text {
		case "1":
			*into = sh.streams.out
		case "2":
			*into = sh.streams.err
		default:
			*into, sh.code.Partial = &sink{}, true
		}
	case syntax.RdrAll, syntax.AppAll:
		if r.Op == syntax.AppAll {
			sh.needsBash4(Mark{sh.at(r), "&>>"})
		}
		sh.streams.out = sh.write(sh.resolve(target), r.Op == syntax.RdrAll, sh.at(r))
		sh.streams.err = sh.streams.out
	case syntax.RdrOut, syntax.AppOut, syntax.RdrClob:
		*into = sh.write(sh.resolve(target), r.Op != syntax.AppOut, sh.at(r))
	}
}

// contentOf returns what a file holds.
func (sh *shell) contentOf(file word) *value {
	switch {
	case file.text == "/dev/stdin" || file.text == "-":
		return sh.readStdin(file.at, true)
	case file.kind == fileKind:
		return madeFrom(file.value)
	}
	return sh.read(sh.resolve(file.value), file.at)
}

// resolve makes a path start at the working folder, if that is known.
func (sh *shell) resolve(file *value) *value {
	if sh.dir == "" || isRooted(file.firstKnown().text) || strings.HasPrefix(file.firstKnown().text, hole) {
		return file
	}
	return concat(text(sh.dir+"/"), file).mapText(cleanPath)
}

// checkQuoting notes the expansions in a word that the shell will split.
func (sh *shell) checkQuoting(w *syntax.Word, isArgument bool) {
	if !isArgument && sh.unit.language == POSIX {
		return // sh does not split the target of a redirection
	}
	for _, part := range w.Parts {
		if literal, ok := part.(*syntax.Lit); ok && strings.Contains(literal.Value, folderMark+"{CLAUDE_") {
			sh.code.Unquoted = append(sh.code.Unquoted, Mark{sh.at(part), ""})
		}
		if p, ok := part.(*syntax.ParamExp); ok && p.Param != nil && !p.Length && isFolderVariable(p.Param.Value) {
			sh.code.Unquoted = append(sh.code.Unquoted, Mark{sh.at(p), p.Param.Value})
		}
	}
}
