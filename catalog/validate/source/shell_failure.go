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
		sh.masked, sh.lostBy = true, Loss{Mark: Mark{at, "this trap makes every exit status 0"}}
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
	errexit, lostBy, trail := sh.errexit, sh.lostBy, len(sh.trail)
	sh.errexit = false
	status := sh.process(func() *value {
		sh.include(sh.unit.embedded(action, sh.unit.language))
		return text("")
	})
	sh.undo(trail)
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
	if orSucceeds || (endsWithSuccess && (isCall || isChain)) {
		how := Mark{sh.at(s), "discarding the exit status of " + sh.silenced}
		sh.code.Swallows = append(sh.code.Swallows, Swallow{Mark: how, Work: true})
	}
}

func exitsWith0(s *syntax.Stmt) bool {
	c, ok := s.Cmd.(*syntax.CallExpr)
	return ok && len(c.Args) == 2 && c.Args[0].Lit() == "exit" && c.Args[1].Lit() == "0"
}

func isSuccess(s *syntax.Stmt) bool {
	c, ok := s.Cmd.(*syntax.CallExpr)
	return exitsWith0(s) || (ok && len(c.Args) > 0 && slices.Contains([]string{"true", ":"}, c.Args[0].Lit()))
}
