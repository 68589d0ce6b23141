package source

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// This file finds what a script does about its failures: its traps, and the statuses that it throws away.

// trap notes what becomes of the script's status when it fails or ends.
func (sh *shell) trap(args []word, at Span) {
	on := func(signal string) bool {
		return len(args) > 1 && slices.ContainsFunc(args[1:], func(w word) bool { return w.text == signal })
	}
	if !on("ERR") && !on("EXIT") {
		return
	}
	codes, speaks := sh.tryAction(args[0])
	alwaysSucceeds := len(codes) == 1 && codes[0] == "0"
	switch {
	case slices.Contains(codes, "2"):
		sh.code.FailsClosed = true
	case alwaysSucceeds && on("EXIT"):
		sh.trapHidesStatus, sh.lostBy = true, Loss{Mark: Mark{at, "this trap makes every exit status 0"}}
	case alwaysSucceeds && !speaks:
		sh.code.Swallows = append(sh.code.Swallows, Swallow{Mark: Mark{at, "this trap"}, Input: true, Work: true})
	}
	sh.code.Partial = sh.code.Partial || (speaks && on("EXIT"))
}

// tryAction walks a trap's code to one side. It returns the codes with which that may exit, where "" is
// for not exiting, and whether it prints.
func (sh *shell) tryAction(action word) (codes []string, speaks bool) {
	streams, flow, blocks, counts, last := sh.streams, sh.flow, sh.blocks, sh.counts, sh.last
	heard := &sink{}
	sh.streams.out, sh.streams.err, sh.flow.branch, sh.last = heard, heard, &branch{}, unknown()
	errexit, lostBy, assignments := sh.errexit, sh.lostBy, len(sh.undoLog)
	sh.errexit = false
	status := sh.process(func() *value {
		sh.include(sh.unit.embedded(action, sh.unit.language))
		return text("")
	})
	sh.undo(assignments)
	sh.streams, sh.flow, sh.blocks, sh.counts, sh.last = streams, flow, blocks, counts, last
	sh.errexit, sh.lostBy = errexit, lostBy
	for _, code := range status.each() {
		codes = appendNew(codes, code.text)
	}
	return codes, len(heard.kept) > 0
}

// checkSilenced notes a hook's last piece of work, when both its errors and its status are thrown away.
func (sh *shell) checkSilenced(s *syntax.Stmt, following []*syntax.Stmt) {
	endsWithSuccess := len(following) == 1 && isSuccess(following[0])
	isLast := len(following) == 0 || endsWithSuccess
	if !isLast || sh.calling != nil || sh.streams.out.stream == 0 || sh.silenced == "" {
		return
	}
	chain, isChain := s.Cmd.(*syntax.BinaryCmd)
	_, isCall := s.Cmd.(*syntax.CallExpr)
	orSucceeds := isChain && chain.Op == syntax.OrStmt && isSuccess(chain.Y)
	thenSucceeds := endsWithSuccess && (isCall || isChain)
	if orSucceeds || thenSucceeds {
		how := Mark{sh.at(s), "discarding the exit status of " + sh.silenced}
		sh.code.Swallows = append(sh.code.Swallows, Swallow{Mark: how, Work: true})
	}
}

// literalWord returns a word of a simple command, counted from 0, or "" unless that is plain text.
func literalWord(s *syntax.Stmt, i int) string {
	if c, ok := s.Cmd.(*syntax.CallExpr); ok && i < len(c.Args) {
		return c.Args[i].Lit()
	}
	return ""
}

func exitsWith0(s *syntax.Stmt) bool { return literalWord(s, 0) == "exit" && literalWord(s, 1) == "0" }

func isSuccess(s *syntax.Stmt) bool {
	return exitsWith0(s) || literalWord(s, 0) == "true" || literalWord(s, 0) == ":"
}
