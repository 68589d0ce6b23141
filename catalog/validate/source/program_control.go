package source

import (
	"slices"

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
	before, prints, exits := p.counts, len(p.code.Prints), len(p.running.values)
	walk()
	done := p.since(before)
	said := slices.ContainsFunc(p.code.Prints[prints:], func(print *Print) bool { return print.Text != "{}" })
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
	p.flow.OnError, p.flow.OnMatch, p.flow.since = true, false, len(p.code.Prints)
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
