package source

import (
	"slices"
	"strings"

	"github.com/rba/rba/catalog/validate/source/internal/tree"
)

func (p *program) control(n *tree.Node) *value {
	switch n.Kind {
	case tree.If:
		return p.branch(n)
	case tree.Loop:
		p.bind(n.Kids[0], p.element(p.eval(n.Kids[1])), true)
		var each *value
		p.loop(func() { each = p.eval(n.Kids[2]) })
		return either(each)
	case tree.Try:
		p.try(n)
	case tree.Return:
		p.leaveBy(p.calling, left, p.stamp(p.evalOrNull(n.Kids[0]), p.at(n)))
	case tree.Jump:
		p.leaveBy(p.looping, left, nil)
	case tree.Throw:
		p.throw(p.eval(n.Kids[0]), p.at(n))
	case tree.Unknown:
		if n.Text == "global" {
			p.share(n.Kids[0])
		}
		p.evalAll(n.Kids)
	default:
		var last *value
		for _, kid := range n.Kids {
			last = p.eval(kid)
		}
		return either(last)
	}
	return unknown()
}

func (p *program) evalOrNull(n *tree.Node) *value {
	if len(n.Kids) == 0 && (n.Kind == tree.Unknown || n.Kind == tree.List && p.language == Go) {
		return p.lookup("undefined")
	}
	return p.eval(n)
}

func (p *program) branch(n *tree.Node) *value {
	var results []*value
	side := func(body *tree.Node) func() {
		return func() { results = append(results, p.stamp(p.eval(body), Span{})) }
	}
	condition, then := p.eval(n.Kids[0]), side(n.Kids[1])
	// Go has no catch, but a test of the error from reading the event is one.
	if p.language == Go && condition.has(failure) && !condition.negated {
		then = func() {
			silent := p.isSilent(side(n.Kids[1]))
			if silent && p.flow.ended != notEnded && condition.has(ofEvent) && !p.code.UsesSDK && len(p.active) == 1 {
				p.code.Swallows = append(p.code.Swallows, Swallow{Mark: Mark{p.at(n.Kids[0]), "this branch"}, Broad: true, Input: true})
			}
		}
	}
	p.decide(condition, then, side(n.Kids[2]))
	return either(results...)
}

// isSilent walks the handling of an error, and reports whether nobody would learn of it.
func (p *program) isSilent(walk func()) bool {
	before, exits := p.counts, len(p.running.values)
	walk()
	done := p.since(before)
	said := slices.ContainsFunc(p.code.Prints[len(p.code.Prints)-done.prints:], func(print *Print) bool { return print.Text != "{}" })
	failed := slices.ContainsFunc(p.running.values[exits:], func(code *value) bool { return code != nil && code.text != "0" })
	return !said && done.work == 0 && !failed && done.throws == 0
}

func (p *program) try(n *tree.Node) {
	catches := n.Kids[3:]
	var covered Swallow
	var exits []*value
	ways := []func(){func() {
		before, blocks, earlier := p.counts, len(p.blocks), len(p.running.values)
		p.flow.Conditional = false
		p.trying += len(catches)
		p.eval(n.Kids[0])
		p.trying -= len(catches)
		done := p.since(before)
		covered = Swallow{Input: done.input > 0, work: done.work, Verdict: len(p.blocks) > blocks}
		exits = p.running.values[earlier:]
		p.eval(n.Kids[1])
	}}
	for _, catch := range catches {
		ways = append(ways, func() {
			thrown := p.counts.throws
			p.catch(catch, covered)
			// In Python, sys.exit raises an exception like any other.
			if catch == catches[0] && (catch.Text == "" || catch.Text == "BaseException") && covered.Verdict && p.counts.throws == thrown {
				p.lostBy = Mark{p.at(catch), "this except also catches the SystemExit that sys.exit raises"}
				clear(exits)
			}
		})
	}
	p.fork(ways...)
	p.eval(n.Kids[2])
}

func (p *program) catch(n *tree.Node, covered Swallow) {
	p.flow.OnError, p.flow.OnMatch, p.flow.since = true, false, p.counts.prints
	p.bind(n.Kids[0], unknown(), true)
	returns := 0
	if p.calling != nil {
		returns = len(p.calling.values)
	}
	silent := p.isSilent(func() { p.eval(n.Kids[1]) })
	// A function that returns something else has told its caller.
	if p.calling != nil && slices.ContainsFunc(p.calling.values[returns:], func(v *value) bool { return v.text != "0" && v.text != "undefined" }) {
		return
	}
	if silent && n.Text != "SystemExit" && n.Text != "KeyboardInterrupt" {
		covered.Mark = Mark{p.at(n), "this handler"}
		covered.Broad = slices.Contains([]string{"", "Error", "Exception", "BaseException"}, n.Text)
		p.code.Swallows = append(p.code.Swallows, covered)
	}
}

func (p *program) throw(what *value, at Span) {
	if p.counts.throws++; p.flow.ended != notEnded {
		return
	}
	if p.trying > 0 {
		p.flow.ended = exited // each catch is walked on its own
		return
	}
	p.print(p.streams.err, what, at)
	p.exit(number(1), at)
}

// share makes Python's global and nonlocal names stand for the outer variables.
func (p *program) share(names *tree.Node) {
	for _, name := range append([]*tree.Node{names}, names.Kids...) {
		if outer := p.scope.parent.find(name.Text); outer != nil {
			p.scope.variables[name.Text] = outer
		}
	}
}

func (p *program) assignment(n *tree.Node) *value {
	target, v := n.Kids[0], p.eval(n.Kids[1])
	if n.Text == "+=" {
		if old := p.eval(target); old.kind == numberKind {
			v = unknown(old, v)
		} else {
			v = concat(old, v)
		}
	}
	if p.language == Go && target.Kind == tree.List && len(target.Kids) == 2 && v.first().kind != listKind && v.choices == nil {
		v = list(v, unknown(v).with(failure)) // a result and its error
	}
	p.bind(target, v, n.Text == ":=" || p.language == Python)
	return v
}

// bind gives a value to a name, a member, or the parts of a pattern.
func (p *program) bind(target *tree.Node, v *value, declare bool) {
	switch target.Kind {
	case tree.Name:
		p.define(target.Text, v, declare)
	case tree.Assign: // a default
		p.bind(target.Kids[0], orElse(v, p.eval(target.Kids[1])), declare)
	case tree.Spread:
		p.bind(target.Kids[0], derived(v), declare)
	case tree.List:
		for i, part := range target.Kids {
			p.bind(part, p.nth(v, i, p.at(part)), declare)
		}
	case tree.Object:
		for _, part := range target.Kids {
			if part.Kind == tree.Pair {
				p.bind(part.Kids[0], p.member(v, part.Text, p.at(part)), declare)
			}
		}
	case tree.Member:
		p.setMember(target, target.Text, v)
	case tree.Index:
		p.setMember(target, p.eval(target.Kids[1]).asText(), v)
	}
}

func (p *program) nth(of *value, i int, at Span) *value {
	var items []*value
	for _, choice := range of.each() {
		switch {
		case choice.kind == libraryKind && isArgv(choice.text):
			items = append(items, p.argv(choice.text, number(i), false, at))
		case choice.text == "argv" && choice.kind == objectKind:
			items = append(items, p.argv("", number(i), false, at))
		case i < len(choice.items):
			items = append(items, choice.items[i])
		default:
			items = append(items, derived(choice))
		}
	}
	return either(items...)
}

func (p *program) define(name string, v *value, local bool) {
	cell := p.scope.variables[name]
	if cell == nil && !local {
		cell = p.scope.find(name)
	}
	if cell == nil {
		cell = &variable{}
		p.scope.variables[name] = cell
	}
	p.assign(cell, v)
}

func (p *program) setMember(target *tree.Node, name string, v *value) {
	owner := target.Kids[0]
	of := p.eval(owner)
	if p.language == Go && of.kind != objectKind && of.field == "" && owner.Kind == tree.Member {
		of = &value{kind: objectKind} // a struct within a struct needs no making
		p.bind(owner, of, false)
	}
	switch {
	case of.text == "process" && name == "exitCode":
		p.assign(&p.exitCode, p.stamp(v, p.at(target)))
	case of.kind == libraryKind && isEnviron(of.text):
		p.exported[name] = v
	case strings.EqualFold(name, "timeout"):
		p.limited = true
	}
	for _, object := range of.each() {
		if object.kind != objectKind {
			continue
		}
		if old := object.get(p.key(name)); old != nil && !old.empty() && v.kind != functionKind {
			object.set(p.key(name), either(old, p.stamp(v, Span{})), p.at(target))
		} else {
			object.set(p.key(name), p.stamp(v, Span{}), p.at(target))
		}
	}
}

func (p *program) class(n *tree.Node) *value {
	outer := p.scope
	p.scope = newScope(outer, outer.unit)
	p.eval(n.Kids[0])
	class := &value{kind: objectKind, text: "class", open: true}
	for _, statement := range n.Kids[0].Kids {
		if statement.Kind == tree.Assign && p.scope.variables[statement.Kids[0].Text] != nil {
			name := statement.Kids[0].Text
			class.set(name, p.lookup(name), p.at(statement))
		}
	}
	clear(p.scope.variables) // a method does not see its siblings by their bare names
	p.scope = outer
	return class
}
