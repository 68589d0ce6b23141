package source

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
)

func isArgv(name string) bool {
	return name == "sys.argv" || name == "process.argv" || name == "Bun.argv" || name == "os.Args"
}

func isEnviron(name string) bool {
	name = strings.TrimSuffix(name, ".copy()")
	return name == "os.environ" || name == "process.env" || name == "Bun.env" || name == "Deno.env"
}

func isStdin(name string) bool {
	return strings.Contains(name, ".stdin") || name == "os.Stdin"
}

func (p *program) libraryMember(of *value, name string, at Span) *value {
	switch qualified := of.text + "." + name; {
	case isEnviron(of.text):
		return p.getenv(name, at)
	case strings.HasPrefix(of.text, "argparse.") && slices.Contains(p.switches, name):
		return p.hasSwitch(name)
	case isArgv(qualified):
		return p.argumentList()
	case qualified == "sys.platform", qualified == "process.platform", qualified == "os.name", qualified == "runtime.GOOS":
		return unknown().with(ofPlatform)
	case qualified == "sys.executable":
		return text("python3")
	case qualified == "process.execPath":
		return text(p.interpreter)
	case qualified == "process.stdin.isTTY":
		return boolean(false).with(given)
	case of.text == "sdk" && sdk.EventName(name).Known():
		return text(name)
	case qualified == "import.meta.url" || qualified == "import.meta.filename":
		return p.ownPath()
	case qualified == "import.meta.dirname" || qualified == "import.meta.dir":
		return p.ownPath().mapText(parentOf)
	case qualified == "fs.promises":
		return of
	default:
		return library(qualified).with(of.origin)
	}
}

// libraryCall walks a function of the language or its libraries.
func (p *program) libraryCall(c call, callee *value) *value {
	for _, walk := range []func(call) *value{
		p.inputCall, p.textCall, p.pathCall, p.fileCall, p.outputCall, p.processCall, p.networkCall, p.timerCall, p.sdkCall,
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
		found := either(c.arg(0), null()).clone()
		found.test, found.choices = p.probe(Mark{c.at, c.arg(0).text}).test, when(p.language != Go, found.choices)
		return found
	case "require", "import", "importlib.import_module":
		return p.importModule(c.arg(0).first().asText(), c.at)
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
		p.note(ran)
		p.reshapesEvent = p.reshapesEvent || origins(c.args)&rawEvent != 0
	}
	result := p.unknownCall(c)
	if result.origin |= callee.origin; !result.has(rawEvent|downloaded) && strings.Count(c.name, "()") < 2 {
		result.kind, result.text = libraryKind, c.name+"()"
	}
	return result
}

func native(call func(args []*value)) *value {
	return &value{kind: functionKind, function: &function{native: call}}
}

func (p *program) inputCall(c call) *value {
	owner, method := splitName(c.name)
	switch {
	case isStdin(owner):
		return p.stdinMethod(method, c)
	case isEnviron(owner) && method == "get", c.name == "os.getenv", c.name == "os.Getenv", c.name == "os.LookupEnv":
		if !c.arg(0).exact() {
			return unknown()
		}
		return orElse(p.getenv(c.arg(0).text, c.at), c.arg(1))
	case isEnviron(owner) && (method == "update" || method == "setdefault"):
		p.mergeInto(library(owner), either(c.arg(0)))
		return unknown()
	}
	switch c.name {
	case "input":
		return p.readStdin(c.at, false)
	case "json.load", "json.loads", "JSON.parse", "consumers.json", "stream/consumers.json":
		p.reshapesEvent = p.reshapesEvent || len(c.args) > 1 || c.option("object_hook") != nil
		return p.decode(p.contentOf(c.arg(0), c.at))
	case "io.ReadAll", "ioutil.ReadAll", "stream/consumers.text":
		return p.contentOf(c.arg(0), c.at)
	case "json.NewDecoder", "bufio.NewReader", "io.LimitReader", "io.TextIOWrapper", "Response":
		return c.arg(0)
	case "bufio.NewScanner", "readline.createInterface":
		if input := either(c.option("input"), c.arg(0)).each()[0]; input.kind == libraryKind && isStdin(input.text) {
			return input
		}
	case "json.Unmarshal":
		return p.decodeInto(c, 1, p.decode(c.arg(0)))
	}
	return nil
}

func splitName(qualified string) (owner, name string) {
	i := strings.LastIndexByte(qualified, '.')
	return qualified[:max(i, 0)], qualified[i+1:]
}

func (p *program) stdinMethod(method string, c call) *value {
	switch method {
	case "read", "readlines", "text":
		return p.readStdin(c.at, p.language == Python && len(c.args) == 0)
	case "readline", "Text", "Bytes", "ReadString", "ReadBytes":
		return p.readStdin(c.at, false)
	case "json":
		return p.decode(p.readStdin(c.at, false))
	case "Decode":
		return p.decodeInto(c, 0, p.decode(p.readStdin(c.at, true)))
	case "on", "once":
		switch c.arg(0).text {
		case "data", "line":
			p.invoke(c.arg(1), nil, []*value{p.readStdin(c.at, false)})
		case "end", "close":
			p.invoke(c.arg(1), nil, nil)
		default:
			p.callBack(c.args)
		}
		return library("process.stdin")
	case "isatty":
		return boolean(false).with(given)
	case "setEncoding", "resume", "stream":
		return library("process.stdin")
	}
	return unknown()
}

// contentOf returns what reading from a stream, a file or a text gives.
func (p *program) contentOf(source *value, at Span) *value {
	switch {
	case source.kind == libraryKind && isStdin(source.text):
		return p.readStdin(at, true)
	case source.kind == fileKind:
		return unknown(source).with(source.origin & downloaded)
	}
	return source
}

// decodeInto gives a value to the variable that an argument points at, and returns Go's error.
func (p *program) decodeInto(c call, arg int, v *value) *value {
	if arg+1 < len(c.node.Kids) {
		p.bind(c.node.Kids[arg+1], v, false)
	}
	return unknown(v).with(failure)
}
