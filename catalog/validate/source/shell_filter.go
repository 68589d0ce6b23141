package source

import (
	"slices"
	"strings"
)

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
