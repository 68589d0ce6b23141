package tree

// functionLiteral reads a function, lambda or class if one comes next, and otherwise returns nil.
func (p *parser) functionLiteral() *Node {
	if p.python {
		if !p.accept("lambda") {
			return nil
		}
		parameters := p.until(":").parameters()
		p.next()
		return join(Function, "", parameters, join(Return, "", p.expression()))
	}
	if p.peek(0).is("async") && (p.peek(1).is("function", "(") || p.peek(2).is("=>")) {
		p.next()
	}
	switch {
	case p.accept("function"):
		p.accept("*")
		var name token
		if p.peek(0).kind == wordToken {
			name = p.next()
		}
		p.skipTypeArguments()
		return p.function(name)
	case p.accept("class"):
		return p.class()
	}
	return p.arrow()
}

// function reads the parameters and body that follow a name.
func (p *parser) function(name token) *Node {
	parameters := p.over(p.next().inner).parameters()
	if p.accept(":") {
		p.skipType()
	}
	return join(Function, name.text, parameters, p.over(p.next().inner).statements())
}

func (p *parser) arrow() *Node {
	first, ahead := p.peek(0), *p
	ahead.next()
	if first.is("(") && ahead.accept(":") && ahead.peek(0).kind == wordToken {
		ahead.skipType()
	}
	if !ahead.accept("=>") {
		return nil
	}
	*p = ahead
	parameters := join(List, "", first.node(Name))
	if first.is("(") {
		parameters = p.over(first.inner).parameters()
	}
	if p.peek(0).is("{") {
		return join(Function, "", parameters, p.over(p.next().inner).statements())
	}
	return join(Function, "", parameters, join(Return, "", p.expression()))
}

func (p *parser) class() *Node {
	name := p.until("{").next()
	body := join(Block, "")
	for inside := p.over(p.next().inner); !inside.done(); inside.accept(";") {
		member := inside.member()
		value := member.Kids[0]
		if value.Kind == Assign {
			value = value.Kids[1]
		}
		body.Kids = append(body.Kids, join(Assign, ":=", &Node{Kind: Name, Text: member.Text}, value))
	}
	return name.node(Class, body)
}

// skipType passes over a TypeScript type.
func (p *parser) skipType() {
	for more := true; more; {
		p.accept("|", "typeof", "keyof", "readonly")
		first := p.next()
		for (p.peek(0).is("[") && !p.peek(0).startsLine) || p.peek(0).is("<") {
			if !p.accept("[") {
				p.rest = p.rest[max(1, p.angleBrackets()):]
			}
		}
		more = p.accept("|", "&", ".", "is") || (first.is("(") && p.accept("=>"))
	}
}

// skipTypeArguments passes over the <T> of f<T>(x), and reports whether there was one.
func (p *parser) skipTypeArguments() bool {
	n := p.angleBrackets()
	if n == 0 || !p.peek(n).is("(") {
		return false
	}
	p.rest = p.rest[n:]
	return true
}

// angleBrackets returns the number of tokens in the <...> that comes next, or 0.
func (p *parser) angleBrackets() int {
	const longest = 40
	for n, open := 0, 0; n < longest; n++ {
		switch t := p.peek(n); {
		case t.is("<"):
			open++
		case open == 0, t.kind == operatorToken && !t.is(">", ",", "|", "."):
			return 0
		case t.is(">"):
			open--
			if open == 0 {
				return n + 1
			}
		}
	}
	return 0
}
