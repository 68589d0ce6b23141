package shell

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/powershell"
)

// branch returns a session whose changes stay its own until they are merged.
func (p *session) branch() *session {
	child := *p
	child.scope, child.names = p.scope.subshell(), &names{parent: p.names}
	return &child
}

// ifStatement reads every branch. Within a loop over files, each gets only those that its condition lets in.
func (p *session) ifStatement(branches []powershell.Branch) value {
	defer p.inBranch()()
	var outputs []value
	var staying []*session
	known, after := p.known, p.known
	rest := p.branch()
	for i, b := range branches {
		if p.err != nil {
			break
		}
		taken := rest
		var test outcome
		if b.Condition != nil {
			test = p.condition(b.Condition)
			taken = rest.branch()
			for name, current := range rest.currentFiles() {
				holds := rest.fileTest(b.Condition, name)
				taken.names.store(name, rest.narrowed(current, holds))
				rest.names.store(name, rest.narrowed(current, holds.not()))
			}
			p.known = test.succeeded
		}
		body := p.branch()
		body.names.parent = taken.names
		outputs = append(outputs, body.group(b.Body))
		if !p.last.leaves {
			staying = append(staying, body)
		} else if i == 0 {
			after = test.failed
		}
		p.known = test.failed
	}
	hasElse := branches[len(branches)-1].Condition == nil
	leaves := hasElse && len(staying) == 0
	if len(staying) == 0 { // as after if (...) { continue }
		p.mergeNames([]*names{rest.names})
	} else {
		p.mergeBranches(staying, hasElse)
	}
	p.known, p.last = known, unknownOutcome(after)
	p.last.leaves = leaves
	return p.anyOf(outputs)
}

func (p *session) mergeBranches(branches []*session, coverAll bool) {
	var scopes []*scope
	var layers []*names
	if !coverAll {
		layers = append(layers, &names{parent: p.names})
	}
	for _, b := range branches {
		b.names.parent = p.names
		scopes, layers = append(scopes, b.scope), append(layers, b.names)
	}
	p.merge(p.scope, scopes)
	p.mergeNames(layers)
}

// mergeNames gives each variable that a branch sets any of the values that it has at their ends.
func (p *session) mergeNames(layers []*names) {
	merged := map[string]value{}
	for _, layer := range layers {
		for name := range layer.variables {
			if _, done := merged[name]; done || !p.spend(wordCost*len(layers)) {
				continue
			}
			var values []value
			for _, other := range layers {
				v, _ := other.lookup(name)
				values = append(values, v)
			}
			merged[name] = p.anyOf(values)
		}
		for name, body := range layer.functions {
			p.names.define(name, body)
		}
	}
	for name, v := range merged {
		p.names.store(name, v)
	}
}

// anyOf returns a value that has the items of all of them, each once.
func (p *session) anyOf(values []value) value {
	var whole value
	seen := map[string]bool{}
	for _, v := range values {
		if v.shape == list {
			whole.shape = list
		}
		p.spendOn(v)
		for _, each := range v.items {
			if !seen[each.text] && p.err == nil {
				seen[each.text], whole.items = true, append(whole.items, each)
			}
		}
	}
	if whole.shape != list && len(whole.items) > 1 {
		whole.shape = choice
	}
	return whole
}

// currentFiles returns the variables of the loops that are going through listed files.
func (p *session) currentFiles() map[string]item {
	current := map[string]item{}
	for _, name := range p.loopVariables {
		if v, _ := p.names.lookup(name); len(v.items) == 1 && v.items[0].search != nil {
			current[name] = v.items[0]
		}
	}
	return current
}

// condition reads an expression for the exit statuses that it asks about. A variable that it looks
// at has been checked, and is no longer taken to be empty.
func (p *session) condition(n powershell.Node) outcome {
	strict := p.scope.strict
	p.scope.strict = true
	defer func() { p.scope.strict = strict }()
	switch n := unwrapped(n).(type) {
	case *powershell.Unary:
		if isNegation(n) {
			return p.condition(n.Operand).negated()
		}
	case *powershell.Operation:
		if n.Operators[0] == "-and" || n.Operators[0] == "-or" {
			return p.logicalCondition(n)
		}
		if succeeded, ok := comparesExitCode(n); ok && p.latest != nil {
			return outcomeIf(succeeded, outcomeOf(p.latest, p.known))
		}
	}
	if v := p.evaluate(n); len(v.items) == 1 && v.items[0].test != nil {
		return outcomeOf(v.items[0].test, p.known)
	}
	return unknownOutcome(p.known)
}

func (p *session) logicalCondition(n *powershell.Operation) outcome {
	known := p.known
	whole := p.condition(n.Operands[0])
	for i, operator := range n.Operators {
		if operator == "-and" {
			p.known = whole.succeeded
			whole = whole.and(p.condition(n.Operands[i+1]))
		} else {
			p.known = whole.failed
			whole = whole.or(p.condition(n.Operands[i+1]))
		}
	}
	p.known = known
	return whole
}

func outcomeIf(succeeded bool, o outcome) outcome {
	if succeeded {
		return o
	}
	return o.negated()
}

// comparesExitCode reads $LASTEXITCODE -eq 0 and -ne 0.
func comparesExitCode(n *powershell.Operation) (succeeded, ok bool) {
	left, isVariable := n.Operands[0].(*powershell.Variable)
	right, isText := n.Operands[1].(*powershell.Text)
	if !isVariable || !isText || !strings.EqualFold(left.Name, "LASTEXITCODE") || right.Value != "0" {
		return false, false
	}
	return n.Operators[0] == "-eq", slices.Contains([]string{"-eq", "-ne", "-gt"}, n.Operators[0])
}

func isNegation(n *powershell.Unary) bool { return n.Operator == "-not" || n.Operator == "!" }

// unwrapped returns what is in brackets.
func unwrapped(n powershell.Node) powershell.Node {
	for {
		group, ok := n.(*powershell.Group)
		if !ok || len(group.Statements) != 1 {
			return n
		}
		n = group.Statements[0]
	}
}
