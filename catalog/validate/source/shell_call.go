package source

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (sh *shell) call(c *syntax.CallExpr) *value {
	if len(c.Args) == 0 {
		before := sh.last
		for _, a := range c.Assigns {
			sh.declare(a, false)
		}
		if sh.last == before {
			return number(0)
		}
		return sh.last // that of a command substitution
	}
	if sh.steps += len(c.Args); len(c.Args) > mostWords {
		sh.code.Partial = true
		return unknown()
	}
	words := sh.words(c.Args)
	for _, a := range c.Assigns {
		sh.declare(a, true)
	}
	if len(words) == 0 {
		return number(0)
	}
	sh.checkArguments(c, words)
	// A variable may hold a command with its options.
	if _, unquoted := c.Args[0].Parts[0].(*syntax.ParamExp); unquoted && strings.Contains(strings.TrimSpace(words[0].first().text), " ") {
		var split []word
		for field := range strings.FieldsSeq(words[0].first().text) {
			split = append(split, word{text(field), words[0].at})
		}
		words = append(split, words[1:]...)
	}
	if f, ok := sh.functions[words[0].text]; ok {
		outer := sh.forwarded
		sh.forwarded = len(sh.args) == 0 && len(words) < len(c.Args) && (sh.calling == nil || outer)
		defer func() { sh.forwarded = outer }()
		return sh.invoke(f, values(words[1:]))
	}
	return sh.builtin(words, sh.at(c))
}

func (sh *shell) checkArguments(c *syntax.CallExpr, words []word) {
	if words[0].has(untrusted) && strings.HasPrefix(words[0].text, hole) && !strings.Contains(words[0].text, "/") {
		sh.evaluate(words[0].value, Mark{words[0].at, "the shell, as the name of a command"})
	}
	if name := words[0].text; name == "echo" || name == "printf" || name == ":" {
		return
	}
	for _, arg := range c.Args {
		sh.checkQuoting(arg, true)
		i := slices.IndexFunc(words, func(w word) bool { return w.at == sh.at(arg) })
		if i <= 0 || !words[i].has(untrusted) || words[0].text == "eval" || sh.unit.vague {
			continue
		}
		for _, part := range arg.Parts {
			switch p := part.(type) {
			case *syntax.ParamExp:
				if p.Param != nil && !p.Length && sh.lookup(p.Param.Value, sh.at(p)).field != "" {
					sh.code.Splits = append(sh.code.Splits, Mark{sh.at(p), "$" + p.Param.Value})
				}
			case *syntax.CmdSubst:
				if words[i].field != "" {
					sh.code.Splits = append(sh.code.Splits, Mark{sh.at(p), "$(…)"})
				}
			}
		}
	}
}

func (sh *shell) invoke(f shellFunction, args []*value) *value {
	outerUnit, outerArgs := sh.unit, sh.args
	sh.unit, sh.args = f.unit, args
	defer func() { sh.unit, sh.args = outerUnit, outerArgs }()
	return sh.callFunction(f.body, args, func() *value { return sh.statement(f.body) })
}

// builtin walks the commands that change the shell itself, and hands the rest to start.
func (sh *shell) builtin(words []word, at Span) *value {
	args := words[1:]
	operand := sh.last
	if len(args) > 0 {
		operand = args[0].value
	}
	switch words[0].text {
	case "exit":
		sh.exit(operand, at)
	case "return":
		sh.leaveBy(sh.calling, left, sh.stamp(asStatus(operand), at))
	case "break", "continue":
		sh.leaveBy(sh.looping, left, nil)
	case "false":
		return sh.status(number(1), at)
	case "true", ":", "unset", "wait", "shopt", "umask":
	case "[":
		return sh.testCommand(args[:max(0, len(args)-1)])
	case "test":
		return sh.testCommand(args)
	case "exec":
		sh.leaveBy(sh.running, exited, sh.start(args))
	case "eval":
		code := word{joinWith(" ", values(args)), at}
		sh.evaluate(code.value, Mark{words[0].at, "eval"})
		sh.code.Partial = sh.code.Partial || !code.has(untrusted)
		return unknown(code.value)
	case "source", ".":
		return sh.source(words)
	case "cd", "pushd":
		if sh.dir = ""; len(args) > 0 {
			sh.dir = cleanPath(sh.resolve(args[len(args)-1].first()).asText())
		}
		return unknown()
	case "set":
		sh.set(args)
	case "shift":
		n, _ := strconv.Atoi(operand.text) // with no count, it shifts by one
		sh.args = sh.args[min(max(n, 1), len(sh.args)):]
	case "read", "mapfile", "readarray", "getopts":
		return sh.readVariables(words)
	case "trap":
		sh.trap(args, at)
	default:
		return sh.start(words)
	}
	return number(0)
}

func asStatus(v *value) *value {
	if v.exact() && v.kind == textKind {
		v = v.clone()
		v.kind = numberKind
	}
	return v
}

func (sh *shell) source(words []word) *value {
	if len(words) < 2 {
		return unknown()
	}
	if words[1].kind == fileKind {
		sh.evaluate(words[1].value, Mark{words[0].at, "source"})
	}
	u := sh.script(words[1], Loaded, sh.unit.language)
	if u == nil {
		sh.code.Unseen = true
		return unknown()
	}
	return sh.within(&sh.calling, func() *value { return sh.include(u) })
}

func (sh *shell) set(args []word) {
	for i, arg := range args {
		switch option := arg.text; {
		case option == "--":
			sh.args = values(args[i+1:])
			return
		case option == "pipefail" && i > 0:
			sh.pipefail = strings.HasPrefix(args[i-1].text, "-")
		case option == "errexit" && i > 0:
			sh.errexit = strings.HasPrefix(args[i-1].text, "-")
		case strings.IndexAny(option, "-+") == 0 && strings.Contains(option, "e"):
			sh.errexit = option[0] == '-'
		}
	}
}

func (sh *shell) readVariables(words []word) *value {
	input := unknown()
	if words[0].text != "getopts" {
		isWholeLine := sh.testing == 0 && !hasFlag(words, "nNtd")
		input = sh.readStdin(words[0].at, isWholeLine) // the event is one line
	}
	names := slices.DeleteFunc(slices.Clone(words[1:]), func(w word) bool { return !syntax.ValidName(w.text) })
	// One line of a field is no longer the field, but a path has only one line.
	if len(names) != 1 || !strings.HasSuffix(input.field, "_path") {
		input = derived(input)
	}
	for _, name := range names {
		sh.setVariable(name.text, input)
	}
	return unknown()
}

func (sh *shell) trap(args []word, at Span) {
	on := func(signal string) bool {
		return len(args) > 1 && slices.ContainsFunc(args[1:], func(w word) bool { return w.text == signal })
	}
	switch {
	case len(args) == 0:
	case (on("ERR") || on("EXIT")) && strings.Contains(sh.actionText(args[0].text), "exit 2"):
		sh.code.FailsClosed = true
	case on("EXIT") && strings.HasSuffix(args[0].text, "exit 0"):
		sh.masked, sh.lostBy = true, Mark{at, "this trap makes every exit status 0"}
	case on("ERR") && args[0].text == "exit 0":
		sh.code.Swallows = append(sh.code.Swallows, Swallow{Mark: Mark{at, "this trap"}, Broad: true, Input: true, Work: true})
	case on("EXIT"):
		sh.code.Partial = sh.code.Partial || !strings.HasPrefix(args[0].text, "rm ")
	}
}

// actionText returns the code of a trap, which may be the name of a function.
func (sh *shell) actionText(action string) string {
	if f, ok := sh.functions[action]; ok {
		return f.unit.text[f.body.Pos().Offset():f.body.End().Offset()]
	}
	return action
}

// checkSilenced notes a hook's last piece of work, when both its errors and its status are thrown away.
func (sh *shell) checkSilenced(s *syntax.Stmt, following []*syntax.Stmt) {
	forced := len(following) == 1 && isSuccess(following[0])
	if len(following) > 0 && !forced || sh.calling != nil || sh.streams.out.stream == 0 {
		return
	}
	c, isChain := s.Cmd.(*syntax.BinaryCmd)
	_, isCall := s.Cmd.(*syntax.CallExpr)
	if forced = forced && (isCall || isChain) || isChain && c.Op == syntax.OrStmt && isSuccess(c.Y); forced && sh.silenced != "" {
		how := Mark{sh.at(s), "discarding the exit status of " + sh.silenced}
		sh.code.Swallows = append(sh.code.Swallows, Swallow{Mark: how, Broad: true, Work: true})
	}
}

func isExit(s *syntax.Stmt) bool {
	c, ok := s.Cmd.(*syntax.CallExpr)
	return ok && len(c.Args) > 0 && c.Args[0].Lit() == "exit"
}

func isSuccess(s *syntax.Stmt) bool {
	c, ok := s.Cmd.(*syntax.CallExpr)
	if !ok || len(c.Args) == 0 {
		return false
	}
	name := c.Args[0].Lit()
	return name == "true" || name == ":" || name == "exit" && len(c.Args) == 2 && c.Args[1].Lit() == "0"
}
