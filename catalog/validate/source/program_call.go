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
		return null()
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
		c.name = target.Text
		p.catching(c.name == "catch", func() { self = p.eval(target.Kids[0]) })
		callee = p.ownMethod(self, c.name)
	} else {
		callee = p.eval(target)
	}
	before := p.counts
	for _, arg := range n.Kids[1:] {
		if arg.Kind == tree.Pair {
			c.keywords.set(member{key: arg.Text, value: p.eval(arg), at: p.at(arg)})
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
	p.lastCall = p.since(before)
	if result == nil {
		p.code.Partial = p.code.Partial || origins(c.args)&ofEvent != 0
		p.code.MixesEvents = p.code.MixesEvents || callee.has(ofEventName)
		p.record(ran)
		return p.unknownCall(c)
	}
	return result
}

// ownMethod returns the function that a method stands for, or nil for one of a built-in type.
func (p *program) ownMethod(self *value, name string) *value {
	switch method := p.scope.find("." + name); {
	case self.module != nil:
		return p.moduleMember(self, name)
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
	if slices.ContainsFunc(c.args, func(v *value) bool { return v.field == "." }) && !isBuiltIn(c.name) {
		p.code.Delegates = true
	}
	p.catching(true, func() { p.callBack(c.args, unknown(c.all()...)) }) // a library may handle what it throws
	if mayReport(c) {
		p.mayPrint(p.streams.err, unknown(), c.at)
	}
	result := unknown(c.all()...)
	result.origin |= origins(c.args) & (rawEvent | downloaded | ofEventName)
	return result
}

// isBuiltIn holds for a function that only looks at its argument.
func isBuiltIn(name string) bool {
	return slices.Contains([]string{"isinstance", "type", "len", "Object.keys", "Array.isArray"}, name)
}

// mayReport holds for a call of what may be a library's printer or logger, which can write to stderr.
func mayReport(c call) bool {
	_, name := splitName(strings.ToLower(c.name))
	printers := []string{"print", "cprint", "echo", "secho", "error", "warn", "warning", "critical", "partial()"}
	return c.name != "Error" && slices.Contains(printers, name)
}

// catchWith walks a function that handles the errors of some stretch of code.
func (p *program) catchWith(handler *value, c call, covered counts) {
	p.fork(func() {}, func() {
		p.enterHandler(nil)
		if handler.kind == functionKind && p.isSilent(func() { p.invoke(handler, nil, []*value{unknown()}) }) {
			at := p.at(c.node.Kids[len(c.node.Kids)-1])
			p.code.Swallows = append(p.code.Swallows, swallowOf(at, covered))
		}
	})
}
