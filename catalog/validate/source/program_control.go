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
		return p.iterate(n)
	case tree.Try:
		p.try(n)
	case tree.Return:
		p.returnWith(p.evalOrNull(n.Kids[0]), p.at(n))
	case tree.Jump:
		p.leaveBy(p.looping, left, nil)
	case tree.Throw:
		p.throw(p.eval(n.Kids[0]), p.at(n))
	case tree.Unknown:
		if n.Text == "global" {
			p.share(n.Kids[0])
		}
		switch n.Text {
		case "typeof":
			return p.typeOf(n.Kids[0])
		case "delete":
			p.deleteMember(n.Kids[0])
		default:
			p.evalAll(n.Kids)
		}
	default:
		if n.Text == "with" {
			defer func(outer *sink) { p.streams.out = outer }(p.streams.out) // it may redirect stdout
		}
		var last *value
		for _, kid := range n.Kids {
			last = p.eval(kid)
		}
		return either(last)
	}
	return unknown()
}

// iterate walks a loop or a comprehension, and returns what any one turn gives.
func (p *program) iterate(n *tree.Node) *value {
	over := p.eval(n.Kids[1])
	isEmptyLiteral := over.kind == listKind && over.branch != nil && len(over.items) == 0
	if isEmptyLiteral && p.loops == 0 {
		return madeFrom(over)
	}
	p.bind(n.Kids[0], p.element(over), true)
	if n.Text == "go" && !p.limited {
		p.limited = true // nothing waits for a goroutine
		defer func() { p.limited = false }()
	}
	var each *value
	p.loop(func() { each = p.eval(n.Kids[2]) })
	if each == nil || each.isExact() {
		return madeFrom(either(each)) // the loop may run any number of times
	}
	return each
}

func (p *program) typeOf(operand *tree.Node) *value {
	if operand.Kind == tree.Name && p.lacksName(operand.Text) != "" {
		return text("undefined").with(fromHandler)
	}
	if v := p.eval(operand); v.isAbsent() || v.isUndefined() {
		return text("undefined").with(fromHandler)
	}
	return unknown()
}

func (p *program) evalOrNull(n *tree.Node) *value {
	isGoResults := n.Kind == tree.List && p.language == Go
	if len(n.Kids) == 0 && (n.Kind == tree.Unknown || isGoResults) {
		return undefined()
	}
	return p.eval(n)
}

func (p *program) branch(n *tree.Node) *value {
	var results []*value
	outer := p.flow.branch
	side := func(body *tree.Node) func() {
		return func() { results = append(results, p.withSnapshot(p.eval(body), Span{}, outer)) }
	}
	condition, then := p.eval(n.Kids[0]), side(n.Kids[1])
	// Go has no catch, but a test of the error from reading the event is one.
	if p.language == Go && condition.has(ofError) && !condition.negated {
		then = func() {
			silent := p.isSilent(side(n.Kids[1]))
			endsMain := p.flow.ended != notEnded && !p.code.UsesSDK && len(p.active) == 1
			if silent && endsMain && condition.has(ofEvent) {
				p.code.Swallows = append(p.code.Swallows, swallowOf(p.at(n.Kids[0]), counts{input: 1}))
			}
		}
	}
	p.decide(condition, then, side(n.Kids[2]))
	isValue := func(v *value) bool { return v.isExact() || v.kind == objectKind }
	if condition.has(ofStopFlag) && slices.ContainsFunc(results, isValue) {
		p.code.TestsStopFlag = true // it chooses an exit code or an answer
	}
	if len(results) > 1 && slices.ContainsFunc(results, (*value).isConstant) {
		p.counts.deeds++
	}
	return either(results...)
}

// isSilent walks the handling of an error, and reports whether nobody would learn of it.
func (p *program) isSilent(walk func()) bool {
	before, prints, exits := p.counts, len(p.code.Prints), len(p.running.values)
	walk()
	done := p.since(before)
	said := slices.ContainsFunc(p.code.Prints[prints:], func(print *Print) bool { return print.Text != "{}" })
	isFailure := func(code *value) bool { return code != nil && code.text != "0" }
	fails := done.throws > 0 || slices.ContainsFunc(p.running.values[exits:], isFailure)
	return !said && !fails && done.work == 0
}

// An attempt is what the body of a try did.
type attempt struct {
	counts
	// imported is a library that it imported.
	imported *Mark
	// Its exit statuses are those of the process from firstExit up to endOfExits.
	firstExit, endOfExits int
}

func (p *program) try(n *tree.Node) {
	catches := n.Kids[3:]
	var tried attempt
	ways := []func(){func() {
		before, imports, exits := p.counts, len(p.imported), len(p.running.values)
		p.flow.Conditional = false
		p.catching(len(catches) > 0, func() { p.eval(n.Kids[0]) })
		tried = attempt{counts: p.since(before), firstExit: exits, endOfExits: len(p.running.values)}
		if len(p.imported) > imports {
			tried.imported = &p.imported[imports]
		}
		p.eval(n.Kids[1])
	}}
	for _, catch := range catches {
		ways = append(ways, func() {
			thrown := p.counts.throws
			p.catch(catch, tried)
			if catch == catches[0] && p.counts.throws == thrown {
				p.catchExits(catch, p.running.values[tried.firstExit:tried.endOfExits])
			}
		})
	}
	p.fork(ways...)
	p.eval(n.Kids[2])
}

// catching walks a body, and if it is told to, takes whatever that throws to be caught.
func (p *program) catching(catches bool, body func()) {
	outer := p.caught
	p.caught = outer || catches
	body()
	p.caught = outer
}

// catchExits takes back the exits that a handler catches, since Python's sys.exit only raises an exception.
func (p *program) catchExits(catch *tree.Node, exits []*value) {
	catchesAll := catch.Text == "" || catch.Text == "BaseException"
	switch {
	case p.exitsOutright:
	case catchesAll && slices.ContainsFunc(exits, isBlock):
		p.lostBy = lossAt(p.at(catch), "this except also catches the SystemExit that sys.exit raises")
		clear(exits)
	case catch.Text == "SystemExit":
		// The handler most likely passes a refusal on, and may make one of a failure.
		for i, status := range exits {
			if !isBlock(status) {
				exits[i] = nil
			}
		}
	}
}

func isBlock(status *value) bool {
	return status != nil && slices.ContainsFunc(status.each(), func(code *value) bool { return code.text == "2" })
}

// enterHandler goes down the branch on which something was thrown. The reason is nil for any error.
func (p *program) enterHandler(reason *value) {
	if reason == nil {
		reason = unknown().with(ofError)
	}
	thrown, missing := p.sides(reason)
	if reason.probe != nil {
		thrown = missing
	}
	p.take(thrown)
}

// reasonFor returns what a catch most likely stands for: a missing library, a failed check, or nil.
func (p *program) reasonFor(catch *tree.Node, tried attempt) *value {
	namesImport := strings.Contains(catch.Text, "ImportError") || strings.Contains(catch.Text, "ModuleNotFoundError")
	onlyImports := tried.input == 0 && tried.work == 0 && tried.refusals == 0
	namesStatus := p.language == JavaScript || strings.Contains(catch.Text, "CalledProcessError")
	switch {
	case tried.imported != nil && (namesImport || onlyImports):
		return p.probe(*tried.imported)
	case tried.checks > 0 && tried.input == 0 && namesStatus:
		return unknown().with(ofChecker)
	}
	return nil
}

func (p *program) catch(n *tree.Node, tried attempt) {
	reason := p.reasonFor(n, tried)
	p.enterHandler(reason)
	thrown := unknown()
	if p.flow.Cause == Check {
		thrown.origin = checkerOutput
	}
	p.bind(n.Kids[0], thrown, true)
	returns := 0
	if p.calling != nil {
		returns = len(p.calling.values)
	}
	silent := p.isSilent(func() { p.eval(n.Kids[1]) })
	// A function that returns something else has told its caller.
	tells := func(v *value) bool { return v.text != "0" && !v.isUndefined() }
	if p.calling != nil && slices.ContainsFunc(p.calling.values[returns:], tells) {
		return
	}
	isBroad := slices.Contains([]string{"", "Error", "Exception", "BaseException"}, n.Text)
	if silent && isBroad && !p.flow.installing {
		p.code.Swallows = append(p.code.Swallows, swallowOf(p.at(n), tried.counts))
	}
}

func swallowOf(handler Span, covered counts) Swallow {
	return Swallow{
		Mark: Mark{handler, "this handler"}, Input: covered.input > 0, Verdict: covered.refusals > 0, work: covered.work,
	}
}

func (p *program) throw(what *value, at Span) {
	p.counts.throws++
	if p.flow.ended != notEnded {
		return
	}
	if p.caught || p.handlesUncaught {
		p.flow.ended = exited // each catch is walked on its own
		return
	}
	p.print(p.streams.err, what, at)
	p.exit(number(1), at)
}
