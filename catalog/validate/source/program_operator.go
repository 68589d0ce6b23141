package source

import (
	"slices"

	"github.com/rba/rba/catalog/validate/source/internal/tree"
)

func (p *program) binary(n *tree.Node) *value {
	left := p.eval(n.Kids[0])
	if n.Text == "&&" || n.Text == "||" {
		return p.shortCircuit(n, left)
	}
	right, at := p.eval(n.Kids[1]), p.at(n)
	switch n.Text {
	case "==", "!=":
		equal := p.match(left, right, whole, at)
		if p.asksIfMain(left, right) {
			equal = p.isMain()
		}
		if n.Text == "!=" {
			return not(equal)
		}
		return equal
	case ">", ">=":
		return exceeds(left, right, n.Text == ">=")
	case "<", "<=":
		return not(exceeds(left, right, n.Text == "<"))
	case "in":
		return p.contains(right, left, at)
	case "+":
		if left.kind == listKind && right.kind == listKind {
			return list(slices.Concat(left.items[:min(len(left.items), maxChoices)], right.items)...)
		} else if left.kind != numberKind {
			return p.countSize(concat(left, right))
		}
	case "/":
		if p.language == Python && left.kind != numberKind && right.kind != numberKind {
			return joinPath(left, right)
		}
	case "%":
		if right.kind == listKind {
			return format(left, right.items)
		}
		return format(left, []*value{right})
	}
	return unknown(left, right)
}

func (p *program) shortCircuit(n *tree.Node, left *value) *value {
	var right *value
	walk := func() { right = p.eval(n.Kids[1]) }
	if n.Text == "&&" {
		p.decide(left, walk, nil)
	} else {
		p.decide(left, nil, walk)
	}
	switch {
	case right == nil:
		return left
	case n.Text == "||" && !left.isTest() && !right.isTest():
		return orElse(left, right)
	case n.Text == "&&" && !left.has(matched) && right.field != "":
		return right
	}
	return logical(n.Text == "&&", left, right)
}

// contains returns whether a collection has an item, or a text a part.
func (p *program) contains(in, part *value, at Span) *value {
	switch {
	case in.isArguments() && len(in.items) == 0:
		return boolean(false).with(fromHandler)
	case in.isArguments() && part.isExact():
		return p.match(part.with(fromHandler), either(in.items...), whole, at)
	case in.kind == listKind && len(in.items) > 0:
		return p.match(part, either(in.items...), whole, at)
	case in.kind == objectKind && len(in.members) > 0 && !in.open:
		keys := make([]*value, len(in.members))
		for i, m := range in.members {
			keys[i] = text(m.key)
		}
		return p.match(part, either(keys...), whole, at)
	case in.kind == objectKind && len(in.members) > 0, in.kind == listKind:
		return p.match(part, unknown(), whole, at)
	case in.isEventObject():
		if member := p.field(in, part.asText(), at); member.isAbsent() {
			return knownResult(false, member)
		}
		return unknown()
	case in.kind == libraryKind && isEnviron(in.text) && part.isExact():
		return not(not(p.getenv(part.text, at)))
	}
	return p.match(in, part, anywhere, at)
}

func (v *value) isEventObject() bool {
	return !v.has(transformed) && (v.field == "." || v.field == ".tool_input" || v.field == ".tool_response")
}

// isTest holds for a value that answers a question, as opposed to holding data.
func (v *value) isTest() bool { return v.has(matched) || v.kind == booleanKind || v.probe != nil }
