package source

import (
	"cmp"
	"slices"
	"strings"
)

// scriptAndFiles returns the patterns or scripts of a program such as grep or sed, and the files after them.
func (in invocation) scriptAndFiles() (scripts, files []word) {
	scripts, files = in.valuesOf("-e", "--regexp", "--expression"), in.operands()
	switch {
	case in.Has("-f", "--file"):
		return []word{{unknown(), in.words[0].at}}, files
	case len(scripts) == 0 && len(files) > 0:
		return files[:1], files[1:]
	}
	return scripts, files
}

func (sh *shell) grep(in invocation) *value {
	patterns, files := in.scriptAndFiles()
	searchesFolder := in.Has("-r", "-R") || (in.name == "rg" && sh.streams.in == nil)
	if len(patterns) == 0 || (len(files) == 0 && searchesFolder) {
		return sh.runUnknown(in, 0, ofProject)
	}
	subject, pattern, how := sh.input(files, in.words[0].at), either(values(patterns)...), regex
	if in.Has("-F") || in.name == "fgrep" {
		how = anywhere
	} else if in.name == "grep" && !in.Has("-E", "-P") && strings.Contains(pattern.firstKnown().text, "|") {
		pattern = pattern.mapText(strings.NewReplacer(`\|`, "|", "|", `\|`, `\(`, "(", `\)`, ")").Replace)
	}
	if in.Has("-o", "--only-matching") && subject.has(rawEvent) {
		sh.mayPrint(sh.streams.out, sh.cut(subject, pattern, patterns[0].at), in.span())
		return unknown(subject)
	}
	found := sh.match(subject, pattern, how, patterns[0].at)
	if in.Has("-v") {
		found = not(found)
	}
	lines := madeFrom(subject).with(found.origin & matched)
	printsPlainParts := in.Has("-o") && !admitsAnyText(pattern.firstKnown().text)
	if in.Has("-c") || printsPlainParts {
		lines = unknown(found)
	}
	lines.test = found.test
	if !in.Has("-q", "--quiet") {
		sh.mayPrint(sh.streams.out, lines, in.span())
	}
	return found
}

// edit walks sed, awk and perl, as far as they cut up their input.
func (sh *shell) edit(in invocation) *value {
	scripts, files := in.scriptAndFiles()
	if len(scripts) == 0 || scripts[0].firstKnown().text == hole {
		return sh.runUnknown(in, ran, 0)
	}
	isFilter := !strings.Contains(scripts[0].firstKnown().text, "BEGIN")
	if in.name == "perl" {
		isFilter = in.Has("-n", "-p")
	}
	switch {
	case !isFilter:
		return sh.runUnknown(in, ran, 0)
	case in.Has("-i", "--in-place"):
		sh.writeAll(files[max(0, len(files)-1):], replaces)
		return unknown()
	}
	input := sh.input(files, in.words[0].at)
	script := joinWith(" ", values(append(in.valuesOf("-F"), scripts...)))
	output := sh.cut(input, script, scripts[0].at)
	if cleansText(script.text) {
		output.origin &^= untrusted
	}
	sh.mayPrint(sh.streams.out, output, in.span())
	return unknown(input)
}

// cleansText holds for a script of sed's that quotes its input, or keeps only characters that it names.
func cleansText(script string) bool {
	quotes := strings.Contains(script, `s/"/`) || strings.Contains(script, `s/'/`)
	keepsSome := strings.Contains(script, "s/[^")
	keepsGroup := strings.Contains(script, `\1`) && !capturesAnyText(script)
	return quotes || keepsSome || keepsGroup
}

func (sh *shell) filter(in invocation) *value {
	files := in.operands()
	if in.name == "tr" {
		files = nil
	}
	input := sh.input(files, in.words[0].at)
	output := madeFrom(input)
	encodes := in.name == "base64" && !input.has(downloaded)
	cleans := in.name == "tr" && (in.Has("-c", "-C") || strings.ContainsAny(in.Operand(0), `'"`))
	switch {
	case in.name == "wc", encodes, cleans:
		output = unknown(input)
	case in.name != "head" && in.name != "tr":
		output.origin &^= rawEvent | anyTool // some field has been cut out of it
	}
	sh.mayPrint(sh.streams.out, output, in.span())
	return externalResult(input)
}

func (sh *shell) xargs(in invocation) *value {
	at := in.words[0].at
	input, command := madeFrom(sh.readStdin(at, true)), in.operands()
	if len(command) == 0 {
		command = []word{{text("echo"), at}}
	}
	if placeholder, replaces := in.Value("-I", "-i", "--replace"); replaces {
		for i, w := range command {
			if before, after, found := strings.Cut(w.text, cmp.Or(placeholder.Text, "{}")); found {
				command[i].value = concat(text(before), input, text(after))
			}
		}
	} else {
		command = append(command, word{input, at})
	}
	sh.streams.in = unknown()
	status := sh.start(command)
	if !status.has(ofChecker) || failures(status) == nil {
		return unknown(status)
	}
	fault := failures(status).each()[0].clone()
	fault.text = "123" // whichever code the command fails with
	return either(success, fault)
}

func (sh *shell) download(in invocation) *value {
	if in.Has("--version", "--help") {
		return unknown()
	}
	limited, files := in.Has("-m", "--max-time", "-K", "--config"), in.valuesOf("-o", "--output")
	if in.name == "wget" {
		limited, files = in.Has("-T", "--timeout", "--read-timeout"), in.valuesOf("-O", "--output-document")
	}
	inputs := values(in.words)
	for _, w := range in.words {
		if strings.HasSuffix(w.text, "@-") {
			inputs = append(inputs, sh.readStdin(w.at, true))
		}
		limited = limited || slices.ContainsFunc(w.each(), holdsTimeLimit)
	}
	// A server on this machine that is not running refuses at once.
	probesLocalServer := sh.conditionDepth > 0 && sh.streams.out.discards && slices.ContainsFunc(in.words, isLocalURL)
	limited = limited || sh.limited || probesLocalServer
	response, out := sh.fetch(wait{Mark: in.mark()}, limited, inputs...), sh.streams.out
	if len(files) > 0 && files[0].text != "-" {
		out = sh.write(sh.resolve(files[0].value), replaces, files[0].at)
	}
	sh.mayPrint(out, response, in.words[0].at)
	sh.mayPrint(sh.streams.err, unknown(), in.words[0].at)
	return externalResult(response)
}

func isLocalURL(w word) bool {
	return strings.Contains(w.text, "//localhost:") || strings.Contains(w.text, "//127.0.0.1:")
}

// holdsTimeLimit holds for a variable with several of curl's options in it, one of which is the limit.
func holdsTimeLimit(options *value) bool {
	return strings.Contains(options.text, "--max-time") || strings.Contains(" "+options.text, " -m ")
}
