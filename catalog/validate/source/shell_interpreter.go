package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
)

// interpret walks the code that an interpreter is given: as a file, as an argument or on stdin.
func (sh *shell) interpret(language Language, in invocation) *value {
	if language == JavaScript && in.Operand(0) == "run" {
		in = invocationOf(slices.Concat(in.words[:1], in.after(in.operands()[0])))
	}
	args := in.operands()
	switch {
	case in.Has("--check"), language.IsShell() && in.Has("-n"), language == JavaScript && in.Has("-c"):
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
	case language == JavaScript && args[0].isExact() && !strings.ContainsAny(args[0].text, "./"):
		// This is a subcommand of bun or deno.
	default:
		if isChosen := in.words[0].choices != nil; isChosen {
			language = cmp.Or(LanguageOfFile(args[0].text), language) // code that picks an interpreter picks the fitting one
		}
		if u := sh.script(sh.withExtension(args[0], language), Loaded, language); u != nil {
			sh.startsWithErrexit = language.IsShell() && in.Has("-e")
			return sh.run(u, in.name, args[1:])
		}
		if sh.isDownload(sh.resolve(args[0].firstKnown()).text) {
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
	if code.firstKnown().text == hole {
		sh.record(ran)
		return externalResult(code)
	}
	u := &unit{language: language, text: code.firstKnown().text, at: in.words[0].at, lacksOffsets: true}
	if i := strings.Index(sh.unit.text, u.text); i >= 0 && !sh.unit.lacksOffsets {
		u.at, u.lacksOffsets = sh.unit.span(i, i), false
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
