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
		sh.writeAll(operands(args))
		return output(sh.logged(sh.readStdin(at, true)))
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

func (sh *shell) grep(words []word) *value {
	rest := operands(words[1:], "-A", "-B", "-C", "-m", "-e")
	var patterns []word
	for i, w := range words[:len(words)-1] {
		if w.text == "-e" {
			patterns = append(patterns, words[i+1])
		}
	}
	if patterns == nil && len(rest) > 0 {
		patterns, rest = rest[:1], rest[1:]
	}
	if patterns == nil || len(rest) == 0 && (hasFlag(words, "rR") || words[0].text == "rg" && sh.streams.in == nil) {
		return sh.other(words)
	}
	subject, how := sh.input(rest, words[0].at), regex
	if hasFlag(words, "F") {
		how = anywhere
	}
	found := sh.match(subject, either(values(patterns)...), how, patterns[0].at)
	if hasFlag(words, "v") {
		found = not(found)
	}
	if hasFlag(words, "c") {
		sh.mayPrint(sh.streams.out, found, words[0].at)
	} else if !hasFlag(words, "q", "--quiet") {
		sh.mayPrint(sh.streams.out, derived(subject, found), words[0].at)
	}
	return found
}

func (sh *shell) filter(name string, words []word) *value {
	files := operands(words[1:], "-n", "-c", "-d", "-f", "-k", "-t", "-v", "-F")
	switch name {
	case "sed", "perl":
		files = operands(words[1:])
		fallthrough
	case "awk":
		if len(files) == 0 || strings.Contains(files[0].first().text, "BEGIN") || files[0].first().text == hole {
			return sh.other(words)
		}
		files = files[1:]
		files = files[max(0, len(files)-1):]
		if len(files) > 0 && words[len(words)-2].text == "-e" {
			files = nil
		}
	case "tr":
		files = nil
	}
	if name == "sed" && hasFlag(words, "i", "--in-place") {
		sh.writeAll(files)
		return unknown()
	}
	input := sh.input(files, words[0].at)
	output := derived(input)
	switch {
	case name == "wc" || name == "base64" && !input.has(downloaded) || name == "tr" && hasFlag(words, "c"):
		output = unknown(input)
	case name != "head" && name != "tr":
		output.origin &^= rawEvent | anyTool // some field has been cut out of it
	}
	sh.mayPrint(sh.streams.out, output, words[0].at)
	return unknown(input)
}

func (sh *shell) xargs(words []word) *value {
	input := derived(sh.readStdin(words[0].at, true))
	command := slices.Clone(fromOperand(words[1:], "-I", "-n", "-P", "-d", "-L"))
	placeholder := ""
	for i, w := range words[:len(words)-len(command)] {
		if attached, ok := strings.CutPrefix(w.text, "-I"); ok && attached != "" {
			placeholder = attached
		} else if ok && i+1 < len(words) {
			placeholder = words[i+1].text
		}
	}
	if command == nil {
		command = []word{{text("echo"), words[0].at}}
	}
	if placeholder == "" {
		command = append(command, word{input, words[0].at})
	}
	for i, w := range command {
		if before, after, found := strings.Cut(w.text, placeholder); found && placeholder != "" {
			command[i].value = concat(text(before), input, text(after))
		}
	}
	sh.streams.in = unknown()
	return unknown(sh.start(command))
}

func (sh *shell) download(name string, words []word) *value {
	limited, saves := hasFlag(words, "m", "--max-time"), []string{"-o", "--output"}
	if name == "wget" {
		limited, saves = hasFlag(words, "T", "--timeout", "--read-timeout"), []string{"-O", "--output-document"}
	}
	inputs := values(words)
	for i, w := range words[1:] {
		switch option := words[i].text; {
		case w.text == "--version" || w.text == "--help":
			return unknown()
		case strings.HasSuffix(w.text, "@-"):
			inputs = append(inputs, sh.readStdin(w.at, true))
		case w.text != "-" && (option == saves[1] || strings.HasPrefix(option, "-") && !strings.HasPrefix(option, "--") && strings.HasSuffix(option, saves[0][1:])):
			sh.write(sh.resolve(w.value), w.at)
			sh.downloads = append(sh.downloads, w.text)
		}
	}
	// Options that come from a variable or a file may well hold the limit.
	limited = limited || sh.limited || hasFlag(words, "K", "--config") ||
		slices.ContainsFunc(words, func(w word) bool {
			return slices.ContainsFunc(w.each(), func(v *value) bool {
				return strings.Contains(v.text, "--max-time") || strings.Contains(" "+v.text, " -m ")
			})
		})
	if sh.streams.out.file {
		sh.downloads = append(sh.downloads, sh.streams.out.path)
	}
	response := sh.fetch(Mark{words[0].at, name}, limited, inputs...)
	sh.mayPrint(sh.streams.out, response, words[0].at)
	sh.mayPrint(sh.streams.err, unknown(), words[0].at)
	return unknown(response)
}
