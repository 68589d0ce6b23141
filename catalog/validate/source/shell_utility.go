package source

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
)

// utility walks a program of the system.
func (sh *shell) utility(name string, words []word) *value {
	args, at := words[1:], words[0].at
	if len(args) > 0 && args[len(args)-1].at.File == at.File && args[len(args)-1].at.Arg == at.Arg {
		at.End = max(at.End, args[len(args)-1].at.End)
	}
	output := func(v *value) *value {
		sh.print(sh.streams.out, v, at)
		return number(0)
	}
	last := words[len(words)-1]
	switch name {
	case "echo":
		for len(args) > 0 && slices.Contains([]string{"-n", "-e", "-E", "-ne", "-en"}, args[0].text) {
			args = args[1:]
		}
		return output(sh.logged(joinWith(" ", values(args))))
	case "printf":
		return sh.printf(args, output)
	case "cat":
		return output(sh.cat(operands(args), at))
	case "pwd":
		return output(sh.lookup("PWD", at))
	case "dirname":
		return output(last.mapText(parentOf))
	case "realpath", "readlink":
		return output(sh.resolve(last.value))
	case "basename":
		return output(derived(values(args)...))
	case "command", "which", "type", "hash":
		sh.mayPrint(sh.streams.out, last.value, at)
		return unknown()
	case "jq", "gojq", "jaq":
		return sh.jq(words, at)
	case "grep", "egrep", "fgrep", "rg":
		return sh.grep(words)
	case "sed", "awk", "perl", "tr", "cut", "head", "tail", "sort", "uniq", "wc", "base64":
		return sh.filter(name, words)
	case "xargs":
		return sh.xargs(words)
	case "curl", "wget":
		return sh.download(name, words)
	case "tee":
		input := sh.logged(sh.readStdin(at, true))
		for _, file := range operands(args) {
			sh.print(sh.write(sh.resolve(file.value), file.at), input, at)
		}
		return output(input)
	case "mkdir", "touch", "rm", "rmdir":
		sh.writeAll(operands(args, "-m"))
	case "cp", "mv", "ln", "install", "rsync":
		sh.writeAll([]word{last})
	case "date", "sleep", "mktemp", "uname", "whoami", "hostname", "id":
		output(unknown())
	case "osascript":
		if hasFlag(words, "e") {
			sh.evaluate(last.value, Mark{words[0].at, name})
		}
		return sh.other(words)
	case "go":
		if len(args) > 1 && args[0].text == "run" {
			return sh.goRun(words)
		}
		return sh.other(words)
	case "git":
		if len(args) > 3 && args[0].text == "config" && args[1].text == "--global" && len(operands(args)) > 2 {
			sh.write(text(homeDir+"/.gitconfig"), at)
		}
		return sh.other(words)
	default:
		return sh.other(words)
	}
	return unknown()
}

// other walks a program of which nothing is known.
func (sh *shell) other(words []word) *value {
	inputs := values(words)
	if sh.streams.in != nil {
		inputs = append(inputs, sh.streams.in)
	}
	if sh.streams.in == nil && !sh.flow.drained || origins(inputs)&rawEvent != 0 {
		sh.code.Delegates = true
	}
	if slices.Contains(sh.downloads, words[0].text) {
		sh.evaluate(unknown().with(downloaded), Mark{words[0].at, "the shell"})
	}
	sh.use(inputs...)
	sh.notePaths(words[1:])
	sh.counts.work++
	result := unknown(inputs...)
	sh.mayPrint(sh.streams.out, result, words[0].at)
	sh.mayPrint(sh.streams.err, result, words[0].at)
	name, inHandler := path.Base(words[0].text), words[0].at.InHandler()
	mayBeGuard := inHandler && sh.handler.Event == sdk.PreToolUse && sh.streams.in == nil && !sh.flow.drained
	isSilenced := sh.streams.err.discards && (inHandler || origins(inputs)&untrusted != 0)
	sh.silenced = when((mayBeGuard || isSilenced) && words[0].exact() && !isCosmetic(name), spell(name))
	return result
}

// isCosmetic holds for programs whose failure loses nothing.
func isCosmetic(program string) bool {
	return slices.Contains([]string{
		"afplay", "aplay", "paplay", "say", "osascript", "notify-send", "terminal-notifier", "tmux", "tput",
		"kill", "pkill", "chmod", "find", "ls", "git",
	}, program)
}

// logged notes the use of what is written to a file.
func (sh *shell) logged(v *value) *value {
	if sh.streams.out.file {
		sh.use(v)
	}
	return v
}

func (sh *shell) printf(args []word, output func(*value) *value) *value {
	if len(args) > 2 && args[0].text == "-v" {
		sh.setVariable(args[1].text, format(args[2].value, values(args[3:])))
		return number(0)
	}
	if len(args) > 0 && args[0].text == "--" {
		args = args[1:]
	}
	if len(args) == 0 {
		return number(0)
	}
	pattern := args[0].mapText(func(text string) string { return strings.TrimSuffix(text, `\n`) })
	return output(sh.logged(format(pattern, values(args[1:]))))
}

func (sh *shell) cat(files []word, at Span) *value {
	for _, file := range files {
		if file.at.InHandler() && strings.HasPrefix(file.text, pluginRoot) && !strings.Contains(file.text, "*") && sh.testing == 0 {
			sh.script(file, Loaded, "")
		}
	}
	return sh.logged(sh.input(files, at))
}

// input returns what a filter reads: its files, or else stdin.
func (sh *shell) input(files []word, at Span) *value {
	if len(files) == 0 {
		return sh.readStdin(at, true)
	}
	return sh.contentOf(files[0])
}

func (sh *shell) writeAll(files []word) {
	for _, file := range files {
		sh.write(sh.resolve(file.value), file.at)
	}
}
