package powershell

import (
	"slices"
	"strings"
	"unicode"
)

// A commaUse says whether a comma makes a list, or ends the expression as it does between a method's arguments.
type commaUse bool

const (
	withCommas    commaUse = true
	withoutCommas commaUse = false
)

// precedence has the binary operators, from the loosest to the tightest. Those that compare may also
// have a c or an i after their dash.
var precedence = [...][]string{
	{"-and", "-or", "-xor"},
	{"-band", "-bor", "-bxor"},
	{"-eq", "-ne", "-ge", "-gt", "-le", "-lt", "-like", "-notlike", "-match", "-notmatch", "-replace", "-contains",
		"-notcontains", "-in", "-notin", "-split", "-join", "-is", "-isnot", "-as", "-shl", "-shr"},
	{"??"},
	{"+", "-"},
	{"*", "/", "%"},
	{"-f"},
	{".."},
}

var unaryOperators = []string{"-not", "-bnot", "-split", "-join", "!", "++", "--", "+", "-"}

// seesExpression reports whether a statement starts with a value, and not with the name of a command.
func (p *parser) seesExpression() bool {
	start := p.at
	defer func() { p.at = start }()
	switch char := p.peek(); {
	case char == '$':
		return !isSpace(p.peekAhead(1))
	case isOneOf(char, `(@[{"',`):
		return true
	case p.seesNumber():
		p.number()
		return endsWord(p.peek()) || isOneOf(p.peek(), "+-*/%.]>=") // 7z is a program
	}
	return slices.Contains(unaryOperators, p.operator())
}

func (p *parser) expression(commas commaUse) Node {
	p.enter()
	defer p.leave()
	condition := p.operation(0, commas)
	p.skipSpace()
	if p.sees("??") || !p.take("?") {
		return condition
	}
	p.skipLines()
	whenTrue := &Group{Statements: []Node{p.expression(commas)}}
	p.expect(":")
	p.skipLines()
	whenFalse := &Group{Statements: []Node{p.expression(commas)}}
	return &If{Branches: []Branch{{condition, whenTrue}, {Body: whenFalse}}}
}

func (p *parser) operation(level int, commas commaUse) Node {
	if level == len(precedence) {
		return p.list(commas)
	}
	first := p.operation(level+1, commas)
	var whole *Operation
	for {
		p.skipSpace()
		start := p.at
		operator := p.operator()
		if !slices.Contains(precedence[level], operator) || p.peek() == '=' || p.sees(">") {
			p.at = start
			break
		}
		if whole == nil {
			whole = &Operation{Operands: []Node{first}}
		}
		p.skipLines()
		whole.Operators = append(whole.Operators, operator)
		whole.Operands = append(whole.Operands, p.operation(level+1, commas))
	}
	if whole == nil {
		return first
	}
	return whole
}

// operator takes what may be one, and returns it in lower case and without any c or i.
func (p *parser) operator() string {
	if p.peek() == '-' && unicode.IsLetter(p.peekAhead(1)) {
		p.next()
		name := "-" + strings.ToLower(p.takeWhile(unicode.IsLetter))
		plain := "-" + name[2:]
		if isOneOf(rune(name[1]), "ci") && slices.Contains(precedence[2], plain) {
			return plain
		}
		return name
	}
	for _, sign := range [...]string{"??", "..", "++", "--"} {
		if p.take(sign) {
			return sign
		}
	}
	sign := p.peek()
	p.next()
	return string(sign)
}

func (p *parser) list(commas commaUse) Node {
	first := p.unary()
	p.skipSpace()
	if commas == withoutCommas || p.peek() != ',' {
		return first
	}
	list := &List{Items: []Node{first}}
	for ; p.take(","); p.skipSpace() {
		p.skipLines()
		list.Items = append(list.Items, p.unary())
	}
	return list
}

func (p *parser) unary() Node {
	p.enter()
	defer p.leave()
	start := p.at
	if operator := p.operator(); operator == "," || slices.Contains(unaryOperators, operator) {
		p.skipLines()
		return &Unary{Operator: operator, Operand: p.unary()}
	}
	p.at = start
	if p.peek() != '[' {
		return p.counting(p.postfix(p.primary()))
	}
	isAttribute := p.seesAttribute()
	cast := &Type{Name: p.typeName()}
	if p.seesMember() {
		return p.postfix(cast)
	}
	p.skipSpace()
	if isAttribute {
		p.skipLines()
	}
	if p.peek() != ',' && p.seesExpression() {
		cast.Operand = p.unary()
	}
	return cast
}

// counting takes a ++ or -- after an operand.
func (p *parser) counting(operand Node) Node {
	p.skipSpace()
	if p.sees("++") || p.sees("--") {
		return &Unary{Operator: p.operator(), Operand: operand}
	}
	return operand
}

func (p *parser) primary() Node {
	switch char, second := p.peek(), p.peekAhead(1); {
	case p.take("$("), p.take("@("):
		return &Group{Statements: p.statements(")"), IsList: char == '@'}
	case char == '(':
		return &Group{Statements: []Node{p.inBrackets()}}
	case p.take("@{"):
		return p.table()
	case p.take("{"):
		return p.block()
	case char == '@' && isOneOf(second, `"'`):
		return p.hereString()
	case isOneOf(char, `"'`):
		var t template
		p.quoted(&t)
		return t.finish(false)
	case p.take("$"):
		return &Variable{Name: p.variableName()}
	case p.seesNumber():
		return &Text{Value: p.number(), Bare: true}
	case char == Placeholder:
		return &Text{Value: p.next() + p.takeWhile(isDigit) + p.next()}
	}
	p.fail()
	return nil
}

func (p *parser) seesNumber() bool {
	return isDigit(p.peek()) || (p.peek() == '.' && isDigit(p.peekAhead(1)))
}

// number reads one such as 1.5, 0xFF, 1e-3 or 10MB.
func (p *parser) number() string {
	start := p.at
	if p.take("0x") || p.take("0X") || p.take("0b") {
		p.takeWhile(func(char rune) bool { return unicode.Is(unicode.ASCII_Hex_Digit, char) })
	}
	if p.takeWhile(isDigit); p.peek() == '.' && isDigit(p.peekAhead(1)) {
		p.next()
		p.takeWhile(isDigit)
	}
	if isOneOf(p.peek(), "eE") && (isDigit(p.peekAhead(1)) || isOneOf(p.peekAhead(1), "+-")) {
		p.next()
		p.next()
		p.takeWhile(isDigit)
	}
	p.takeWhile(func(char rune) bool { return isOneOf(unicode.ToLower(char), "ulsynd") })
	if isOneOf(unicode.ToLower(p.peek()), "kmgtp") && isOneOf(p.peekAhead(1), "bB") {
		p.next()
		p.next()
	}
	return p.code[start:p.at]
}

func (p *parser) table() Node {
	table := &Table{}
	for p.skipSeparators(); !p.take("}"); p.skipSeparators() {
		table.Keys = append(table.Keys, p.memberName())
		p.expect("=")
		p.skipLines()
		table.Values = append(table.Values, p.statement())
	}
	return table
}

func (p *parser) memberName() Node {
	p.enter()
	defer p.leave()
	if name := p.takeWhile(isNamePart); name != "" {
		return &Text{Value: name}
	}
	if isOneOf(p.peek(), "-[") {
		return p.unary()
	}
	return p.primary()
}

func (p *parser) seesMember() bool {
	return p.sees("::") || p.sees("?.") || (p.sees(".") && !p.sees("..") && !endsCommand(p.peekAhead(1))) ||
		p.sees(".\n") || p.sees(".\r")
}

// postfix reads the members and indexes that follow a value with no space.
func (p *parser) postfix(value Node) Node {
	for {
		p.count()
		start := p.at
		switch {
		case p.take("["), p.take("?["):
			p.skipLines()
			value = &Index{Of: value, At: p.expression(withCommas)}
			p.expect("]")
		case p.seesMember():
			p.takeWhile(func(char rune) bool { return isOneOf(char, "?.:") })
			p.skipLines()
			if !isNamePart(p.peek()) && !isOneOf(p.peek(), `$("'`) {
				p.at = start
				return value
			}
			value = p.member(value)
		default:
			return value
		}
	}
}

func (p *parser) member(of Node) Node {
	member := &Member{Of: of, Line: p.currentLine(), Name: p.memberName()}
	if p.take("(") {
		member.Called, member.Arguments = true, p.methodArguments()
	} else if p.peek() == '{' { // .ForEach{ } needs no brackets
		member.Called, member.Arguments = true, []Node{p.primary()}
	}
	return member
}

// methodArguments reads what follows the opening bracket.
func (p *parser) methodArguments() []Node {
	var arguments []Node
	for p.skipLines(); !p.take(")"); p.skipLines() {
		if len(arguments) > 0 {
			p.expect(",")
			p.skipLines()
		}
		arguments = append(arguments, p.expression(withoutCommas))
	}
	return arguments
}
