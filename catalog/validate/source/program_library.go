package source

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
)

func isEnviron(name string) bool {
	name = strings.TrimSuffix(name, ".copy()")
	return name == "os.environ" || name == "process.env" || name == "Bun.env" || name == "Deno.env"
}

func isStdin(name string) bool {
	return strings.Contains(name, ".stdin") || name == "os.Stdin"
}

func (p *program) libraryMember(of *value, name string, at Span) *value {
	switch {
	case isEnviron(of.text):
		return p.getenv(name, at)
	case strings.HasPrefix(of.text, "argparse.") && slices.Contains(p.switches, name):
		return p.hasSwitch(name)
	case of.text == "sdk" && sdk.EventName(name).Known():
		return text(name)
	}
	switch qualified := of.text + "." + name; qualified {
	case "sys.argv", "process.argv", "Bun.argv", "os.Args":
		return p.argumentList()
	case "sys.platform", "process.platform", "os.name", "runtime.GOOS":
		return unknown().with(ofPlatform)
	case "sys.executable":
		return text("python3")
	case "process.execPath":
		return text(p.interpreter)
	case "process.stdin.isTTY":
		return boolean(false).with(fromHandler)
	case "import.meta.url", "import.meta.filename":
		return p.ownPath()
	case "import.meta.main":
		return p.isMain()
	case "import.meta.dirname", "import.meta.dir":
		return p.ownPath().mapText(parentOf)
	case "fs.promises":
		return of
	default:
		return library(qualified).with(of.origin)
	}
}

// libraryCall walks a function of the language or its libraries.
func (p *program) libraryCall(c call, callee *value) *value {
	for _, walk := range []func(call) *value{
		p.inputCall, p.textCall, p.pathCall, p.fileCall, p.outputCall,
		p.processCall, p.networkCall, p.timerCall, p.sdkCall,
	} {
		if result := walk(c); result != nil {
			return result
		}
	}
	switch c.name {
	case "sys.path.insert", "sys.path.append":
		for _, folder := range c.args[max(0, len(c.args)-1):] {
			for _, choice := range folder.each() {
				p.searchPath = appendNew(p.searchPath, choice.asText())
			}
		}
		return unknown()
	case "platform.system", "os.platform":
		return unknown().with(ofPlatform)
	case "shutil.which", "exec.LookPath":
		return p.lookForProgram(c)
	case "require", "import", "importlib.import_module":
		return p.importModule(c.arg(0).firstKnown().asText(), c.at)
	case "Promise":
		var results []*value
		resolve := native(func(args []*value) { results = append(results, args...) })
		reject := native(func([]*value) { p.counts.throws++ })
		p.invoke(c.arg(0), nil, []*value{resolve, reject})
		return either(results...)
	case "process.on", "process.once":
		p.handlesUncaught = p.handlesUncaught || c.arg(0).text == "uncaughtException"
	case "argparse.ArgumentParser().add_argument":
		p.declareArgument(c)
	case "util.promisify", "asyncio.run":
		return c.arg(0)
	case "module.createRequire":
		return library("require")
	}
	if callee.has(ofPackage) {
		p.record(ran)
		p.reshapesEvent = p.reshapesEvent || origins(c.args)&rawEvent != 0
	}
	result := p.unknownCall(c)
	result.origin |= callee.origin
	// What it returns is known by the call, as in requests.Session(), so that its methods can be told.
	if isShortChain := strings.Count(c.name, "()") < 2; isShortChain && !result.has(rawEvent|downloaded) {
		result.kind, result.text = libraryKind, c.name+"()"
	}
	return result
}

// lookForProgram returns the path of a program, which also says whether it is installed.
func (p *program) lookForProgram(c call) *value {
	found := either(c.arg(0), null()).clone()
	found.test = p.probe(Mark{c.at, c.arg(0).text}).test
	if p.language == Go {
		found.choices = nil // its absence comes as an error, and not as a null
	}
	return found
}

func native(call func(args []*value)) *value {
	return &value{kind: functionKind, function: &function{native: call}}
}
