package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/sdk/internal/powershell"
)

func (p *session) expression(n powershell.Node) value {
	switch n := n.(type) {
	case *powershell.Template:
		return p.concatenated(p.evaluateAll(n.Parts)...)
	case *powershell.List:
		return value{p.joinedValues(p.evaluateAll(n.Items)...).items, list}
	case *powershell.Table:
		entries := make([]entry, len(n.Keys))
		for i, key := range n.Keys {
			entries[i] = entry{p.evaluate(key).text(), p.evaluate(n.Values[i])}
		}
		return p.tableOf(entries)
	case *powershell.Type:
		return p.cast(n)
	case *powershell.Unary:
		return p.unary(n)
	case *powershell.Operation:
		result := p.evaluate(n.Operands[0])
		for i, operator := range n.Operators {
			result = p.operate(result, operator, p.evaluate(n.Operands[i+1]))
		}
		return result
	case *powershell.Member:
		return p.member(n)
	case *powershell.Index:
		return p.index(p.evaluate(n.Of), p.evaluate(n.At).text())
	}
	return value{}
}

func (p *session) evaluateAll(nodes []powershell.Node) []value {
	values := make([]value, len(nodes))
	for i, n := range nodes {
		values[i] = p.evaluate(n)
	}
	return values
}

func (p *session) cast(n *powershell.Type) value {
	if n.Operand == nil {
		return textValue("[" + n.Name + "]")
	}
	operand := p.evaluate(n.Operand)
	switch typeName(n.Name) {
	case "void":
		return value{}
	case "bool", "int":
		if hasMark(operand.text()) {
			return textValue(p.hidden("["+n.Name+"]", operand.text()))
		}
	case "fileinfo", "directoryinfo":
		return p.mapped(operand, p.fileObject)
	}
	return operand
}

// typeName returns file for System.IO.File.
func typeName(written string) string {
	return strings.ToLower(written[strings.LastIndexByte(written, '.')+1:])
}

func (p *session) unary(n *powershell.Unary) value {
	switch operand := p.evaluate(n.Operand); n.Operator {
	case ",":
		return value{operand.items, list}
	case "++", "--":
		p.assignTo(n.Operand, textValue(p.unknown("…")))
		return value{}
	case "-join", "-split":
		return textValue(p.derived(n.Operator, operand.text()))
	case "-":
		return p.concatenated(textValue("-"), operand)
	default:
		if isNegation(n) && (operand.isTrue() || !operand.mayBeTrue()) {
			return boolValue(!operand.isTrue())
		}
		return textValue(p.hidden("…", operand.text()))
	}
}

func (p *session) operate(left value, operator string, right value) value {
	switch operator {
	case "+":
		return p.sum(left, right)
	case "??":
		return p.anyOf([]value{left, right})
	case "-as":
		return left
	case "-f":
		return p.formatted(left.text(), right)
	case "-join":
		return p.joinedBy(left, right.text())
	case "-split":
		return p.mapped(left, func(each item) value { return p.splitAt(each.text, right.text()) })
	case "-replace":
		return p.mapped(left, func(each item) value { return p.replacedByExpression(each.text, right.texts()) })
	case "-match", "-notmatch", "-like", "-notlike", "-eq", "-ne":
		return p.compared(left, operator, right)
	}
	return textValue(p.hidden("…", left.text()))
}

func (p *session) sum(left, right value) value {
	_, err := strconv.ParseFloat(left.text(), 64)
	switch {
	case left.shape == list, len(left.items) == 0, len(left.items) == 1 && left.items[0].isFile:
		p.spendOn(left)
		return value{p.joinedValues(left, right).items, list}
	case err == nil:
		return textValue(p.unknown("…"))
	}
	return p.concatenated(left, right)
}

// compared gives the lines that match where a file's text is on the left, and else true or false.
func (p *session) compared(left value, operator string, right value) value {
	if source := p.sourceOf(left.text()); operator == "-match" && source != nil {
		groups := []entry{{"1", textValue(p.derived(operator, left.text()))}}
		beforeSign, _, hasSign := strings.Cut(right.text(), "=")
		if hasSign && strings.Contains(beforeSign, "(") {
			groups[0].value = textValue(p.hidden("$Matches", left.text())) // the name, in NAME=value
		}
		p.names.store("matches", one(item{text: p.derived(operator, left.text()), entries: groups}))
	}
	if left.shape == list {
		return p.someOf(left)
	}
	return textValue(p.hidden("…", left.text()))
}

// formatted fills in each {0} and {1:N2}.
func (p *session) formatted(format string, values value) value {
	var parts []value
	for format != "" && p.spend(wordCost) {
		text, rest, hasPlace := strings.Cut(format, "{")
		place, rest, _ := strings.Cut(rest, "}")
		parts, format = append(parts, textValue(text)), rest
		number, _, _ := strings.Cut(strings.ReplaceAll(place, ",", ":"), ":")
		if i, err := strconv.Atoi(number); err == nil && i >= 0 && i < len(values.items) {
			parts = append(parts, one(values.items[i]))
		} else if hasPlace {
			parts = append(parts, textValue(p.unknown("…")))
		}
	}
	return p.concatenated(parts...)
}

func (p *session) joinedBy(v value, separator string) value {
	if v.shape == choice || !p.spend(len(separator)*len(v.items)) {
		return v
	}
	return textValue(strings.Join(v.texts(), separator))
}

// splitAt knows that what comes before the first = of a line is a name, and not the value.
func (p *session) splitAt(text, separator string) value {
	switch {
	case hasMark(text) && strings.HasPrefix(separator, "="):
		return value{[]item{{text: p.hidden("…", text)}, {text: p.derived("-split", text)}}, list}
	case hasMark(text) && strings.ContainsAny(separator, "\n\\"):
		return value{[]item{{text: text}}, list} // a gap stands for lines anyway
	case hasMark(text) || separator == "" || strings.ContainsAny(separator, `\[|+*`):
		return textValue(p.derived("-split", text))
	}
	parts := value{shape: list}
	for _, part := range strings.SplitN(text, separator, maxItems) {
		parts.items = append(parts.items, item{text: part})
	}
	return parts
}

func (p *session) replacedByExpression(text string, operands []string) value {
	operands = append(operands, "", "")
	expression, replacement := operands[0], operands[1]
	if strings.HasPrefix(expression, "=.") || strings.HasPrefix(expression, "(?<==).") {
		return textValue(p.hidden("…", text)) // only the names are left of NAME=value
	}
	if strings.ContainsAny(expression+replacement, `\.*+?[](){}|^$`) || !strings.Contains(text, expression) {
		return textValue(p.derived("-replace", text+"\n"+replacement))
	}
	return p.replaced(text, expression, replacement)
}

func (p *session) replaced(text, old, replacement string) value {
	if old == "" || hasMark(text+old) || !p.spend(strings.Count(text, old)*len(replacement)) {
		return textValue(p.derived("-replace", text+"\n"+replacement))
	}
	return textValue(strings.ReplaceAll(text, old, replacement))
}

func (p *session) index(of value, at string) value {
	if len(of.items) == 1 {
		if v, ok := of.items[0].entry(at); ok {
			return v
		}
	}
	i, err := strconv.Atoi(at)
	if i < 0 {
		i += len(of.items)
	}
	isSearch := func(each item) bool { return each.search != nil }
	switch {
	case err == nil && i >= 0 && i < len(of.items) && len(of.items) > 1 && !slices.ContainsFunc(of.items, isSearch):
		return one(of.items[i])
	case len(of.items) == 1 && of.items[0].entries != nil:
		return textValue(p.derived("index", of.text()))
	}
	return p.someOf(of).asChoice()
}

// asChoice takes a list for one of its items.
func (v value) asChoice() value {
	v.shape = scalar
	if len(v.items) > 1 {
		v.shape = choice
	}
	return v
}
