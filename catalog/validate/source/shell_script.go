package source

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
)

// script notes a file that the shell names, and returns it as code if it can be read.
// With no language, that is the one of its #! line, or else of its extension.
func (sh *shell) script(file word, use Use, language Language) *unit {
	if use != Named {
		sh.use(file.onlyAbsence())
	}
	marked := cleanPath(sh.resolve(file.first()).asText())
	bare := use == Executed && !strings.Contains(file.first().text, "/")
	if bare {
		marked = file.first().asText()
	}
	copied := sh.ownCopy(marked)
	isTemplate := strings.Contains(marked, "{{")
	if file.absent != nil || isTemplate || (strings.Contains(marked, hole) && copied == "") {
		return nil
	}
	p := Path{Span: file.at, Text: spell(marked), Use: use, Language: language, Bare: bare}
	mayBePassedOver := !file.at.InHandler() && (sh.testing > 0 || sh.flow.Conditional)
	p.Optional = file.choices != nil || mayBePassedOver
	p.Literal = strings.Contains(marked, "$")
	switch {
	case p.Literal:
		p.Text = spell(file.text)
	case copied != "":
		p.Copy, marked = true, copied
	case !isRooted(marked):
		p.Relative, marked = true, sh.fromRoot(marked)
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

func (sh *shell) languageOf(name string) Language {
	data, _ := sh.reader.ReadFile(name) // a rule reports a file that cannot be read
	if line := shebang(string(data[:min(len(data), 256)])); line != "" {
		return languageOfInterpreter(interpreterOf(line))
	}
	return LanguageOfFile(name)
}

// shebang returns the #! line of a script, or "".
func shebang(script string) string {
	line, _, _ := strings.Cut(script, "\n")
	return when(strings.HasPrefix(line, "#!"), line)
}

// execute walks a file that is run directly.
func (sh *shell) execute(in invocation) *value {
	if u := sh.script(in.words[0], Executed, ""); u != nil {
		line := shebang(u.text)
		if interpreterOf(line) == "python" && !sh.managed {
			sh.notOnMacOS(Mark{u.span(0, len(line)), "python"})
		}
		return sh.run(u, interpreterOf(line), in.words[1:])
	}
	if units := sh.sourceOf(sh.resolve(in.words[0].first()).asText()); units != nil {
		return sh.runProgram(units, "", asArguments(in.words[1:]), sh.limited)
	}
	// Whatever this is, a script that it is given is most likely what runs in the end.
	args := in.operands()
	if len(args) > 0 && LanguageOfFile(args[0].text) != "" && strings.HasPrefix(args[0].text, folderMark) {
		if u := sh.script(args[0], Loaded, ""); u != nil {
			sh.code.Unseen = true
			return either(sh.run(u, "", in.after(args[0])), unknown())
		}
	}
	return sh.runUnknown(in, ran, 0)
}

// after returns the arguments that follow one.
func (in invocation) after(arg word) []word { return in.words[slices.Index(in.words, arg)+1:] }

// sourceOf returns the Go package that an executable in a plugin was evidently built from, or nil.
func (sh *shell) sourceOf(executable string) []*unit {
	if !strings.HasPrefix(executable, pluginRoot+"/") || path.Ext(executable) != "" {
		return nil
	}
	name, dir := path.Base(executable), strings.TrimPrefix(parentOf(executable), pluginRoot)
	for _, folder := range []string{"/cmd/" + name, "/" + name, dir, "/src", "/hooks", "/scripts", ""} {
		units := sh.loadPackage(pluginRoot + folder)
		if slices.ContainsFunc(units, func(u *unit) bool { return strings.Contains(u.text, "\nfunc main()") }) {
			return units
		}
	}
	return nil
}

// run walks code in a process of its own. The interpreter is a program's name, if that is known.
func (sh *shell) run(u *unit, interpreter string, args []word) *value {
	sh.notePaths(args)
	for _, arg := range args {
		if arg.absent != nil && arg.absent.Kind == Variable {
			sh.use(arg.value)
		}
	}
	sh.silenced = when(sh.streams.err.discards && sh.unit.at.InHandler() && u.path != "", path.Base(u.path))
	if u.language.IsShell() {
		return sh.runShell(u, sh, asArguments(args))
	}
	return sh.runProgram([]*unit{u}, interpreter, asArguments(args), sh.limited)
}

// asArguments returns the values that a process finds as its arguments.
func asArguments(args []word) []*value {
	passed := values(args)
	for i, arg := range passed {
		if arg.exact() {
			passed[i] = arg.with(given)
		}
	}
	return passed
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
func (sh *shell) interpret(language Language, in invocation) *value {
	if language == JavaScript && in.Operand(0) == "run" {
		in = invocationOf(slices.Concat(in.words[:1], in.after(in.operands()[0])))
	}
	onlyParses := in.Has("--check") || (language.IsShell() && in.Has("-n")) || (language == JavaScript && in.Has("-c"))
	args := in.operands()
	switch {
	case onlyParses:
		return sh.check(in, &checker{})
	case in.Has("--version", "-V"), language == JavaScript && in.Has("-v"):
		return sh.runUnknown(in, 0, ofPlatform)
	case language == Python && in.Has("-m"):
		return sh.other(in)
	case language.IsShell() && in.Has("-c") && len(args) > 0:
		return sh.interpretText(language, in, "-c", args[0], args[min(2, len(args)):])
	case language == Python && in.Has("-c"):
		return sh.interpretText(language, in, "-c", in.valuesOf("-c")[0], args)
	case language == JavaScript && in.Has("-e", "--eval", "-p", "--print"):
		return sh.interpretText(language, in, "-e", in.valuesOf("-e", "--eval", "-p", "--print")[0], args)
	case len(args) == 0, args[0].text == "-", language.IsShell() && in.Has("-s"):
		return sh.interpretStdin(language, in, args)
	case args[0].kind == fileKind:
		sh.evaluate(args[0].value, in.mark())
	case sh.isLauncher(args):
		sh.export("CLAUDE_PLUGIN_ROOT", text(parentOf(args[0].text)))
		return sh.start(args[2:])
	case language == JavaScript && args[0].exact() && !strings.ContainsAny(args[0].text, "./"):
		// This is a subcommand of bun or deno.
	default:
		if u := sh.script(sh.withExtension(args[0], language), Loaded, language); u != nil {
			sh.startsWithErrexit = language.IsShell() && in.Has("-e")
			return sh.run(u, in.name, args[1:])
		}
		if sh.isDownload(sh.resolve(args[0].first()).text) {
			sh.evaluate(unknown().with(downloaded), in.mark())
		}
	}
	return sh.runUnknown(invocationOf(in.words[:1]), ran, 0)
}

// withExtension adds the .js that Node lets a script's name leave out.
func (sh *shell) withExtension(script word, language Language) word {
	file := sh.resolve(script.value).text
	if language == JavaScript && path.Ext(file) == "" && sh.hasFile(sh.fromRoot(file)+".js") {
		script.value = text(script.text + ".js")
	}
	return script
}

func (sh *shell) isLauncher(words []word) bool {
	if len(words) < 3 || !words[0].at.InHandler() || path.Base(words[0].text) != catalog.LauncherFile {
		return false
	}
	_, launched := catalog.ParseLaunch(sh.handler.Handler)
	return launched
}

func (sh *shell) interpretText(language Language, in invocation, flag string, code word, args []word) *value {
	if language.IsShell() || !code.has(quoted) {
		sh.evaluate(code.value, Mark{in.words[0].at, in.name + " " + flag})
	}
	return sh.run(sh.unit.embedded(code, language), in.name, args)
}

func (sh *shell) interpretStdin(language Language, in invocation, args []word) *value {
	code := sh.readStdin(in.words[0].at, true)
	sh.evaluate(code, in.mark())
	if code.first().text == hole {
		sh.note(ran)
		return outcome(code)
	}
	u := &unit{language: language, text: code.first().text, at: in.words[0].at, vague: true}
	if i := strings.Index(sh.unit.text, u.text); i >= 0 && !sh.unit.vague {
		u.at, u.vague = sh.unit.span(i, i), false
	}
	sh.streams.in = spentScript
	return sh.run(u, in.name, args[min(1, len(args)):])
}

// goRun walks go run, which exits 1 whichever way the program fails.
func (sh *shell) goRun(in invocation) *value {
	var units []*unit
	args := in.operands()[1:]
	switch {
	case len(args) == 0:
	case !strings.HasSuffix(args[0].text, ".go"):
		units = sh.loadPackage(sh.resolve(args[0].value).asText())
	default:
		if u := sh.script(args[0], Loaded, Go); u != nil {
			units = append(units, u)
		}
	}
	if units == nil {
		return sh.runUnknown(in, ran, 0)
	}
	status := sh.runProgram(units, "", asArguments(in.after(args[0])), sh.limited)
	loss := lossAt(in.words[0].at, "go run exits 1 whichever code the program fails with")
	loss.StillFails = true
	sh.discard(status, loss)
	return either(slices.DeleteFunc(slices.Clone(status.each()), isBlock)...)
}
