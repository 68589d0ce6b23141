package source

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (sh *shell) lookup(name string, at Span) *value {
	if v := sh.variables[name]; v != nil && v.value != nil {
		return sh.valueOf(v)
	}
	position, _ := strconv.Atoi(name) // 0 for any other name
	hasOwnArguments := sh.calling != nil && !sh.gotEmptyArguments
	switch {
	case name == "0" && sh.name != "":
		return text(sh.name)
	case name == "BASH_SOURCE" && sh.unit.path != "":
		return text(sh.unit.path)
	case name == "?":
		return sh.last
	case name == "#" && hasOwnArguments:
		return number(len(sh.args))
	case name == "#":
		return sh.argumentCount(sh.args, 0, at)
	case name == "@", name == "*" && len(sh.args) > 0:
		return list(sh.args...)
	case name == "PWD" && sh.dir != "":
		return text(sh.dir)
	case name == "*":
		return sh.argument(nil, 1, Mark{at, "$*"})
	case position > len(sh.args) && hasOwnArguments:
		return text("")
	case position > 0:
		return sh.argument(sh.args, position, Mark{at, "$" + name})
	}
	return sh.getenv(name, at)
}

func (sh *shell) setVariable(name string, to *value) {
	if sh.variables[name] == nil {
		sh.variables[name] = &variable{}
	}
	sh.assign(sh.variables[name], to)
}

// declareAll walks export, local and their kin.
func (sh *shell) declareAll(c *syntax.DeclClause) {
	for _, a := range c.Args {
		if a.Name == nil && a.Value != nil && strings.HasPrefix(a.Value.Lit(), "-") {
			option := a.Value.Lit()
			sh.ignoresCase = sh.ignoresCase || strings.ContainsAny(option, "lu")
			if strings.ContainsAny(option, "Agnlu") && c.Variant.Value != "export" {
				sh.needsBash4(Mark{sh.at(a), c.Variant.Value + " " + option})
			}
		} else if a.Name == nil {
			sh.hidesVariables = true
		}
		if a.Name != nil && c.Variant.Value == "local" {
			sh.shadow(a.Name.Value)
		}
		sh.declare(a, c.Variant.Value == "export")
	}
}

// shadow gives the current function a variable of its own, in place of one that its caller has.
func (sh *shell) shadow(name string) {
	outer := sh.variables[name]
	if sh.shadowed != nil && outer != nil && sh.shadowed[name] == nil {
		sh.shadowed[name], sh.variables[name] = outer, &variable{outer.value}
	}
}

func (sh *shell) declare(a *syntax.Assign, export bool) {
	if a.Name == nil {
		return
	}
	name, v := a.Name.Value, sh.word(a.Value)
	switch {
	case a.Naked && export:
		v = sh.lookup(name, sh.at(a))
	case a.Array != nil:
		v = list()
		for _, element := range a.Array.Elems {
			v.items = append(v.items, sh.word(element.Value))
		}
	case v.kind == listKind && len(v.items) == 0:
		v = sh.argument(nil, 1, Mark{sh.at(a.Value), "$@"})
	}
	if old := sh.variables[name]; old != nil && old.value != nil && (a.Append || a.Index != nil) {
		if old.value.kind == listKind && v.kind == listKind {
			v = list(slices.Concat(old.value.items[:min(len(old.value.items), maxChoices)], v.items)...)
		} else {
			v = concat(old.value, v)
		}
	}
	sh.setVariable(name, v)
	if export {
		sh.export(name, v)
	}
}
