package source

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

func (sh *shell) pipe(c *syntax.BinaryCmd) *value {
	if c.Op == syntax.PipeAll {
		sh.needsBash4(Mark{sh.at(c), "|&"})
	}
	output, first := sh.capture(func() *value { return sh.subshell(func() *value { return sh.statement(c.X) }) })
	outer := sh.streams.in
	sh.streams.in = output
	var status *value
	if sh.lastpipe {
		status = sh.statement(c.Y)
	} else {
		status = sh.subshell(func() *value { return sh.statement(c.Y) })
	}
	sh.streams.in = outer
	if sh.pipefail {
		return either(status, failures(first))
	}
	sh.discard(first, lossAt(sh.at(c), "a pipeline has the exit status of its last command"))
	return status
}

func (sh *shell) andOr(c *syntax.BinaryCmd) *value {
	drained, before, unportable := sh.flow.drained, sh.counts, len(sh.code.NotOnMacOS)
	condition := sh.condition(func() *value { return sh.statement(c.X) })
	first := sh.last
	var second, skipped *value
	run := func() {
		if status := sh.statement(c.Y); sh.flow.ended == notEnded {
			second = status
		}
		if sh.errexit && sh.conditionDepth == 0 && second != nil {
			sh.running.values = append(sh.running.values, failures(second))
		}
	}
	if c.Op == syntax.AndStmt {
		sh.decide(condition, func() {
			sh.last = success
			run()
		}, func() { sh.last, skipped = first, first })
		return either(skipped, second)
	}
	call, isCall := c.X.Cmd.(*syntax.CallExpr)
	assignsEvent := isCall && len(call.Args) == 0 && sh.counts.parses > before.parses
	if assignsEvent && exitsWith0(c.Y) {
		swallow := Swallow{Mark: Mark{sh.at(c.Y), "this fallback"}, Input: true, Verdict: true}
		sh.code.Swallows = append(sh.code.Swallows, swallow)
	}
	sh.discard(first, Loss{Mark: Mark{sh.at(c), "|| replaces the exit status of the command before it"}, Meant: true})
	givesOtherValue := sh.streams.out.isCaptured() && printsVariable(c.Y)
	isAlternative := startsProgram(c.X) && (startsProgram(c.Y) || givesOtherValue)
	if isAlternative {
		sh.code.NotOnMacOS = sh.code.NotOnMacOS[:unportable]
	}
	sh.decide(condition, func() { skipped = condition }, func() {
		sh.flow.drained = drained // the first program may not be installed
		sh.flow.fallback = sh.flow.fallback || isAlternative
		run()
	})
	return either(skipped, second)
}

// startsProgram reports whether a statement does more than test, report or give up.
func startsProgram(s *syntax.Stmt) (starts bool) {
	trivial := []string{"true", "false", ":", "exit", "return", "continue", "break", "echo", "printf", "[", "test"}
	syntax.Walk(s, func(n syntax.Node) bool {
		if call, ok := n.(*syntax.CallExpr); ok && len(call.Args) > 0 && !slices.Contains(trivial, call.Args[0].Lit()) {
			starts = true
		}
		return !starts
	})
	return starts
}

// printsVariable reports whether a statement is an echo or printf of some variable.
func printsVariable(s *syntax.Stmt) (found bool) {
	if name := literalWord(s, 0); name != "echo" && name != "printf" {
		return false
	}
	syntax.Walk(s, func(n syntax.Node) bool {
		_, isVariable := n.(*syntax.ParamExp)
		found = found || isVariable
		return !found
	})
	return found
}

func (sh *shell) ifClause(c *syntax.IfClause) *value {
	if c == nil {
		return success
	} else if len(c.Cond) == 0 {
		return sh.statements(c.Then)
	}
	condition := sh.condition(func() *value { return sh.statements(c.Cond) })
	tested := sh.last
	return sh.choose(condition, func() *value {
		sh.last = success // which is what a bare return or exit gives here
		return sh.statements(c.Then)
	}, func() *value {
		sh.last = tested
		return sh.ifClause(c.Else)
	})
}

func (sh *shell) cases(subject *value, items []*syntax.CaseItem) *value {
	if len(items) == 0 || !sh.enter() {
		return success
	}
	defer sh.leave()
	patterns := items[0].Patterns
	if len(patterns) == 1 && patterns[0].Lit() == "*" {
		return sh.statements(items[0].Stmts)
	}
	at := sh.at(patterns[0])
	condition := sh.match(subject, either(values(sh.plainWords(patterns))...), glob, at)
	return sh.choose(condition,
		func() *value { return sh.statements(items[0].Stmts) },
		func() *value { return sh.cases(subject, items[1:]) })
}

func (sh *shell) choose(condition *value, then, otherwise func() *value) *value {
	var statuses []*value
	keep := func(status *value) {
		if sh.flow.ended == notEnded {
			statuses = append(statuses, status)
		}
	}
	sh.decide(condition, func() { keep(then()) }, func() { keep(otherwise()) })
	return either(statuses...)
}

// while walks a loop once for each turn that is certain, as over the arguments, and once for the rest.
func (sh *shell) while(c *syntax.WhileClause) {
	const mostTurns = 8
	for range mostTurns {
		condition := sh.condition(func() *value { return sh.statements(c.Cond) })
		truth, known := condition.truth()
		if !known || !condition.has(fromHandler) {
			break
		}
		if truth == c.Until {
			return
		}
		sh.within(&sh.looping, func() *value { return sh.statements(c.Do) })
	}
	sh.loop(func() { sh.statements(c.Do) })
}

func (sh *shell) forEach(c *syntax.ForClause) {
	if over, ok := c.Loop.(*syntax.WordIter); ok {
		items := values(sh.words(over.Items))
		if len(over.Items) == 0 {
			items = sh.args
		}
		scriptHasNoArguments := sh.calling == nil && len(sh.args) == 0
		if len(items) == 0 && scriptHasNoArguments && isOverArguments(over) {
			items = append(items, sh.argument(nil, 1, Mark{sh.at(over), "$@"}))
		}
		sh.setVariable(over.Name.Value, either(items...))
	}
	sh.loop(func() { sh.statements(c.Do) })
}

func isOverArguments(over *syntax.WordIter) bool {
	found := len(over.Items) == 0
	syntax.Walk(over, func(n syntax.Node) bool {
		if p, ok := n.(*syntax.ParamExp); ok && p.Param != nil && p.Param.Value == "@" {
			found = true
		}
		return true
	})
	return found
}
