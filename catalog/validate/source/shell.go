package source

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A shell is one shell process.
type shell struct {
	*machine
	unit *unit
	// name is $0, and args are $1 and on.
	name string
	args []*value
	// forwarded is set in a function that was handed "$@" by a script with no arguments.
	forwarded bool
	variables map[string]*variable
	functions map[string]shellFunction
	// dir is the working folder, once a cd has made it known.
	dir string
	// last is $?.
	last *value
	// errexit and pipefail are the options of set. testing is above 0 where a failure is only a condition.
	errexit, pipefail bool
	testing           int
	// limited is set under timeout, and in the background.
	limited bool
	// masked is set once a trap decides the exit status.
	masked bool
	// silenced is the program that ran last, if that is the hook's work and nobody would hear of its failure.
	silenced string
	// downloads are the files that it fetched.
	downloads []string
}

type shellFunction struct {
	unit *unit
	body *syntax.Stmt
}

func (m *machine) newShell(u *unit, parent *shell, args []*value) *shell {
	sh := &shell{
		machine: m, unit: u, name: u.path, args: args, last: number(0),
		variables: map[string]*variable{}, functions: map[string]shellFunction{},
	}
	if parent != nil {
		sh.dir, sh.limited = parent.dir, parent.limited
	}
	return sh
}

// runShell walks a script in a shell of its own, and returns its status.
func (m *machine) runShell(u *unit, parent *shell, args []*value) *value {
	sh, streams := m.newShell(u, parent, args), m.streams
	shebang, _, _ := strings.Cut(u.text, "\n")
	sh.errexit = strings.HasPrefix(shebang, "#!") && strings.Contains(shebang, " -e")
	status := m.process(func() *value { return sh.include(u) })
	if m.streams = streams; sh.masked {
		return number(0)
	}
	return status
}

// include walks a script in this shell.
func (sh *shell) include(u *unit) *value {
	if !sh.open(u) {
		return unknown()
	}
	if u.language == POSIX {
		sh.code.Bashisms = append(sh.code.Bashisms, bashisms(u)...)
	}
	outer := sh.unit
	sh.unit = u
	defer func() { sh.unit = outer }()
	return sh.statements(u.shell.Stmts)
}

func (sh *shell) at(n syntax.Node) Span {
	return sh.unit.span(int(n.Pos().Offset()), int(n.End().Offset()))
}

func (sh *shell) statements(list []*syntax.Stmt) *value {
	status := number(0)
	for i, s := range list {
		if sh.flow.ended != notEnded {
			break
		}
		if i > 0 {
			sh.discard(status, sh.at(list[i-1]), "the commands that follow this one replace its exit status")
		}
		sh.silenced = ""
		status = sh.statement(s)
		sh.last = status
		if chain, ok := s.Cmd.(*syntax.BinaryCmd); sh.errexit && sh.testing == 0 && (!ok || chain.Op != syntax.AndStmt) {
			sh.running.values = append(sh.running.values, failures(status))
		}
		sh.checkSilenced(s, list[i+1:])
	}
	return status
}

// discard notes what may lose a status, if that is a block.
func (sh *shell) discard(status *value, at Span, how string) {
	// A helper that a script calls may exit 2 for reasons of its own.
	isBlock := func(v *value) bool {
		return v.text == "2" && v.moment != nil && (at.InHandler() || v.moment.Affirmed || v.moment.OnMatch)
	}
	if slices.ContainsFunc(status.each(), isBlock) {
		sh.lostBy = Mark{at, how}
	}
}

// failures returns those of a status's codes that are known and not 0, or nil.
func failures(status *value) *value {
	var codes []*value
	for _, code := range status.each() {
		if code.kind == numberKind && code.exact() && code.text != "0" {
			codes = append(codes, code)
		}
	}
	if codes == nil {
		return nil
	}
	return either(codes...)
}

// succeeded turns a status into a condition. That of a test is one already.
func succeeded(status *value) *value {
	if status.kind == numberKind && status.exact() {
		return boolean(status.text == "0").with(status.origin)
	}
	condition := unknown(status)
	if status.kind == booleanKind {
		return status
	} else if condition.test = status.test; slices.ContainsFunc(status.each(), func(v *value) bool { return v.kind == numberKind && v.has(matched) }) {
		condition.negated = !condition.negated // 0 is false as a flag, and true as a status
	}
	return condition
}

func (sh *shell) statement(s *syntax.Stmt) *value {
	if !sh.enter() {
		return unknown()
	}
	defer sh.leave()
	outer, limited := sh.streams, sh.limited
	for _, r := range s.Redirs {
		sh.redirect(r)
	}
	if call, ok := s.Cmd.(*syntax.CallExpr); ok && len(call.Args) == 1 && call.Args[0].Lit() == "exec" {
		return number(0) // its redirections stay
	}
	defer func() { sh.streams, sh.limited = outer, limited }()
	switch {
	case s.Background:
		sh.limited = true
		sh.discard(sh.subshell(func() *value { return sh.command(s.Cmd) }), sh.at(s), "a command in the background has no exit status")
		return number(0)
	case s.Negated:
		return not(sh.condition(func() *value { return sh.command(s.Cmd) }))
	}
	return sh.command(s.Cmd)
}

func (sh *shell) condition(walk func() *value) *value {
	sh.testing++
	defer func() { sh.testing-- }()
	sh.last = walk()
	return succeeded(sh.last)
}

func (sh *shell) subshell(body func() *value) *value {
	dir, errexit := sh.dir, sh.errexit
	defer func() { sh.dir, sh.errexit = dir, errexit }()
	return sh.process(body)
}

func (sh *shell) command(command syntax.Command) *value {
	switch c := command.(type) {
	case *syntax.CallExpr:
		return sh.call(c)
	case *syntax.Block:
		return sh.statements(c.Stmts)
	case *syntax.Subshell:
		return sh.subshell(func() *value { return sh.statements(c.Stmts) })
	case *syntax.BinaryCmd:
		if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
			return sh.pipe(c)
		}
		return sh.andOr(c)
	case *syntax.IfClause:
		return sh.ifClause(c)
	case *syntax.CaseClause:
		return sh.cases(sh.word(c.Word), c.Items)
	case *syntax.WhileClause:
		sh.condition(func() *value { return sh.statements(c.Cond) })
		sh.loop(func() { sh.statements(c.Do) })
	case *syntax.ForClause:
		if over, ok := c.Loop.(*syntax.WordIter); ok {
			items := values(sh.words(over.Items))
			if len(items) == 0 && (len(over.Items) == 0 || sh.unit.mentions("$@")) && len(sh.args) == 0 && sh.calling == nil {
				items = append(items, argument(nil, 1, Mark{sh.at(over), "$1"}))
			}
			sh.setVariable(over.Name.Value, either(items...))
		}
		sh.loop(func() { sh.statements(c.Do) })
	case *syntax.TestClause:
		return sh.test(c.X)
	case *syntax.FuncDecl:
		if c.Name != nil {
			sh.functions[c.Name.Value] = shellFunction{sh.unit, c.Body}
		}
	case *syntax.DeclClause:
		for _, a := range c.Args {
			sh.declare(a, c.Variant.Value == "export")
		}
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return sh.statement(c.Stmt)
		}
	case *syntax.ArithmCmd, *syntax.LetClause:
		return sh.arithmetic(c)
	}
	return number(0)
}

func (sh *shell) pipe(c *syntax.BinaryCmd) *value {
	output, first := sh.capture(func() *value { return sh.subshell(func() *value { return sh.statement(c.X) }) })
	outer := sh.streams.in
	sh.streams.in = output
	status := sh.subshell(func() *value { return sh.statement(c.Y) })
	if sh.streams.in = outer; sh.pipefail {
		return either(status, failures(first))
	}
	sh.discard(first, sh.at(c), "a pipeline has the exit status of its last command")
	return status
}

func (sh *shell) andOr(c *syntax.BinaryCmd) *value {
	drained, before := sh.flow.drained, sh.counts
	condition := sh.condition(func() *value { return sh.statement(c.X) })
	first := sh.last
	var ran, skipped *value
	run := func() {
		if status := sh.statement(c.Y); sh.flow.ended == notEnded {
			ran = status
		}
	}
	if c.Op == syntax.AndStmt {
		sh.decide(condition, run, func() { skipped = first })
		return either(skipped, ran)
	}
	if call, ok := c.X.Cmd.(*syntax.CallExpr); ok && len(call.Args) == 0 && sh.since(before).input > 0 && isExit(c.Y) && isSuccess(c.Y) {
		sh.code.Swallows = append(sh.code.Swallows, Swallow{Mark: Mark{sh.at(c.Y), "this fallback"}, Broad: true, Input: true})
	}
	sh.discard(first, sh.at(c), "|| replaces the exit status of the command before it")
	sh.decide(condition, func() { skipped = condition }, func() {
		sh.flow.drained = drained // the usual fallback for a program that is not installed
		run()
	})
	return either(skipped, ran)
}

func (sh *shell) ifClause(c *syntax.IfClause) *value {
	if c == nil {
		return number(0)
	} else if len(c.Cond) == 0 {
		return sh.statements(c.Then)
	}
	return sh.choose(sh.condition(func() *value { return sh.statements(c.Cond) }), c.Then, func() *value { return sh.ifClause(c.Else) })
}

func (sh *shell) cases(subject *value, items []*syntax.CaseItem) *value {
	if len(items) == 0 || !sh.enter() {
		return number(0)
	}
	defer sh.leave()
	patterns := items[0].Patterns
	if len(patterns) == 1 && patterns[0].Lit() == "*" {
		return sh.statements(items[0].Stmts)
	}
	at := sh.at(patterns[0])
	condition := sh.match(subject, either(values(sh.plainWords(patterns))...), glob, at)
	return sh.choose(condition, items[0].Stmts, func() *value { return sh.cases(subject, items[1:]) })
}

func (sh *shell) choose(condition *value, then []*syntax.Stmt, otherwise func() *value) *value {
	var statuses []*value
	keep := func(status *value) {
		if sh.flow.ended == notEnded {
			statuses = append(statuses, status)
		}
	}
	sh.decide(condition, func() { keep(sh.statements(then)) }, func() { keep(otherwise()) })
	return either(statuses...)
}
