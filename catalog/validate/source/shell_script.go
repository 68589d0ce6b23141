package source

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
)

// IsPersonal reports whether a path lies in some particular person's home folder.
func IsPersonal(file string) bool {
	file = strings.ReplaceAll(file, `\`, "/")
	if len(file) > 2 && file[1] == ':' {
		file = file[2:]
	}
	for _, homes := range []string{"/Users/", "/home/"} {
		if rest, ok := strings.CutPrefix(file, homes); ok {
			user, _, _ := strings.Cut(rest, "/")
			return user != "" && user != "Shared" && user != "linuxbrew" && !strings.ContainsAny(user, hole+"…*$")
		}
	}
	return strings.HasPrefix(file, "/root/")
}

// script notes a file that the shell names, and returns it as code if it can be read.
// With no language, that is the one of its #! line, or else of its extension.
func (sh *shell) script(file word, use Use, language Language) *unit {
	marked := cleanPath(sh.resolve(file.first()).asText())
	bare := use == Executed && !strings.Contains(file.first().text, "/")
	if bare {
		marked = file.first().asText()
	}
	if strings.Contains(marked, hole) {
		return nil
	}
	p := Path{Span: file.at, Text: spell(marked), Use: use, Language: language, Bare: bare}
	p.Optional = file.choices != nil || !file.at.InHandler() && (sh.testing > 0 || sh.flow.Conditional)
	if p.Literal = strings.Contains(marked, "$"); p.Literal {
		p.Text = spell(file.text)
	} else if p.Relative = !isRooted(marked); p.Relative {
		marked = markPlaceholders(sh.handler.Root) + "/" + marked
	}
	if !p.Literal {
		p.Name, _ = sh.locate(marked)
	}
	sh.code.Paths = append(sh.code.Paths, p)
	if use == Named || p.Name == "" {
		return nil
	}
	if language == "" {
		language = sh.languageOf(p.Name)
	}
	if language == "" {
		return nil
	}
	return sh.load(marked, language)
}

// hasOwn reports whether a bare name, which the shell looks for on the PATH, is a script that the author must have meant instead.
func (sh *shell) hasOwn(program string) bool {
	name, ok := sh.locate(markPlaceholders(sh.handler.Root) + "/" + program)
	if !ok || LanguageOfFile(program) == "" {
		return false
	}
	_, err := sh.reader.ReadFile(name)
	return err == nil
}

func (sh *shell) languageOf(name string) Language {
	data, _ := sh.reader.ReadFile(name) // a rule reports a file that cannot be read
	if line, _, _ := strings.Cut(string(data[:min(len(data), 256)]), "\n"); strings.HasPrefix(line, "#!") {
		return languageOfShebang(line)
	}
	return LanguageOfFile(name)
}

// execute walks a file that is run directly.
func (sh *shell) execute(words []word) *value {
	if u := sh.script(words[0], Executed, ""); u != nil {
		return sh.run(u, words[1:])
	}
	if units := sh.sourceOf(sh.resolve(words[0].first()).asText()); units != nil {
		return sh.runProgram(units, values(words[1:]), sh.limited)
	}
	// Whatever this is, a script that it is given is most likely what runs in the end.
	if rest := fromOperand(words[1:]); rest != nil && LanguageOfFile(rest[0].text) != "" && strings.HasPrefix(rest[0].text, folderMark) {
		if u := sh.script(rest[0], Loaded, ""); u != nil {
			sh.code.Unseen = true
			return either(sh.run(u, rest[1:]), unknown())
		}
	}
	return sh.other(words)
}

// sourceOf returns the Go package that an executable in a plugin was evidently built from, or nil.
func (sh *shell) sourceOf(executable string) []*unit {
	if !strings.HasPrefix(executable, pluginRoot+"/") || path.Ext(executable) != "" {
		return nil
	}
	name, dir := path.Base(executable), parentOf(executable)
	for _, folder := range []string{pluginRoot + "/cmd/" + name, pluginRoot + "/" + name, dir, pluginRoot + "/src", pluginRoot + "/hooks", pluginRoot + "/scripts", pluginRoot} {
		units := sh.loadPackage(folder)
		if slices.ContainsFunc(units, func(u *unit) bool { return strings.Contains(u.text, "\nfunc main()") }) {
			return units
		}
	}
	return nil
}

func (sh *shell) run(u *unit, args []word) *value {
	sh.notePaths(args)
	sh.silenced = when(sh.streams.err.discards && sh.unit.at.InHandler() && u.path != "", path.Base(u.path))
	var passed []*value
	for _, arg := range args {
		if arg.exact() {
			arg.value = arg.with(given)
		}
		passed = append(passed, arg.value)
	}
	if u.language.IsShell() {
		return sh.runShell(u, sh, passed)
	}
	return sh.runProgram([]*unit{u}, passed, sh.limited)
}

// notePaths notes the handler's own arguments that are paths.
func (sh *shell) notePaths(args []word) {
	for _, arg := range args {
		if arg.at.InHandler() && (strings.HasPrefix(arg.text, folderMark) || IsPersonal(arg.text)) {
			sh.script(arg, Named, "")
		}
	}
}

// interpret walks the code that an interpreter is given: as a file, as an argument or on stdin.
func (sh *shell) interpret(language Language, words []word) *value {
	means := Mark{words[0].at, path.Base(words[0].first().text)}
	args := words[1:]
	if len(args) > 0 && language == JavaScript && args[0].text == "run" {
		args = args[1:]
	}
	rest := fromOperand(args, "-o", "-euo", "-W", "-X", "-r", "--require", "--import", "--loader")
	options := append([]word{words[0]}, args[:len(args)-len(rest)]...)
	inline := hasFlag(options, "c")
	if language == JavaScript {
		inline = hasFlag(options, "ep", "--eval", "--print")
	}
	switch {
	case hasFlag(options, "", "--version", "--check"), language == Python && hasFlag(options, "mV"),
		language.IsShell() && hasFlag(options, "n"), language == JavaScript && hasFlag(options, "vc"):
		return sh.other(words)
	case rest == nil || rest[0].text == "-" || language.IsShell() && hasFlag(options, "s"):
		return sh.interpretStdin(language, means, rest)
	case inline:
		means.Text += " " + options[len(options)-1].text
		sh.evaluate(rest[0].value, means)
		if language.IsShell() {
			return sh.run(sh.unit.embedded(rest[0], language), rest[min(2, len(rest)):])
		}
		return sh.run(sh.unit.embedded(rest[0], language), rest[1:])
	case rest[0].kind == fileKind:
		sh.evaluate(rest[0].value, means)
	case sh.isLauncher(rest):
		sh.exported["CLAUDE_PLUGIN_ROOT"] = text(parentOf(rest[0].text))
		return sh.start(rest[2:])
	case language == JavaScript && !strings.ContainsAny(rest[0].text, "./"): // a subcommand of bun or deno
	default:
		if u := sh.script(rest[0], Loaded, language); u != nil {
			return sh.run(u, rest[1:])
		}
		if slices.Contains(sh.downloads, rest[0].text) {
			sh.evaluate(unknown().with(downloaded), means)
		}
	}
	return sh.other(words[:1])
}

func (sh *shell) isLauncher(words []word) bool {
	_, launched := catalog.ParseLaunch(sh.handler.Handler)
	return launched && len(words) > 2 && words[0].at.InHandler() && path.Base(words[0].text) == catalog.LauncherFile
}

func (sh *shell) interpretStdin(language Language, means Mark, args []word) *value {
	code := sh.readStdin(means.Span, true)
	sh.evaluate(code, means)
	if code.first().text == hole {
		return unknown(code)
	}
	u := &unit{language: language, text: code.first().text, at: means.Span, vague: true}
	if i := strings.Index(sh.unit.text, u.text); i >= 0 && !sh.unit.vague {
		u.at, u.vague = sh.unit.span(i, i), false
	}
	sh.streams.in = unknown()
	return sh.run(u, args[min(1, len(args)):])
}

// goRun walks go run, which exits 1 whichever way the program fails.
func (sh *shell) goRun(words []word) *value {
	rest := fromOperand(words[2:], "-C", "-tags")
	if rest == nil {
		return sh.other(words)
	}
	var units []*unit
	if !strings.HasSuffix(rest[0].text, ".go") {
		units = sh.loadPackage(sh.resolve(rest[0].value).asText())
	} else if u := sh.script(rest[0], Loaded, Go); u != nil {
		units = append(units, u)
	}
	if units == nil {
		return sh.other(words)
	}
	status := sh.runProgram(units, values(rest[1:]), sh.limited)
	sh.discard(status, words[0].at, "go run exits 1 whichever code the program fails with")
	return either(slices.DeleteFunc(slices.Clone(status.each()), func(code *value) bool { return code.text == "2" })...)
}
