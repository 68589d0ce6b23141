package source

import (
	"path"
	"slices"
	"strings"
)

// script notes a file that the shell names, and returns it as code if it can be read.
// With no language, that is the one of its #! line, or else of its extension.
func (sh *shell) script(file word, use Use, language Language) *unit {
	if use != Named {
		sh.use(file.onlyAbsence())
	}
	marked := cleanPath(sh.resolve(file.firstKnown()).asText())
	bare := use == Executed && !strings.Contains(file.firstKnown().text, "/")
	if bare {
		marked = file.firstKnown().asText()
	}
	copied := sh.ownCopy(marked)
	isTemplate := strings.Contains(marked, "{{")
	isUnknown := strings.Contains(marked, hole) && copied == ""
	if file.absent != nil || isTemplate || isUnknown {
		return nil
	}
	p := Path{Span: file.at, Text: spell(marked), Use: use, Language: language, Bare: bare}
	mayBePassedOver := !file.at.InHandler() && (sh.conditionDepth > 0 || sh.flow.Conditional)
	p.Optional = file.choices != nil || mayBePassedOver
	p.Tried = sh.conditionDepth > 0 && sh.streams.err.discards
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
	if !strings.HasPrefix(script, "#!") {
		return ""
	}
	line, _, _ := strings.Cut(script, "\n")
	return line
}

// execute walks a file that is run directly.
func (sh *shell) execute(in invocation) *value {
	if u := sh.script(in.words[0], Executed, ""); u != nil {
		line := shebang(u.text)
		if interpreterOf(line) == "python" && !sh.hasOwnPrograms {
			sh.notOnMacOS(Mark{u.span(0, len(line)), "python"})
		}
		return sh.run(u, interpreterOf(line), in.words[1:])
	}
	if units := sh.sourceOf(sh.resolve(in.words[0].firstKnown()).asText()); units != nil {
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
	sh.silenced = ""
	if isOwnScript := sh.unit.at.InHandler() && u.path != ""; isOwnScript && sh.streams.err.discards {
		sh.silenced = path.Base(u.path)
	}
	if u.language.IsShell() {
		return sh.runShell(u, sh, asArguments(args))
	}
	return sh.runProgram([]*unit{u}, interpreter, asArguments(args), sh.limited)
}

// asArguments returns the values that a process finds as its arguments.
func asArguments(args []word) []*value { return fixedIfExact(values(args)) }

// fixedIfExact marks, in place, those of some arguments that are the same on every run.
func fixedIfExact(args []*value) []*value {
	for i, arg := range args {
		if arg.isExact() {
			args[i] = arg.with(fromHandler)
		}
	}
	return args
}

// notePaths notes the handler's own arguments that are paths.
func (sh *shell) notePaths(args []word) {
	for _, arg := range args {
		if arg.at.InHandler() && (strings.HasPrefix(arg.text, folderMark) || IsPersonal(arg.text)) {
			sh.script(arg, Named, "")
		}
	}
}
