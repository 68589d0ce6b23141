package powershell

import (
	"strings"
	"unicode"
)

// statements reads up to a closing bracket, and takes that.
func (p *parser) statements(closing string) []Node {
	var statements []Node
	for p.skipSeparators(); !p.take(closing); p.skipSeparators() {
		statements = append(statements, p.endedStatement())
	}
	return statements
}

// endedStatement rejects what follows a pipeline on its line. After a closing brace, anything may.
func (p *parser) endedStatement() Node {
	if compound := p.compound(); compound != nil {
		return compound
	}
	statement := p.chain()
	endsInBrace := strings.HasSuffix(strings.TrimRight(p.code[:p.at], " \t"), "}")
	p.skipSpace()
	if !p.take("&") && !endsCommand(p.peek()) && !endsInBrace {
		p.fail()
	}
	return statement
}

func (p *parser) statement() Node {
	if compound := p.compound(); compound != nil {
		return compound
	}
	return p.chain()
}

// compound reads a statement that starts with a keyword, or returns nil.
func (p *parser) compound() Node {
	p.enter()
	defer p.leave()
	if p.peek() == ':' && isNamePart(p.peekAhead(1)) { // a loop's label
		p.next()
		p.takeWhile(isNamePart)
		p.skipLines()
	}
	start, keyword := p.at, p.keyword()
	p.takeWhile(unicode.IsLetter)
	switch keyword {
	case "if":
		return p.ifStatement()
	case "foreach":
		return p.forEach()
	case "for", "while":
		p.expect("(")
		return &Loop{Before: &Group{Statements: p.statements(")")}, Body: p.body(), After: &Group{}}
	case "do":
		return p.doLoop()
	case "switch":
		return p.switchStatement()
	case "try":
		return p.try()
	case "trap":
		return p.handler()
	case "function", "filter":
		return p.function(keyword)
	case "class", "enum":
		return p.class()
	case "using":
		p.command()
		return &Group{}
	case "return", "exit", "throw", "break", "continue":
		return p.jump(keyword)
	case "begin", "process", "end", "clean", "dynamicparam":
		p.skipLines()
		if p.peek() == '{' {
			return p.namedBlock(keyword)
		}
	}
	p.at = start
	return nil
}

func (p *parser) body() *Group {
	p.expect("{")
	return &Group{Statements: p.statements("}")}
}

func (p *parser) inBrackets() Node {
	p.expect("(")
	p.skipLines()
	inner := p.statement()
	p.expect(")")
	return inner
}

func (p *parser) namedBlock(name string) Node {
	if name == "process" {
		return &Process{Body: p.body()}
	}
	return p.body()
}

func (p *parser) ifStatement() Node {
	statement := &If{}
	for more := true; more; more = p.takeKeyword("elseif") {
		statement.Branches = append(statement.Branches, Branch{p.inBrackets(), p.body()})
	}
	if p.takeKeyword("else") {
		statement.Branches = append(statement.Branches, Branch{Body: p.body()})
	}
	return statement
}

func (p *parser) forEach() Node {
	p.expect("(")
	p.expect("$")
	loop := &ForEach{Variable: p.variableName()}
	p.skipLines()
	if !strings.EqualFold(p.takeWhile(unicode.IsLetter), "in") {
		p.fail()
	}
	p.skipLines()
	loop.In = p.statement()
	p.expect(")")
	loop.Body = p.body()
	return loop
}

func (p *parser) doLoop() Node {
	body := p.body()
	if !p.takeKeyword("while") && !p.takeKeyword("until") {
		p.fail()
	}
	return &Loop{Before: &Group{}, Body: body, After: &Group{Statements: []Node{p.inBrackets()}}}
}

// switchStatement gives each clause an if of its own, since several may run.
func (p *parser) switchStatement() Node {
	loop := &ForEach{Variable: "_", Body: &Group{}}
	for p.skipLines(); p.peek() == '-'; p.skipLines() {
		p.next()
		if option := p.takeWhile(unicode.IsLetter); strings.HasPrefix(strings.ToLower(option), "f") {
			p.skipSpace()
			read := &Command{Name: &Text{Value: "Get-Content"}, Arguments: []Argument{{Value: p.argumentValue()}}}
			loop.In = &Pipeline{Stages: []Stage{{Node: read, Line: p.currentLine()}}}
		}
	}
	if loop.In == nil {
		loop.In = p.inBrackets()
	}
	p.expect("{")
	for p.skipSeparators(); !p.take("}"); p.skipSeparators() {
		clause := Branch{p.argumentValue(), p.body()}
		loop.Body.Statements = append(loop.Body.Statements, &If{Branches: []Branch{clause}})
	}
	return loop
}

func (p *parser) try() Node {
	whole := p.body()
	for p.takeKeyword("catch") {
		whole.Statements = append(whole.Statements, p.handler())
	}
	if p.takeKeyword("finally") {
		return &Group{Statements: []Node{whole, p.body()}}
	}
	return whole
}

// handler reads the types and the body of a catch or a trap.
func (p *parser) handler() Node {
	for p.skipLines(); p.peek() == '['; p.skipLines() {
		p.typeName()
		p.skipLines()
		p.take(",")
	}
	return &If{Branches: []Branch{{&Variable{Name: "Error"}, p.body()}}}
}

func (p *parser) jump(keyword string) Node {
	jump := &Jump{Keyword: keyword}
	p.skipSpace()
	switch {
	case endsCommand(p.peek()) && p.peek() != '&':
	case keyword == "break" || keyword == "continue":
		p.argumentValue() // a label
	default:
		jump.Value = p.statement()
	}
	return jump
}

func (p *parser) chain() Node {
	chain := &Chain{Pipelines: []Node{p.pipeline()}}
	for p.skipSpace(); p.sees("&&") || p.sees("||"); p.skipSpace() {
		chain.Operators = append(chain.Operators, p.next()+p.next())
		p.skipLines()
		chain.Pipelines = append(chain.Pipelines, p.pipeline())
	}
	if len(chain.Pipelines) == 1 {
		return chain.Pipelines[0]
	}
	return chain
}

// pipeline returns a lone expression as it is.
func (p *parser) pipeline() Node {
	first := Stage{Line: p.currentLine()}
	startsWithValue := p.seesExpression()
	if startsWithValue {
		first.Node = p.expression(withCommas)
		if operator := p.assignmentOperator(); operator != "" {
			p.skipLines()
			return p.assignment(first.Node, operator)
		}
		for p.redirect(&first) {
			p.skipSpace()
		}
	} else {
		first = p.command()
	}
	stages := []Stage{first}
	for p.takePipe() {
		stages = append(stages, p.command())
	}
	if startsWithValue && len(stages) == 1 && first.Redirects == nil {
		return first.Node
	}
	return &Pipeline{Stages: stages}
}

func (p *parser) assignment(target Node, operator string) Node {
	p.enter()
	defer p.leave()
	return &Assignment{Target: target, Operator: operator, Value: p.statement()}
}

func (p *parser) assignmentOperator() string {
	p.skipSpace()
	for _, operator := range [...]string{"=", "+=", "-=", "*=", "/=", "%=", "??="} {
		if p.take(operator) {
			return operator
		}
	}
	return ""
}

// takePipe takes one that starts the next line too.
func (p *parser) takePipe() bool {
	start := p.at
	p.skipLines()
	if p.sees("||") || !p.take("|") {
		p.at = start
		return false
	}
	p.skipLines()
	return true
}
