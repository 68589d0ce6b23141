package source

import (
	"slices"
	"strings"
)

func (p *program) outputCall(c call) *value {
	out, errors := p.streams.out, p.streams.err
	owner, method := splitName(c.name)
	switch c.name {
	case "print":
		if file := c.option("file"); file != nil {
			out = p.sinkOf(file)
		}
		p.printAll(out, c.args, c.at)
	case "console.log", "console.info", "fmt.Print", "fmt.Println":
		p.printAll(out, c.args, c.at)
	case "console.error", "console.warn", "traceback.print_exc", "log.Print", "log.Println", "println":
		p.printAll(errors, c.args, c.at)
	case "fmt.Printf":
		p.print(out, formatted(c.args), c.at)
	case "log.Printf":
		p.print(errors, formatted(c.args), c.at)
	case "fmt.Fprint", "fmt.Fprintln", "io.WriteString":
		p.printAll(p.sinkOf(c.arg(0)), c.args[min(1, len(c.args)):], c.at)
	case "fmt.Fprintf":
		p.print(p.sinkOf(c.arg(0)), formatted(c.args[min(1, len(c.args)):]), c.at)
	case "fs.writeSync", "os.write":
		p.print(p.sinkOf(c.arg(0)), c.arg(1), c.at)
	case "json.dump":
		p.print(p.sinkOf(c.arg(1)), encode(c.arg(0)), c.at)
	case "contextlib.redirect_stdout":
		p.streams.out = p.sinkOf(c.arg(0))
	case "json.NewEncoder", "bufio.NewWriter":
		return c.arg(0)
	case "log.Fatal", "log.Fatalf", "log.Fatalln":
		p.print(errors, formatted(c.args), c.at)
		p.exit(number(1), c.at)
	case "panic":
		p.counts.throws++
		p.flow.ended = exited
	case "sys.exit", "exit", "quit", "SystemExit", "os._exit", "process.exit", "Deno.exit", "os.Exit":
		p.exitsOutright = p.exitsOutright || c.name == "os._exit"
		p.exitWith(c.arg(0), c.at)
	default:
		return p.streamMethod(owner, method, c)
	}
	return unknown()
}

func (p *program) streamMethod(owner, method string, c call) *value {
	switch to := p.sinkOf(library(owner)); {
	case strings.HasPrefix(owner, "logging") || strings.HasPrefix(owner, "slog"):
		if method != "getLogger" && method != "basicConfig" {
			p.mayPrint(p.streams.err, unknown(), c.at)
			p.use(c.args...)
		}
		return nil
	case to.file:
		return nil
	case method == "Encode":
		p.print(to, encode(c.arg(0)), c.at)
	case strings.HasPrefix(strings.ToLower(method), "write"):
		p.print(to, c.arg(0), c.at)
		p.invoke(c.arg(1), nil, nil)
	}
	return unknown()
}

func (p *program) sinkOf(stream *value) *sink {
	switch name := strings.ToLower(strings.TrimSuffix(stream.text, ".buffer")); {
	case name == "1" || strings.HasSuffix(name, ".stdout") || name == "process.stdout.fd":
		return p.streams.out
	case name == "2" || strings.HasSuffix(name, ".stderr") || name == "process.stderr.fd":
		return p.streams.err
	}
	return &sink{file: true}
}

func (p *program) printAll(to *sink, args []*value, at Span) {
	if to.file && to.path == "" {
		p.record(wrote)
	}
	p.print(to, joinWith(" ", args), at)
}

func formatted(args []*value) *value {
	if len(args) == 0 {
		return text("")
	}
	return format(args[0], args[1:])
}

func encode(v *value) *value {
	var encoded []*value
	for _, choice := range v.each() {
		json := madeFrom(choice).with(quoted)
		json.field, json.encodes = choice.field, choice
		if choice.field == "." {
			json.field, json.origin = "", json.origin|rawEvent
		} else if choice.isEventObject() {
			json.origin |= transformed
		} else if choice.kind == objectKind && len(choice.members) == 0 && !choice.open {
			json.text = "{}"
		}
		encoded = append(encoded, json)
	}
	return either(encoded...)
}

func (p *program) exitWith(code *value, at Span) {
	isMessage := func(v *value) bool { return v.kind == textKind && v.text != hole && v.absent == nil }
	switch {
	case p.language == JavaScript && code.kind == nullKind:
		code = p.exitCode.value
	case p.language == Python && isMessage(code):
		p.print(p.streams.err, code, at)
		code = number(1)
	case p.language == Python && slices.ContainsFunc(code.choices, isMessage):
		p.mayPrint(p.streams.err, code, at)
	}
	p.exit(code, at)
}
