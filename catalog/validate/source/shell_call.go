package source

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (sh *shell) call(c *syntax.CallExpr) *value {
	if len(c.Args) == 0 {
		before := sh.substitutions
		for _, a := range c.Assigns {
			sh.declare(a, false)
		}
		if sh.substitutions == before {
			return success
		}
		return sh.last
	}
	sh.steps += len(c.Args)
	if len(c.Args) > mostWords {
		sh.code.Partial = true
		return unknown()
	}
	words := sh.words(c.Args)
	for _, a := range c.Assigns {
		sh.declare(a, true)
	}
	if len(words) == 0 {
		return success
	}
	sh.checkArguments(c, words)
	// A variable may hold a command with its options.
	_, unquoted := c.Args[0].Parts[0].(*syntax.ParamExp)
	if unquoted && strings.Contains(strings.TrimSpace(words[0].firstKnown().text), " ") {
		var split []word
		for field := range strings.FieldsSeq(words[0].firstKnown().text) {
			split = append(split, word{text(field), words[0].at})
			if words[0].choices != nil {
				sh.probed = append(sh.probed, field) // the script has chosen among programs
			}
		}
		words = append(split, words[1:]...)
	}
	if f, ok := sh.functions[words[0].text]; ok {
		outer := sh.gotEmptyArguments
		hasScriptsArguments := sh.calling == nil || outer
		lostAWord := len(words) < len(c.Args) // "$@" came to nothing
		sh.gotEmptyArguments = hasScriptsArguments && len(sh.args) == 0 && lostAWord
		defer func() { sh.gotEmptyArguments = outer }()
		return sh.invoke(f, values(words[1:]))
	}
	return sh.builtin(words, sh.at(c))
}

func (sh *shell) checkArguments(c *syntax.CallExpr, words []word) {
	program := words[0].firstKnown().text
	if words[0].has(untrusted) && strings.HasPrefix(program, hole) && !strings.Contains(program, "/") {
		sh.evaluate(words[0].value, Mark{words[0].at, "the shell, as the name of a command"})
	}
	if slices.Contains([]string{"echo", "printf", ":", "set"}, words[0].text) {
		return // these lose nothing when a word is split
	}
	for _, arg := range c.Args {
		sh.checkQuoting(arg, true)
		i := slices.IndexFunc(words, func(w word) bool { return w.at == sh.at(arg) })
		if i <= 0 || !words[i].has(untrusted) || words[0].text == "eval" || sh.unit.lacksOffsets {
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
	outerUnit, outerArgs, outerShadowed := sh.unit, sh.args, sh.shadowed
	sh.unit, sh.args, sh.shadowed = f.unit, args, map[string]*variable{}
	defer func() {
		maps.Copy(sh.variables, sh.shadowed)
		sh.unit, sh.args, sh.shadowed = outerUnit, outerArgs, outerShadowed
	}()
	return sh.callFunction(f.body, args, func() *value { return sh.statement(f.body) })
}

// builtin walks the commands that change the shell itself, and hands the rest to start.
func (sh *shell) builtin(words []word, at Span) *value {
	args := words[1:]
	status := sh.last // what exit and return give by default
	if len(args) > 0 {
		status = args[0].value
	}
	switch words[0].text {
	case "exit":
		sh.exit(status, at)
	case "return":
		if status.text != "0" {
			sh.record(failed)
		}
		sh.returnWith(asStatus(status), at)
	case "break", "continue":
		sh.leaveBy(sh.looping, left, nil)
	case "false":
		return sh.status(number(1), at)
	case "true", ":", "unset", "umask":
	case "shopt":
		options := texts(args)
		sh.ignoresCase = sh.ignoresCase || slices.Contains(options, "nocasematch")
		sh.lastpipe = sh.lastpipe || slices.Contains(options, "lastpipe")
	case "wait":
		if len(args) > 0 {
			return sh.status(unknown(), at) // that of a command in the background
		}
	case "[":
		return sh.testCommand(args[:max(0, len(args)-1)])
	case "test":
		return sh.testCommand(args)
	case "exec":
		sh.leaveBy(sh.running, exited, sh.start(args))
	case "eval":
		code := word{joinWith(" ", values(args)), at}
		sh.evaluate(code.value, Mark{words[0].at, "eval"})
		sh.code.Partial, sh.hidesVariables = sh.code.Partial || !code.has(untrusted), true
		return externalResult(code.value)
	case "source", ".":
		return sh.source(words)
	case "cd", "pushd":
		sh.dir = ""
		if len(args) > 0 {
			sh.dir = cleanPath(sh.resolve(args[len(args)-1].firstKnown()).asText())
		}
		return unknown()
	case "set":
		sh.set(args)
	case "shift":
		count := 1
		if len(args) > 0 {
			count, _ = strconv.Atoi(args[0].text)
		}
		sh.args = sh.args[min(max(count, 0), len(sh.args)):]
	case "read", "mapfile", "readarray", "getopts":
		return sh.readVariables(words)
	case "trap":
		sh.trap(args, at)
	default:
		return sh.start(words)
	}
	return success
}

func asStatus(v *value) *value {
	if v.isExact() && v.kind == textKind {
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
	} else if sh.isDownload(sh.resolve(words[1].firstKnown()).text) {
		sh.evaluate(unknown().with(downloaded), Mark{words[0].at, "source"})
	}
	u := sh.script(words[1], Loaded, sh.unit.language)
	if u == nil {
		sh.code.Unseen, sh.hidesVariables = true, true
		return unknown()
	}
	return sh.within(&sh.calling, func() *value { return sh.include(u) })
}

func (sh *shell) set(args []word) {
	for i, arg := range args {
		exportsAll := arg.text == "allexport" || (strings.HasPrefix(arg.text, "-") && strings.Contains(arg.text, "a"))
		sh.hidesVariables = sh.hidesVariables || exportsAll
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
	if name := words[0].text; name == "mapfile" || name == "readarray" {
		sh.needsBash4(Mark{words[0].at, name})
	}
	input := unknown()
	if words[0].text != "getopts" && !invocationOf(words).Has("-u") {
		isWholeLine := sh.conditionDepth == 0 && !invocationOf(words).Has("-n", "-N", "-t", "-d")
		input = sh.readStdin(words[0].at, isWholeLine) // the event is one line
	}
	names := slices.DeleteFunc(slices.Clone(words[1:]), func(w word) bool { return !syntax.ValidName(w.text) })
	// One line of a field is no longer the field, but a path has only one line.
	if len(names) != 1 || !strings.HasSuffix(input.field, "_path") {
		input = madeFrom(input)
	}
	for _, name := range names {
		sh.setVariable(name.text, input)
	}
	return unknown()
}
