package powershell

import "strings"

// block reads what follows the opening brace of a function or a script block.
func (p *parser) block() *Block {
	start := p.at
	block := &Block{Parameters: p.parameterBlock()}
	block.Statements = p.statements("}")
	block.Source = p.code[start : p.at-1]
	return block
}

func (p *parser) function(keyword string) Node {
	p.skipLines()
	name := p.takeWhile(func(char rune) bool { return !endsWord(char) })
	var parameters []Parameter
	p.skipLines()
	if p.peek() == '(' {
		parameters = p.parameters()
	}
	p.expect("{")
	body := p.block()
	body.Parameters = append(parameters, body.Parameters...)
	if keyword == "filter" {
		body.Statements = []Node{&Process{Body: &Group{Statements: body.Statements}}}
	}
	return &Function{Name: name, Body: body}
}

// parameterBlock reads param( ) and the attributes before it, if the block starts with that.
func (p *parser) parameterBlock() []Parameter {
	for p.takeKeyword("using") {
		p.command()
		p.skipSeparators()
	}
	for p.skipLines(); p.seesAttribute(); p.skipLines() {
		p.typeName()
	}
	if !p.takeKeyword("param") {
		return nil
	}
	return p.parameters()
}

// seesAttribute tells [CmdletBinding()] from a type.
func (p *parser) seesAttribute() bool {
	start := p.at
	defer func() { p.at = start }()
	return p.take("[") && p.takeWhile(isTypeNamePart) != "" && p.peek() == '('
}

func (p *parser) parameters() []Parameter {
	var parameters []Parameter
	p.expect("(")
	for p.skipLines(); !p.take(")"); p.skipLines() {
		parameters = append(parameters, p.parameter())
		p.skipLines()
		p.take(",")
	}
	return parameters
}

func (p *parser) parameter() Parameter {
	p.count()
	var parameter Parameter
	for ; p.peek() == '['; p.skipLines() {
		start := p.at
		if name := p.typeName(); strings.EqualFold(name, "switch") {
			parameter.IsSwitch = true
		} else if strings.Contains(strings.ToLower(p.code[start:p.at]), "valuefrompipeline") {
			parameter.FromPipeline = true
		}
	}
	p.expect("$")
	parameter.Name = p.variableName()
	p.skipLines()
	if p.take("=") {
		p.skipLines()
		parameter.Default = p.expression(withoutCommas)
	}
	return parameter
}

func isTypeNamePart(char rune) bool { return isNamePart(char) || isOneOf(char, ".+`") }

// typeName reads a type or an attribute in square brackets, and returns its name without any arguments.
func (p *parser) typeName() string {
	p.enter()
	defer p.leave()
	p.expect("[")
	p.skipSpace()
	name := p.takeWhile(isTypeNamePart)
	for p.skipLines(); !p.take("]"); p.skipLines() {
		switch {
		case p.peek() == '[':
			p.typeName()
		case p.take("("):
			p.attributeArguments()
		case p.takeWhile(func(char rune) bool { return isTypeNamePart(char) || isOneOf(char, ",=") }) == "":
			p.fail()
		}
	}
	return name
}

func (p *parser) attributeArguments() {
	for p.skipLines(); !p.take(")"); p.skipLines() {
		isNamed := !isDigit(p.peek()) && p.takeWhile(isNamePart) != ""
		p.skipLines()
		if !isNamed || p.take("=") {
			p.skipLines()
			p.expression(withoutCommas)
		}
		p.skipLines()
		p.take(",")
	}
}

// class returns the bodies of the methods as branches, since their calls are not followed.
func (p *parser) class() Node {
	p.takeWhile(func(char rune) bool { return char != '{' })
	p.expect("{")
	methods := &Group{}
	for p.skipSeparators(); !p.take("}"); p.skipSeparators() {
		p.count()
		switch {
		case p.peek() == '[':
			p.typeName()
		case p.take("$"):
			p.variableName()
		case p.take("="):
			p.skipLines()
			p.expression(withCommas)
		case p.peek() == '(':
			p.parameters()
		case p.take(":"): // the constructor of the base
			p.takeKeyword("base")
			p.expect("(")
			p.methodArguments()
		case p.peek() == '{':
			methods.Statements = append(methods.Statements, &If{Branches: []Branch{{&Variable{Name: "this"}, p.body()}}})
		case p.takeWhile(isNamePart) == "":
			p.fail()
		}
	}
	return methods
}
