package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Each function here reads a piece of syntax, returns what it prints as marked text, and leaves its
// outcome in r.last.

func (r *reader) list(statements []*syntax.Stmt, s *scope, f frame) string {
	if len(statements) == 1 {
		return r.statement(statements[0], s, f)
	}
	var output strings.Builder
	known := r.known
	r.last = unknownOutcome(known)
	for _, statement := range statements {
		r.collect(&output, r.statement(statement, s, f))
		r.known = r.last.either
		if _, simple := statement.Cmd.(*syntax.CallExpr); simple && s.stopsOnError && !statement.Negated {
			r.known = r.last.succeeded
		}
	}
	r.known = known
	return output.String()
}

func (r *reader) collect(output *strings.Builder, text string) {
	if r.spend(len(text)) {
		output.WriteString(text)
	}
}

func (r *reader) statement(statement *syntax.Stmt, s *scope, f frame) string {
	defer r.leave()
	if !r.enter() || statement == nil {
		return ""
	}
	if statement.Background {
		s = s.subshell()
	}
	c := &Command{Place: f.place, Launcher: f.launcher, Line: int(statement.Pos().Line())}
	if f.launcher != nil {
		c.Line = f.launcher.Line
	}
	stdout := r.redirect(c, statement.Redirs, s, &f)
	f.captured = f.captured || stdout != nil
	var output string
	if call, ok := statement.Cmd.(*syntax.CallExpr); ok {
		output = r.eachChoice(c, call, s, f)
	} else {
		r.recordRedirects(c, s)
		output = r.compound(statement.Cmd, s, f)
	}
	if statement.Background {
		r.last = unknownOutcome(r.known)
	} else if statement.Negated {
		r.last = r.last.negated()
	}
	if stdout != nil {
		stdout.Text = r.word(field{text: output})
		r.noteWritten(c, stdout, output)
		return ""
	}
	return output
}

func (r *reader) recordRedirects(c *Command, s *scope) {
	if len(c.Redirects) > 0 {
		c.Dir, c.MovedBy, c.OtherDir = r.word(s.dir), s.movedBy, r.word(s.otherDir)
		r.record(c)
	}
}

func (r *reader) compound(command syntax.Command, s *scope, f frame) string {
	switch command := command.(type) {
	case *syntax.Block:
		return r.list(command.Stmts, s, f)
	case *syntax.BinaryCmd:
		return r.chain(command, s, f)
	case *syntax.IfClause:
		return r.ifClause(command, s, f)
	case *syntax.TestClause:
		r.last = r.testClause(command, s, f)
		return ""
	}
	output := r.enclosed(command, s, f)
	r.last = unknownOutcome(r.known)
	return output
}

// enclosed reads the statements of whose commands nothing is known afterwards.
func (r *reader) enclosed(command syntax.Command, s *scope, f frame) string {
	switch command := command.(type) {
	case nil:
	case *syntax.Subshell:
		return r.list(command.Stmts, s.subshell(), f)
	case *syntax.CaseClause:
		return r.caseClause(command, s, f)
	case *syntax.ForClause:
		return r.forLoop(command, s, f)
	case *syntax.WhileClause:
		return r.whileLoop(command, s, f)
	case *syntax.TimeClause:
		return r.statement(command.Stmt, s, f)
	case *syntax.CoprocClause:
		r.statement(command.Stmt, s.subshell(), f)
	case *syntax.DeclClause:
		return r.declare(command, s, f)
	case *syntax.FuncDecl:
		if command.Name == nil { // zsh runs a function without a name at once
			return r.statement(command.Body, s, f)
		}
		s.define(command.Name.Value, command.Body)
	default:
		r.substitutionsIn(command, s, f)
	}
	return ""
}

// chain reads a && b, a || b and a | b. The tree leans left and may be as deep as the line is
// long, so it is walked in a loop.
func (r *reader) chain(last *syntax.BinaryCmd, s *scope, f frame) string {
	links := []*syntax.BinaryCmd{last}
	for {
		left := links[len(links)-1].X
		link, ok := left.Cmd.(*syntax.BinaryCmd)
		if !ok || len(left.Redirs) > 0 || isPipe(link) != isPipe(last) {
			break
		}
		links = append(links, link)
	}
	slices.Reverse(links)
	if isPipe(last) {
		f.stdin = r.statement(links[0].X, s.subshell(), f)
		for _, link := range links {
			f.stdin = r.statement(link.Y, s.subshell(), f)
		}
		r.last = unknownOutcome(r.known)
		return f.stdin
	}
	var output strings.Builder
	r.collect(&output, r.statement(links[0].X, s, f))
	known := r.known
	if startsWithTest(links[0].X) {
		defer r.inBranch()()
	}
	for _, link := range links {
		if left := r.last; link.Op == syntax.AndStmt {
			r.known = left.succeeded
			r.collect(&output, r.statement(link.Y, s, f))
			r.last = left.and(r.last)
		} else {
			r.known = left.failed
			r.fallback(link.Y, s, f)
			r.last = left.or(r.last)
		}
	}
	r.known = known
	return output.String()
}

func startsWithTest(statement *syntax.Stmt) bool {
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	return !isCall || isTest(call) || statement.Negated
}

func isPipe(link *syntax.BinaryCmd) bool { return link.Op == syntax.Pipe || link.Op == syntax.PipeAll }

func (r *reader) forLoop(loop *syntax.ForClause, s *scope, f frame) string {
	over, ok := loop.Loop.(*syntax.WordIter)
	if !ok {
		r.substitutionsIn(loop.Loop, s, f)
		return r.list(loop.Do, s, f)
	}
	items := r.expandAll(over.Items, s, f)
	if !over.InPos.IsValid() {
		items = r.values("@", s)
	}
	var output strings.Builder
	for _, item := range items {
		r.set(s, over.Name.Value, false, item)
		r.collect(&output, r.list(loop.Do, s, f))
	}
	return output.String()
}

// maxItems is how many lines of known input a while loop or xargs is followed through.
const maxItems = 256

// whileLoop reads the body once, or once for each line where the loop reads known input.
func (r *reader) whileLoop(loop *syntax.WhileClause, s *scope, f frame) string {
	defer r.inBranch()()
	lines := []string{f.stdin}
	if readsLines(loop) && strings.Count(f.stdin, "\n") <= maxItems {
		lines = strings.Split(strings.TrimSuffix(f.stdin, "\n"), "\n")
	}
	var output strings.Builder
	for _, f.stdin = range lines {
		r.list(loop.Cond, s, f)
		r.collect(&output, r.list(loop.Do, s, f))
	}
	return output.String()
}

func readsLines(loop *syntax.WhileClause) bool {
	if len(loop.Cond) == 0 {
		return false
	}
	call, ok := loop.Cond[0].Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && call.Args[0].Lit() == "read"
}

// substitutionsIn reads the words of a test or of arithmetic, for the commands that they hold.
// The variables that these mention count as checked.
func (r *reader) substitutionsIn(root syntax.Node, s *scope, f frame) {
	strict, depth := s.strict, 0
	s.strict = true
	syntax.Walk(root, func(node syntax.Node) bool {
		if node == nil {
			depth--
			return true
		}
		if depth > maxFrames {
			r.tooDeep()
		}
		if word, ok := node.(*syntax.Word); ok {
			if name := r.expandOne(word, s, f).text; syntax.ValidName(name) {
				r.vouchFor(s, name) // arithmetic names a variable without a $
			}
			return false
		}
		if r.spend(1) {
			depth++
		}
		return r.err == nil
	})
	s.strict = strict
}
