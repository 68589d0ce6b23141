package source

import (
	"cmp"
	"strings"

	"github.com/rba/rba/catalog/validate/source/internal/tree"
)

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
	takesTwo := p.language == Go && target.Kind == tree.List && len(target.Kids) == 2
	if takesTwo && v.kind != listKind && v.choices == nil {
		v = list(v, errorOf(v))
	}
	p.bind(target, v, n.Text == ":=" || p.language == Python)
	return v
}

// errorOf returns the error that a function of Go's returns beside a result.
func errorOf(result *value) *value {
	if result.probe != nil {
		return not(result)
	}
	return unknown(result).with(ofError)
}

// bind gives a value to a name, a member, or the parts of a pattern.
func (p *program) bind(target *tree.Node, v *value, declare bool) {
	switch target.Kind {
	case tree.Name:
		p.define(target.Text, v, declare)
	case tree.Assign: // a default
		p.bind(target.Kids[0], orElse(v, p.eval(target.Kids[1])), declare)
	case tree.Spread:
		p.bind(target.Kids[0], madeFrom(v), declare)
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
		case choice.isArguments():
			items = append(items, p.nthArgument(choice, number(i), at))
		case i < len(choice.items):
			items = append(items, choice.items[i])
		default:
			items = append(items, madeFrom(choice))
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
	p.setSpecialMember(of, name, v, p.at(target))
	p.counts.changes++
	p.counts.deeds++
	for _, object := range of.each() {
		if object.kind != objectKind {
			continue
		}
		isOptional := p.flow.branch != object.branch
		to := p.withSnapshot(v, Span{}, cmp.Or(object.branch, p.flow.branch))
		old := object.get(p.key(name))
		mayStay := old != nil && (isOptional || !old.isEmpty())
		if mayStay && v.kind != functionKind {
			to = either(old, to)
		}
		object.set(member{key: p.key(name), value: to, at: p.at(target), optional: isOptional})
	}
}

// setSpecialMember walks an assignment that changes the process, its environment or the event.
func (p *program) setSpecialMember(of *value, name string, v *value, at Span) {
	switch {
	case of.text == "process" && name == "exitCode":
		p.assign(&p.exitCode, p.withSnapshot(v, at, p.flow.branch))
	case of.text == "sys" && name == "stdout", of.text == "console" && name == "log":
		if p.sinkOf(v) != p.streams.out { // a wrapper that only sets the encoding changes nothing
			p.streams.out, p.code.Unseen = &sink{}, true
		}
	case of.text == "sys" && name == "excepthook":
		p.handlesUncaught = true
	case of.text == "globalThis", of.text == "global":
		p.define(name, v, false)
	case of.kind == libraryKind && isEnviron(of.text):
		p.export(name, v)
	case of.field != "" && strings.Contains(name, hole):
		p.reshapesEvent = true
	case of.field != "":
		p.addedFields[strings.TrimPrefix(of.field[1:]+"."+name, ".")] = true
	case p.language == Go && name == "Env":
		for _, variable := range v.items {
			key, _, _ := strings.Cut(variable.text, "=")
			p.everExported[key] = true
		}
	}
}

// mergeInto copies the members of some objects into another, which may be the event or the environment.
func (p *program) mergeInto(target *value, others ...*value) {
	for _, other := range others {
		switch {
		case target.kind == objectKind:
			target.merge(other)
		case target.field != "":
			p.reshapesEvent = true
		case target.kind == libraryKind && isEnviron(target.text):
			p.hidesVariables = p.hidesVariables || other.kind != objectKind || other.open
			for _, variable := range other.members {
				p.export(variable.key, variable.value)
			}
		}
	}
}

// deleteMember walks delete and del, after which the members that they may have named are optional.
func (p *program) deleteMember(target *tree.Node) {
	if target.Kind != tree.Member && target.Kind != tree.Index {
		return
	}
	object, key := p.eval(target.Kids[0]), text(target.Text)
	if target.Kind == tree.Index {
		key = p.eval(target.Kids[1])
	}
	for i, m := range object.members {
		if !key.isExact() || key.text == m.key {
			object.members[i].optional = true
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
			class.set(member{key: name, value: p.lookup(name), at: p.at(statement)})
		}
	}
	clear(p.scope.variables) // a method does not see its siblings by their bare names
	p.scope = outer
	return class
}
