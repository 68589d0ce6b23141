package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rba/rba/sdk/secret"
)

// alwaysSet are the variables that every shell has.
var alwaysSet = []string{"$", "!", "?", "#", "-", "0", "_", "RANDOM", "SECONDS", "PPID", "UID", "EUID", "BASHPID",
	"BASH_SOURCE", "HOSTNAME", "USER", "LOGNAME", "SHELL", "PATH"}

// values returns what a variable holds, or a gap when the line has not set it.
func (r *reader) values(name string, s *scope) []field {
	if position, err := strconv.Atoi(name); err == nil && position > 0 {
		if args, set := s.lookup("@"); set {
			return args.values[min(position-1, len(args.values)):min(position, len(args.values))]
		}
	}
	if name == "*" {
		name = "@"
	}
	if s.strict || slices.Contains(alwaysSet, name) {
		r.vouchFor(s, name)
	}
	if v, set := s.lookup(name); set {
		return v.values
	}
	return []field{{text: r.mark("$"+name, Gap{Unset: true, Inherited: true, Variable: name})}}
}

// parameter expands $name and ${name...}. Only a whole array gives other than one value.
func (x *expansion) parameter(p *syntax.ParamExp) []field {
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Flags != nil || len(p.Modifiers) > 0 {
		if nested := p.NestedParam; nested != nil {
			x.expandOne(&syntax.Word{Parts: []syntax.WordPart{nested}}, x.scope, x.frame)
		}
		return []field{x.unexpanded(p)}
	}
	name := p.Param.Value
	values := x.values(name, x.scope)
	x.spend(len(values))
	subscript := "0"
	if index, ok := p.Index.(*syntax.Word); ok {
		subscript = x.expandOne(index, x.scope, x.frame).text
	}
	if name == "@" || subscript == "@" {
		if len(values) == 0 && p.Exp != nil {
			return []field{x.operate(name, field{}, p.Exp)}
		}
		return values
	}
	var value field
	if index, err := strconv.Atoi(subscript); name == "*" || subscript == "*" {
		value = joinFields(values)
	} else if err != nil || index < 0 {
		value.text = x.unknown("${" + name + "[…]}")
	} else if index < len(values) {
		value = values[index]
	}
	switch {
	case p.Exp != nil:
		value = x.operate(name, value, p.Exp)
	case p.Repl != nil:
		value = x.replace(name, value, p.Repl)
	}
	return []field{value}
}

// unexpanded returns a gap for a form such as ${name:0:8} or ${!name}, which leads to the value that it shows.
func (x *expansion) unexpanded(p *syntax.ParamExp) field {
	if p.Param == nil || p.Length || p.Names != 0 {
		return field{text: x.unknown("${…}")}
	}
	value := joinFields(x.values(p.Param.Value, x.scope))
	if p.Excl && !hasMark(value.text) {
		value = joinFields(x.values(value.text, x.scope))
	}
	if p.Excl && p.Exp != nil && (p.Exp.Op == syntax.AlternateUnset || p.Exp.Op == syntax.AlternateUnsetOrNull) {
		return field{text: x.unknown("${…}")}
	}
	return x.altered("${…}", value, true)
}

func (x *expansion) operate(name string, value field, operation *syntax.Expansion) field {
	operand := x.expandOne(operation.Word, x.scope, x.frame)
	word := x.word(value)
	isOneGap := len(word.Gaps) == 1 && word.Gaps[0].End-word.Gaps[0].Start == len(word.Text)
	empty := value.text == "" || (isOneGap && word.Gaps[0].Unset)
	switch operation.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		// A path is taken to get its default, but ${API_KEY:-unset} prints the key.
		if empty && operand.text != "" && (value.text == "" || !secret.IsVariableName(name)) {
			return operand
		}
		return value
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if empty {
			value = operand
			x.set(x.scope, name, false, value)
		}
		return value
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		if empty {
			x.vouchFor(x.scope, name)
			value.text = x.mark("$"+name, Gap{Inherited: true, Variable: name})
		}
		return value
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		if empty {
			return field{}
		}
		return operand
	}
	cutsEnd := operation.Op == syntax.RemLargeSuffix || operation.Op == syntax.RemSmallSuffix
	keepsOnlyName := cutsEnd && operand.text == "=*"
	if empty && len(word.Gaps) == 1 {
		word.Gaps[0].Cut = true
		return field{text: x.marked(word)}
	} else if empty {
		return value
	}
	if trimmed, ok := trim(value, operand.text, operation.Op); ok {
		return field{trimmed, value.glob}
	}
	return x.altered("${"+name+"…}", value, !keepsOnlyName)
}

// altered returns a gap for a value that cannot be worked out, which still leads to that value's source.
func (x *expansion) altered(label string, value field, showsPart bool) field {
	gap := Gap{Altered: true, Cut: showsPart}
	if gaps := x.word(value).Gaps; len(gaps) > 0 {
		gap.From, gap.Variable = gaps[0].From, gaps[0].Variable
	}
	return field{text: x.mark(label, gap)}
}

// trim does ${x%suffix} and ${x#prefix} for plain text, and for patterns such as .* and */ on known text.
func trim(value field, pattern string, op syntax.ParExpOperator) (string, bool) {
	var plain string
	text := value.text
	cutsSuffix := op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix
	switch {
	case cutsSuffix:
		plain = strings.TrimSuffix(pattern, "*")
	case op == syntax.RemSmallPrefix || op == syntax.RemLargePrefix:
		plain = strings.TrimPrefix(pattern, "*")
	default:
		return "", false
	}
	if isGlob(plain) || hasMark(plain) {
		return "", false
	}
	if plain == pattern {
		trimmed, found := strings.CutPrefix(text, plain)
		if cutsSuffix {
			trimmed, found = strings.CutSuffix(text, plain)
		}
		return trimmed, found || !hasMark(text)
	}
	at := strings.Index(text, plain)
	if op == syntax.RemSmallSuffix || op == syntax.RemLargePrefix {
		at = strings.LastIndex(text, plain)
	}
	switch {
	case hasMark(text):
		return "", false
	case at < 0:
		return text, !value.glob // the names that a glob stands for may still hold it
	case cutsSuffix:
		return text[:at], true
	}
	return text[at+len(plain):], true
}

func (x *expansion) replace(name string, value field, replace *syntax.Replace) field {
	old, with := x.expandOne(replace.Orig, x.scope, x.frame).text, x.expandOne(replace.With, x.scope, x.frame).text
	plain := old != "" && !isGlob(old) && !hasMark(old) && !hasMark(value.text)
	hidden := value.glob && !strings.Contains(value.text, old) // in the names that the glob stands for
	if !plain || hidden || !x.spend(strings.Count(value.text, old)*len(with)) {
		return x.altered("${"+name+"/…}", value, old != "?")
	}
	count := 1
	if replace.All {
		count = -1
	}
	return field{strings.Replace(value.text, old, with, count), value.glob}
}
