package source

import (
	"slices"
	"strings"

	"github.com/rba/rba/catalog/validate/source/internal/tree"
)

// A call is one of something outside the hook's own code.
type call struct {
	// name is qualified for a function, and bare for a method.
	name string
	node *tree.Node
	at   Span
	args []*value
	// keywords is an object of Python's keyword arguments.
	keywords *value
}

// arg returns an argument, counted from 0, which is null if it is left out.
func (c call) arg(i int) *value {
	if i >= len(c.args) {
		return &value{kind: nullKind}
	}
	return c.args[i]
}

// option returns a keyword argument, or the same member of an object among the arguments, or nil.
func (c call) option(name string) *value {
	for _, holder := range append([]*value{c.keywords}, c.args...) {
		if v := holder.get(name); v != nil {
			return v
		}
	}
	return nil
}

func (c call) all() []*value { return append(slices.Clone(c.args), c.keywords) }

func (c call) mark() Mark { return Mark{c.at, c.name} }

func (p *program) call(n *tree.Node) *value {
	c := call{node: n, at: p.at(n), keywords: &value{kind: objectKind}}
	var self, callee *value
	if target := n.Kids[0]; target.Kind == tree.Member {
		self, c.name = p.eval(target.Kids[0]), target.Text
		callee = p.ownMethod(self, c.name)
	} else {
		callee = p.eval(target)
	}
	before := p.counts
	for _, arg := range n.Kids[1:] {
		if arg.Kind == tree.Pair {
			c.keywords.set(arg.Text, p.eval(arg), p.at(arg))
		} else {
			c.args = append(c.args, p.evalAll([]*tree.Node{arg})...)
		}
	}
	switch {
	case p.flow.ended != notEnded:
		return unknown()
	case callee == nil && c.name == "catch":
		p.catchWith(c.arg(0), c, p.lastCall)
		return self
	case callee == nil:
		return p.method(self, c)
	case callee.kind == libraryKind:
		c.name = callee.text
		return p.libraryCall(c, callee)
	}
	if self != nil && self.module != nil {
		self = nil
	}
	result := p.invoke(callee, self, c.args, c.keywords.members...)
	if p.lastCall = p.since(before); result == nil {
		p.code.Partial = p.code.Partial || origins(c.args)&ofEvent != 0
		return p.unknownCall(c)
	}
	return result
}

// ownMethod returns the function that a method stands for, or nil for one of a built-in type.
func (p *program) ownMethod(self *value, name string) *value {
	switch method := p.scope.find("." + name); {
	case self.module != nil:
		return p.export(self, name)
	case self.kind == libraryKind && name != "then" && name != "catch":
		return library(self.text + "." + name).with(self.origin)
	case method != nil:
		return method.value
	case self.get(name) != nil && self.get(name).kind >= functionKind:
		return self.get(name)
	}
	return nil
}

func (p *program) unknownCall(c call) *value {
	p.callBack(c.args, unknown(c.all()...))
	if slices.ContainsFunc(c.args, func(v *value) bool { return v.field == "." }) {
		p.code.Delegates = true
	}
	if mayReport(c) {
		p.mayPrint(p.streams.err, unknown(), c.at)
	}
	result := unknown(c.all()...)
	result.origin |= origins(c.args) & (rawEvent | downloaded)
	return result
}

// mayReport holds for a call of what may be a library's printer or logger, which can write to stderr.
func mayReport(c call) bool {
	_, name := splitName(strings.ToLower(c.name))
	return c.name != "Error" && slices.Contains([]string{"print", "cprint", "echo", "secho", "error", "warn", "warning", "critical", "partial()"}, name)
}

// catchWith walks a function that handles the errors of some stretch of code.
func (p *program) catchWith(handler *value, c call, covered counts) {
	p.fork(func() {}, func() {
		p.flow.OnError, p.flow.OnMatch = true, false
		if handler.kind == functionKind && p.isSilent(func() { p.invoke(handler, nil, []*value{unknown()}) }) {
			at := Mark{p.at(c.node.Kids[len(c.node.Kids)-1]), "this handler"}
			p.code.Swallows = append(p.code.Swallows, Swallow{Mark: at, Broad: true, Input: covered.input > 0, work: covered.work})
		}
	})
}

// method walks a method of a string, collection, pattern, path or file.
func (p *program) method(self *value, c call) *value {
	switch c.name {
	case "get", "Get":
		if self.text == "Client" {
			break
		} else if key := c.arg(0); key.exact() && key.kind == textKind {
			return orElse(p.member(self, key.text, c.at), c.arg(1))
		}
		return derived(self)
	case "strip", "lstrip", "rstrip", "lower", "casefold", "decode", "encode", "resolve", "absolute", "as_posix",
		"trim", "trimStart", "trimEnd", "toLowerCase", "toString", "finally", "String", "copy":
		return self
	case "then":
		if c.arg(0).kind == libraryKind {
			return p.libraryCall(call{name: c.arg(0).text, node: c.node, at: c.at, args: []*value{self}, keywords: c.keywords}, c.arg(0))
		}
		return either(p.invoke(c.arg(0), nil, []*value{self}))
	case "includes", "has":
		return p.contains(self, c.arg(0), c.at)
	case "startswith", "startsWith":
		return p.match(self, p.anyOf(c.arg(0)), prefix, c.at)
	case "endswith", "endsWith", "indexOf", "find", "count":
		if c.arg(0).kind != functionKind {
			return p.match(self, p.anyOf(c.arg(0)), anywhere, c.at)
		}
	case "test", "exec", "search", "match", "fullmatch", "findall", "MatchString", "FindString", "FindStringSubmatch":
		if self.first().kind == regexKind || c.name == "test" || p.language != JavaScript {
			return p.match(c.arg(0), self, p.regexStyle(c.name), c.at)
		}
		return p.match(self, c.arg(0), regex, c.at)
	case "replace", "replaceAll":
		if strings.ContainsAny(c.arg(0).text, `'"^`) {
			return unknown(self) // an attempt at quoting, which is not ours to judge
		}
		return derived(self, c.arg(1))
	case "format":
		return format(self.mapText(func(text string) string { return strings.ReplaceAll(text, "{}", "%s") }), c.args).with(origins(c.all()) &^ given)
	case "join":
		if p.language == Python {
			return joined(c.arg(0), self)
		}
		return joined(self, c.arg(0))
	case "push", "append", "extend", "add":
		for _, collection := range self.each() {
			if collection.kind == listKind && len(collection.items) < maxChoices {
				collection.items = append(slices.Clip(collection.items), c.arg(0))
				collection.origin |= p.stamp(text("item"), Span{}).origin | c.arg(0).origin&^given
			}
		}
		return unknown()
	case "update":
		if self.kind == objectKind {
			self.merge(c.arg(0))
			self.merge(c.keywords)
		}
	case "setdefault":
		if self.kind == objectKind && self.get(c.arg(0).text) == nil {
			self.set(c.arg(0).asText(), c.arg(1), c.at)
		}
		return p.member(self, c.arg(0).asText(), c.at)
	}
	if result := p.effectMethod(self, c); result != nil {
		return result
	}
	if slices.ContainsFunc(c.args, func(v *value) bool { return v.kind == functionKind }) {
		return p.callBack(c.args, p.element(self)).with(self.origin & ofEvent)
	}
	if self.kind == objectKind || self.kind == fileKind {
		return unknown(append(c.all(), self)...)
	}
	return derived(self, p.unknownCall(c))
}

func (p *program) regexStyle(method string) style {
	if p.language == Python && (method == "match" || method == "fullmatch") {
		return regexAtStart
	}
	return regex
}

// anyOf takes a tuple of patterns for any one of them.
func (p *program) anyOf(v *value) *value {
	if v.kind == listKind {
		return p.element(v)
	}
	return v
}

// joined returns the text of a collection, whose items may have been added on only some paths.
func joined(collection, separator *value) *value {
	if collection.kind != listKind || len(collection.items) == 0 {
		return derived(collection)
	}
	return concat(joinWith(separator.asText(), collection.items), unknown(collection))
}
