package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
)

// utility walks a program of the system.
func (sh *shell) utility(in invocation) *value {
	args, last := in.words[1:], in.words[len(in.words)-1]
	switch in.name {
	case "echo":
		for len(args) > 0 && slices.Contains([]string{"-n", "-e", "-E", "-ne", "-en"}, args[0].text) {
			args = args[1:]
		}
		return sh.output(in, joinWith(" ", values(args)))
	case "printf":
		return sh.printf(in)
	case "cat":
		return sh.output(in, sh.cat(in))
	case "pwd":
		return sh.output(in, sh.lookup("PWD", in.span()))
	case "dirname":
		return sh.output(in, last.mapText(parentOf))
	case "realpath", "readlink":
		return sh.output(in, sh.resolve(last.value))
	case "basename":
		return sh.output(in, madeFrom(values(args[:min(1, len(args))])...))
	case "mktemp":
		sh.output(in, text(fmt.Sprintf("/tmp/%s%d", hole, sh.steps)))
	case "uname":
		sh.output(in, unknown().with(ofPlatform))
	case "command", "which", "type", "hash":
		return sh.lookForProgram(in)
	case "jq":
		return sh.jq(in)
	case "grep", "egrep", "fgrep", "rg":
		return sh.grep(in)
	case "sed", "awk", "gawk", "perl":
		return sh.edit(in)
	case "tr", "cut", "head", "tail", "sort", "uniq", "wc", "base64":
		return sh.filter(in)
	case "xargs":
		return sh.xargs(in)
	case "curl", "wget":
		return sh.download(in)
	case "tee":
		input := sh.readStdin(in.span(), true)
		for _, file := range in.operands() {
			sh.print(sh.write(sh.resolve(file.value), change(!in.Has("-a", "--append")), file.at), input, in.span())
		}
		return sh.output(in, input)
	case "mkdir", "touch":
		if isLock := in.name == "mkdir" && sh.conditionDepth > 0 && !in.Has("-p"); isLock {
			sh.askAbout(sh.resolve(last.value))
		}
		sh.writeAll(in.operands(), adds)
	case "rm", "rmdir":
		sh.writeAll(in.operands(), replaces)
	case "cp", "mv", "ln", "install", "rsync":
		sh.writeAll([]word{last}, replaces)
	case "git":
		return sh.git(in)
	default:
		return sh.other(in)
	}
	return unknown()
}

func (sh *shell) output(in invocation, v *value) *value {
	sh.print(sh.streams.out, v, in.span())
	return success
}

// other walks a program whose work is not followed.
func (sh *shell) other(in invocation) *value {
	switch {
	case in.name == "osascript":
		for _, code := range in.valuesOf("-e") {
			if !code.has(quoted) {
				sh.evaluate(code.value, in.mark())
			}
		}
	case in.name == "go" && in.Operand(0) == "run":
		return sh.goRun(in)
	case in.name == "claude" && sh.runsHooks(in):
		sh.code.Sessions = append(sh.code.Sessions, in.words[0].at)
	case slices.Contains(verifiers, in.name):
		return sh.verify(in)
	case slices.Contains(observers, in.name):
		sh.output(in, externalResult(values(in.words)...))
		return unknown()
	}
	if status := sh.launch(in); status != nil {
		return status
	}
	return sh.runUnknown(in, ran, 0)
}

// runUnknown walks a program of which only some actions, and the origin of its results, are known.
func (sh *shell) runUnknown(in invocation, does actions, of origin) *value {
	inputs, program := values(in.words), in.words[0]
	if sh.streams.in != nil {
		inputs = append(inputs, sh.streams.in)
	}
	inheritsEvent := sh.streams.in == nil && !sh.flow.drained
	if of == 0 && (inheritsEvent || origins(inputs)&rawEvent != 0) {
		sh.code.Delegates = true
	}
	if sh.isDownload(sh.resolve(program.firstKnown()).text) {
		sh.evaluate(unknown().with(downloaded), Mark{program.at, "the shell"})
	}
	sh.use(inputs...)
	sh.notePaths(in.words[1:])
	sh.record(does)
	if does != 0 && origins(inputs)&ofEvent == 0 {
		sh.actsOnAnyTool()
	}
	sh.counts.work++
	result := externalResult(inputs...).with(of)
	sh.mayPrint(sh.streams.out, result, in.span())
	sh.mayPrint(sh.streams.err, unknown(result), in.span())
	mayBeGuard := program.at.InHandler() && sh.handler.Event == sdk.PreToolUse && inheritsEvent
	isSilenced := sh.streams.err.discards && (program.at.InHandler() || origins(inputs)&untrusted != 0)
	isWork := program.isExact() && !slices.Contains(cosmetic, in.name)
	sh.silenced = ""
	if isWork && (mayBeGuard || isSilenced) {
		sh.silenced = spell(in.name)
	}
	return unknown(result)
}

// runsHooks reports whether a start of Claude Code is a session that loads the same hooks.
func (sh *shell) runsHooks(in invocation) bool {
	isElsewhere := sh.dir != "" && sh.dir != projectDir
	turnsThemOff := in.Has("--bare", "--safe-mode", "--settings", "--setting-sources")
	hasOwnSettings := sh.exported["CLAUDE_CONFIG_DIR"] != nil || sh.exported["CLAUDE_CODE_SIMPLE"] != nil
	return in.Has("-p", "--print") && !turnsThemOff && !hasOwnSettings && !isElsewhere
}

func (sh *shell) verify(in invocation) *value {
	inputs := values(in.words)
	if len(in.Operands) == 0 || in.Operand(0) == "-" {
		inputs = append(inputs, sh.readStdin(in.words[0].at, true))
	}
	checks := in.Has("-c", "--check", "--verify")
	sum := sh.checksum(inputs...)
	if checks && sh.downloads != nil {
		sum.origin |= ofChecksum // the file of checksums names what is checked
	}
	endsOnFailure := sh.errexit && sh.conditionDepth == 0
	if checks && sum.has(ofChecksum) && endsOnFailure {
		sh.verifiedByErrexit = true
	}
	sh.mayPrint(sh.streams.out, sum, in.span())
	return sum
}

func (sh *shell) git(in invocation) *value {
	subcommand := append(in.Subcommand, in.Operand(0))[0]
	isGlobal := slices.ContainsFunc(in.words, func(w word) bool { return w.text == "--global" })
	setsValue := len(in.words) > 4 && in.words[3].text != "--get"
	switch {
	case subcommand == "config" && isGlobal && setsValue:
		sh.write(text(homeDir+"/.gitconfig"), replaces, in.span())
	case slices.Contains(gitQueries, subcommand):
		return sh.runUnknown(in, 0, ofProject)
	}
	return sh.runUnknown(in, ran, 0)
}

// lookForProgram walks command -v and its kin.
func (sh *shell) lookForProgram(in invocation) *value {
	if in.name == "command" && !in.Has("-v", "-V") {
		return sh.other(in)
	}
	program := in.words[len(in.words)-1]
	for _, choice := range program.each() {
		sh.probed = append(sh.probed, choice.text)
	}
	found := sh.probe(Mark{in.span(), program.firstKnown().text})
	place := either(program.value, text("")).clone()
	place.test = found.test
	sh.mayPrint(sh.streams.out, place, in.span())
	return found
}

func (sh *shell) printf(in invocation) *value {
	args := in.operands()
	if len(args) == 0 {
		return success
	}
	pattern := args[0].mapText(func(text string) string { return strings.TrimSuffix(text, `\n`) })
	if variable, ok := in.Value("-v"); ok {
		sh.setVariable(variable.Text, format(pattern, values(args[1:])))
		return success
	}
	return sh.output(in, format(pattern, values(args[1:])))
}

func (sh *shell) cat(in invocation) *value {
	for _, file := range in.operands() {
		isOwn := file.at.InHandler() && strings.HasPrefix(file.text, pluginRoot)
		if isOwn && !strings.Contains(file.text, "*") && sh.conditionDepth == 0 {
			sh.script(file, Loaded, "")
		}
	}
	return sh.input(in.operands(), in.span())
}

// input returns what a filter reads: its files, or else stdin.
func (sh *shell) input(files []word, at Span) *value {
	if len(files) == 0 {
		return sh.readStdin(at, true)
	}
	return sh.contentOf(files[0])
}

func (sh *shell) writeAll(files []word, how change) {
	for _, file := range files {
		sh.write(sh.resolve(file.value), how, file.at)
	}
}
