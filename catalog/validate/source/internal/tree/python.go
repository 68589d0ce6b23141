package tree

import "strings"

// ParsePython parses a Python file. Its error is an [*Error].
func ParsePython(src string) (*File, error) {
	return parse(src, true, func(p *parser) *Node { return p.suite(-1) })
}

// suite reads the statements that are indented beyond a column.
func (p *parser) suite(column int) *Node {
	var statements []*Node
	for !p.done() && p.peek(0).column > column {
		statements = append(statements, p.nested(p.pythonStatement))
	}
	return join(Block, "", statements...)
}

// line takes the tokens of one logical line.
func (p *parser) line() *parser {
	n := min(1, len(p.rest))
	for n < len(p.rest) && !p.rest[n].startsLine {
		n++
	}
	line := p.over(p.rest[:n])
	p.rest = p.rest[n:]
	return line
}

// clause reads "keyword header: body".
func (p *parser) clause() (header *parser, body *Node) {
	line := p.line()
	line.accept("async")
	column := line.peek(0).column
	if len(line.rest) > 0 && !line.rest[0].startsLine {
		column = max(0, column-len("async "))
	}
	line.next()
	header = line.until(":")
	line.next()
	if line.done() {
		return header, p.suite(column)
	}
	return header, line.simpleStatements()
}

func (p *parser) continues(first token, keywords ...string) bool {
	return p.peek(0).is(keywords...) && p.peek(0).column == first.column
}

func (p *parser) pythonStatement() *Node {
	first := p.peek(0)
	keyword := first
	if first.is("async") {
		keyword = p.peek(1)
	}
	switch {
	case keyword.is("if", "elif"):
		header, body := p.clause()
		otherwise := nothing()
		if p.continues(first, "elif", "else") {
			otherwise = p.nested(p.pythonStatement)
		}
		return join(If, "", header.expression(), body, otherwise)
	case keyword.is("else", "finally"):
		_, body := p.clause()
		return body
	case keyword.is("while"):
		header, body := p.clause()
		return join(Loop, "", nothing(), header.expression(), body)
	case keyword.is("for"):
		header, body := p.clause()
		target := header.until("in").tuple()
		header.next()
		return join(Loop, "", target, header.tuple(), body)
	case keyword.is("def"):
		header, body := p.clause()
		name := header.next()
		header.until("(")
		return join(Assign, ":=", name.node(Name), name.node(Function, p.over(header.next().inner).parameters(), body))
	case keyword.is("@"):
		return p.decorated()
	case keyword.is("class"):
		header, body := p.clause()
		name := header.next()
		return join(Assign, ":=", name.node(Name), name.node(Class, body))
	case keyword.is("with"):
		return p.with()
	case keyword.is("try"):
		return p.pythonTry(first)
	case keyword.is("match") && p.opensBlock():
		return p.match(first)
	}
	return p.line().simpleStatements()
}

func (p *parser) decorated() *Node {
	line := p.line()
	line.next()
	decorator, definition := line.until("(").expression(), p.nested(p.pythonStatement)
	if definition.Kind == Assign && definition.Kids[1].Kind == Function {
		definition.Kids[1].Kids = append(definition.Kids[1].Kids, decorator)
	}
	return definition
}

func (p *parser) opensBlock() bool {
	line := p.over(p.rest).line().rest
	return line[len(line)-1].is(":")
}

func (p *parser) with() *Node {
	header, body := p.clause()
	var steps []*Node
	for ; !header.done(); header.next() {
		step := header.expression()
		if header.accept("as") {
			step = join(Assign, "=", header.expression(), step)
		}
		if step.Kind == Call && step.Kids[0].Text == "suppress" && len(step.Kids) > 1 {
			catch := &Node{
				Kind:  Catch,
				Text:  step.Kids[1].Text,
				Kids:  []*Node{nothing(), nothing()},
				Start: step.Start,
				End:   step.End,
			}
			body = join(Try, "", body, nothing(), nothing(), catch)
		}
		steps = append(steps, step)
	}
	return join(Block, "with", append(steps, body)...)
}

func (p *parser) pythonTry(first token) *Node {
	_, body := p.clause()
	try := join(Try, "", body, nothing(), nothing())
	for p.continues(first, "except", "else", "finally") {
		keyword := p.peek(0)
		switch header, body := p.clause(); keyword.text {
		case "else":
			try.Kids[1] = body
		case "finally":
			try.Kids[2] = body
		default:
			caught := header.until("as").spelling()
			header.next()
			catch := keyword.node(Catch, header.expression(), body)
			catch.Text = caught
			try.Kids = append(try.Kids, catch)
		}
	}
	return try
}

func (p *parser) match(first token) *Node {
	line := p.line()
	line.next()
	var arms []arm
	for p.peek(0).is("case") && p.peek(0).column > first.column {
		header, body := p.clause()
		a := arm{body: body}
		for ; !header.done() && !header.peek(0).is("_"); header.next() {
			a.labels = append(a.labels, header.until("|").expression())
		}
		arms = append(arms, a)
	}
	return chain(line.expression(), arms)
}

func (p *parser) simpleStatements() *Node {
	var statements []*Node
	for ; !p.done(); p.next() {
		statements = append(statements, p.until(";").simpleStatement())
	}
	if len(statements) == 1 {
		return statements[0]
	}
	return join(Block, "", statements...)
}

func (p *parser) simpleStatement() *Node {
	switch first := p.peek(0); {
	case p.accept("return"):
		return first.node(Return, p.tuple())
	case p.accept("raise"):
		return first.node(Throw, p.expression())
	case p.accept("break", "continue"):
		return first.node(Jump)
	case p.accept("pass", "assert"):
		return nothing()
	case p.accept("del"):
		return join(Unknown, "delete", p.expression())
	case p.accept("global", "nonlocal"):
		return join(Unknown, "global", p.tuple())
	case first.is("import", "from"):
		return p.pythonImport()
	}
	target := p.tuple()
	if p.accept(":") {
		p.until("=")
	}
	if p.accept("=") {
		return join(Assign, "=", target, p.nested(p.simpleStatement))
	}
	return target
}

func (p *parser) tuple() *Node {
	items := []*Node{p.expression()}
	for p.accept(",") && !p.done() {
		items = append(items, p.expression())
	}
	if len(items) == 1 {
		return items[0]
	}
	return join(List, "", items...)
}

func (p *parser) pythonImport() *Node {
	keyword, from := p.next(), ""
	if keyword.is("from") {
		from = p.until("import").spelling()
		p.next()
		if p.peek(0).is("(") {
			p.rest = p.peek(0).inner
		}
	}
	at := func(kind Kind, text string, kids ...*Node) *Node {
		return &Node{Kind: kind, Text: text, Kids: kids, Start: keyword.start, End: keyword.end}
	}
	block := at(Block, "")
	for ; !p.done(); p.next() {
		name := p.until(",", "as").spelling()
		alias, _, _ := strings.Cut(name, ".")
		value := at(Import, alias)
		if from == "" && alias != name {
			block.Kids = append(block.Kids, at(Import, name)) // a.b is loaded, though only a is bound
		}
		if p.accept("as") {
			alias, value = p.next().text, at(Import, name)
		}
		if from != "" {
			value = at(Member, name, at(Import, from))
		}
		block.Kids = append(block.Kids, at(Assign, ":=", at(Name, alias), value))
	}
	return block
}

// pythonItem reads what may follow the first expression of an item: a value, or a comprehension.
func (p *parser) pythonItem(item *Node) *Node {
	if item.Kind == Name && p.accept("=") {
		item.Kind = String
		return pair(item, p.expression())
	}
	if p.accept(":") {
		item = pair(item, p.expression())
	}
	p.accept("async")
	if p.peek(0).is("for") {
		return p.comprehension(item)
	}
	return item
}

func (p *parser) comprehension(item *Node) *Node {
	rest := func() *Node { return p.comprehension(item) }
	switch {
	case p.accept("for"):
		target := p.until("in").tuple()
		p.next()
		return join(Loop, "", target, p.binary(0), p.nested(rest))
	case p.accept("if"):
		return join(If, "", p.binary(0), p.nested(rest), nothing())
	}
	return item
}
