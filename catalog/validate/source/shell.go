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
	// gotEmptyArguments is set in a function that was handed "$@" by a script with no arguments.
	gotEmptyArguments bool
	variables         map[string]*variable
	functions         map[string]shellFunction
	// shadowed holds the variables that the current function's own have taken the place of.
	shadowed map[string]*variable
	// dir is the working folder, once a cd has made it known.
	dir string
	// last is $?, which each of the command substitutions sets too.
	last          *value
	substitutions int
	// errexit and pipefail are the options of set. conditionDepth is above 0 where a failure is only a test.
	errexit, pipefail bool
	// lastpipe is the option by which a pipeline's last command runs in this shell.
	lastpipe bool
	// startsWithErrexit is set while it starts another shell with -e.
	startsWithErrexit bool
	conditionDepth    int
	// limited is set under timeout, and in the background.
	limited bool
	// trapHidesStatus is set once a trap decides the exit status.
	trapHidesStatus bool
	// silenced is the program that ran last, if that is the hook's work and nobody would hear of its failure.
	silenced string
	// hasOwnPrograms is set under a launcher that brings programs of its own, such as uv.
	hasOwnPrograms bool
	// ownBash is set when the script names a bash other than the system's.
	ownBash bool
	// verifiedByErrexit is set once a checksum has been tested, in a way that ends the script if it is wrong.
	verifiedByErrexit bool
}

// success is the status 0. All share it, so nothing may change it.
var success = number(0)

type shellFunction struct {
	unit *unit
	body *syntax.Stmt
}

func (m *machine) newShell(u *unit, parent *shell, args []*value) *shell {
	sh := &shell{
		machine: m, unit: u, name: u.path, args: args, last: success,
		variables: map[string]*variable{}, functions: map[string]shellFunction{},
	}
	if parent != nil {
		sh.dir, sh.limited, sh.hasOwnPrograms = parent.dir, parent.limited, parent.hasOwnPrograms
	}
	return sh
}

// runShell walks a script in a shell of its own, and returns its status.
func (m *machine) runShell(u *unit, parent *shell, args []*value) *value {
	sh, streams := m.newShell(u, parent, args), m.streams
	line := shebang(u.text)
	sh.errexit = strings.Contains(line, " -e")
	if parent != nil && parent.startsWithErrexit {
		sh.errexit, parent.startsWithErrexit = true, false
	}
	sh.ownBash = strings.HasPrefix(line, "#!/opt/") || strings.HasPrefix(line, "#!/usr/local/")
	status := m.process(func() *value { return sh.include(u) })
	m.streams = streams
	if sh.trapHidesStatus {
		return success
	}
	return status
}

// include walks a script in this shell.
func (sh *shell) include(u *unit) *value {
	if !sh.open(u) {
		return unknown()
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
	status := success
	for i, s := range list {
		if sh.flow.ended != notEnded {
			break
		}
		if i > 0 {
			sh.discard(status, lossAt(sh.at(list[i-1]), "the commands that follow this one replace its exit status"))
		}
		sh.silenced = ""
		status = sh.statement(s)
		sh.last = status
		chain, isChain := s.Cmd.(*syntax.BinaryCmd)
		isExempt := sh.conditionDepth > 0 || (isChain && chain.Op == syntax.AndStmt)
		if sh.errexit && !isExempt {
			sh.running.values = append(sh.running.values, failures(status))
		}
		if sh.verifiedByErrexit {
			sh.flow.checksumChecked, sh.verifiedByErrexit = true, false
		}
		sh.checkSilenced(s, list[i+1:])
	}
	return status
}

// discard notes what may lose a status, if that is a block.
func (sh *shell) discard(status *value, loss Loss) {
	// A helper that a script calls may exit 2 for reasons of its own.
	isBlock := func(v *value) bool {
		return v.text == "2" && v.snapshot != nil && (loss.InHandler() || v.snapshot.judgesEvent())
	}
	if slices.ContainsFunc(status.each(), isBlock) {
		sh.lostBy = loss
	}
}

func lossAt(at Span, how string) Loss { return Loss{Mark: Mark{at, how}} }

// failures returns those of a status's codes that are known not to be 0, or nil.
func failures(status *value) *value {
	var codes []*value
	for _, code := range status.each() {
		if code.kind == numberKind && code.text != "0" && (code.isExact() || code.has(ofChecker)) {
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
	if status.kind == booleanKind {
		return status
	}
	if status.kind == numberKind && status.isExact() {
		return boolean(status.text == "0").with(status.origin)
	}
	condition := unknown(status)
	condition.test = status.test
	isFlag := func(v *value) bool { return v.kind == numberKind && (v.has(matched) || v.probe != nil) }
	if slices.ContainsFunc(status.each(), isFlag) {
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
		return success // its redirections stay
	}
	defer func() { sh.streams, sh.limited = outer, limited }()
	switch {
	case s.Background:
		sh.limited = true
		status := sh.subshell(func() *value { return sh.command(s.Cmd) })
		sh.discard(status, Loss{Mark: Mark{sh.at(s), "a command in the background has no exit status"}, Meant: true})
		return success
	case s.Negated:
		return not(sh.condition(func() *value { return sh.command(s.Cmd) }))
	}
	return sh.command(s.Cmd)
}

func (sh *shell) condition(walk func() *value) *value {
	sh.conditionDepth++
	defer func() { sh.conditionDepth-- }()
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
		sh.while(c)
	case *syntax.ForClause:
		sh.forEach(c)
	case *syntax.TestClause:
		return sh.test(c.X)
	case *syntax.FuncDecl:
		if c.Name != nil {
			sh.functions[c.Name.Value] = shellFunction{sh.unit, c.Body}
		}
	case *syntax.DeclClause:
		sh.declareAll(c)
	case *syntax.TimeClause:
		if c.Stmt != nil {
			return sh.statement(c.Stmt)
		}
	case *syntax.ArithmCmd, *syntax.LetClause:
		return sh.arithmetic(c)
	}
	return success
}
