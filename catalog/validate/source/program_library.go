package source

import (
	"strconv"
	"strings"
)

func isArgv(name string) bool {
	return name == "sys.argv" || name == "process.argv" || name == "Bun.argv" || name == "os.Args"
}

func isEnviron(name string) bool {
	return name == "os.environ" || name == "process.env" || name == "Bun.env" || name == "Deno.env"
}

func isStdin(name string) bool {
	return strings.Contains(name, ".stdin") || name == "os.Stdin"
}

func (p *program) libraryMember(of *value, name string, at Span) *value {
	switch qualified := of.text + "." + name; {
	case isEnviron(of.text):
		return p.getenv(name, at)
	case isArgv(of.text) && name == "length":
		return unknown()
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

// argv returns an item of the named list of arguments, or of one that starts at the first.
// A slice of it is an object with the text "argv".
func (p *program) argv(name string, index *value, isSlice bool, at Span) *value {
	n, err := strconv.Atoi(index.text)
	if name == "" {
		n++
	} else if p.language == JavaScript && p.scope.unit.path != "" {
		n-- // node comes before the script
	}
	switch {
	case err != nil || n < 0 || isSlice && n != 1 && len(p.args) > 0:
		return unknown()
	case isSlice:
		missing := argument(p.args, 1, Mark{at, "argument 1"}).missing
		return &value{kind: objectKind, text: "argv", open: true, missing: missing, members: []member{{key: "length", value: unknown()}}}
	case n == 0:
		return p.ownPath()
	}
	return argument(p.args, n, Mark{at, "argument " + strconv.Itoa(n)})
}

// libraryCall walks a function of the language or its libraries.
func (p *program) libraryCall(c call, callee *value) *value {
	for _, walk := range []func(call) *value{p.inputCall, p.textCall, p.pathCall, p.fileCall, p.outputCall, p.processCall, p.networkCall, p.sdkCall} {
		if result := walk(c); result != nil {
			return result
		}
	}
	switch c.name {
	case "require", "import", "importlib.import_module":
		return p.importModule(c.arg(0).first().asText(), c.at)
	case "Promise":
		var results []*value
		resolve := &value{kind: functionKind, function: &function{native: func(args []*value) { results = append(results, args...) }}}
		p.invoke(c.arg(0), nil, []*value{resolve, {kind: functionKind, function: &function{native: func([]*value) { p.counts.throws++ }}}})
		return either(results...)
	case "process.on":
		if c.arg(0).text == "uncaughtException" {
			p.catchWith(c.arg(1), c, counts{input: 1, work: 1})
			return unknown()
		}
	case "argparse.ArgumentParser().add_argument":
		if name := c.arg(0).text; len(p.args) == 0 && startsWithLetter(name) && c.option("default") == nil {
			p.rely(argument(nil, 1, Mark{c.at, "the argument " + spell(name)}))
		}
	case "util.promisify", "asyncio.run":
		return c.arg(0)
	case "module.createRequire":
		return library("require")
	}
	result := p.unknownCall(c)
	if result.origin |= callee.origin; !result.has(rawEvent|downloaded) && strings.Count(c.name, "()") < 2 {
		result.kind, result.text = libraryKind, c.name+"()"
	}
	return result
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
	case isArgv(owner) && method == "slice":
		return p.argv(owner, c.arg(0), true, c.at)
	}
	switch c.name {
	case "input", "fileinput.input":
		return p.readStdin(c.at, false)
	case "json.load", "json.loads", "JSON.parse", "consumers.json", "stream/consumers.json":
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
		return unknown(source)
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
