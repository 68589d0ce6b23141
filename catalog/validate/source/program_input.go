package source

// inputCall walks the functions that read stdin or the environment, and those that parse JSON.
func (p *program) inputCall(c call) *value {
	owner, method := splitName(c.name)
	switch {
	case isStdin(owner):
		return p.stdinMethod(method, c)
	case isEnviron(owner) && method == "get", c.name == "os.getenv", c.name == "os.Getenv", c.name == "os.LookupEnv":
		if !c.arg(0).isExact() {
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
		return boolean(false).with(fromHandler)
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
	return unknown(v).with(ofError)
}
