package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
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
	return []field{{text: r.mark("$"+name, Gap{Unset: true})}}
}

// parameter expands $name and ${name...}. Only a whole array gives other than one value.
func (x *expansion) parameter(p *syntax.ParamExp) []field {
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Flags != nil || len(p.Modifiers) > 0 {
		if nested := p.NestedParam; nested != nil {
			x.expandOne(&syntax.Word{Parts: []syntax.WordPart{nested}}, x.scope, x.frame)
		}
		return []field{{text: x.unknown("${…}")}}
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

func (x *expansion) operate(name string, value field, operation *syntax.Expansion) field {
	operand := x.expandOne(operation.Word, x.scope, x.frame)
	word := x.word(value)
	empty := value.text == "" || len(word.Gaps) == 1 && word.Gaps[0].Unset && word.Gaps[0].End-word.Gaps[0].Start == len(word.Text)
	switch operation.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		if empty && operand.text != "" {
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
			value.text = x.unknown("$" + name)
		}
		return value
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		if empty {
			return field{}
		}
		return operand
	}
	if empty {
		return value
	}
	if trimmed, ok := trim(value.text, operand.text, operation.Op); ok {
		return field{trimmed, value.glob}
	}
	return field{text: x.unknown("${" + name + "…}")}
}

// trim does ${x%suffix} and ${x#prefix} for plain text, and ${x%/*} and ${x##*/} for known paths.
func trim(text, pattern string, op syntax.ParExpOperator) (string, bool) {
	plain := !isGlob(pattern) && !hasMark(pattern)
	slash := strings.LastIndexByte(text, '/')
	switch {
	case plain && (op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix):
		return strings.TrimSuffix(text, pattern), true
	case plain && (op == syntax.RemSmallPrefix || op == syntax.RemLargePrefix):
		return strings.TrimPrefix(text, pattern), true
	case hasMark(text) || slash < 0:
		return "", false
	case op == syntax.RemSmallSuffix && pattern == "/*":
		return text[:slash], true
	case op == syntax.RemLargePrefix && pattern == "*/":
		return text[slash+1:], true
	}
	return "", false
}

func (x *expansion) replace(name string, value field, replace *syntax.Replace) field {
	old, with := x.expandOne(replace.Orig, x.scope, x.frame).text, x.expandOne(replace.With, x.scope, x.frame).text
	if old == "" || isGlob(old) || hasMark(old) || hasMark(value.text) || !x.spend(strings.Count(value.text, old)*len(with)) {
		return field{text: x.unknown("${" + name + "/…}")}
	}
	count := 1
	if replace.All {
		count = -1
	}
	return field{strings.Replace(value.text, old, with, count), value.glob}
}
