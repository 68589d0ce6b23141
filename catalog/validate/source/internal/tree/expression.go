package tree

import "strings"

// A parser reads the tokens of one bracket. Python and JavaScript share the grammar of expressions.
type parser struct {
	rest   []token
	python bool
	depth  int
}

func parse(src string, python bool, body func(*parser) *Node) (*File, error) {
	l := lexer{src: src, python: python}
	tokens := l.tokens(0)
	if l.err != nil {
		return nil, l.err
	}
	return &File{Body: body(&parser{rest: tokens, python: python})}, nil
}

func (p *parser) over(tokens []token) *parser {
	return &parser{rest: tokens, python: p.python, depth: p.depth + 1}
}

func (p *parser) done() bool { return len(p.rest) == 0 }

func (p *parser) peek(ahead int) token {
	if ahead >= len(p.rest) {
		return token{}
	}
	return p.rest[ahead]
}

func (p *parser) next() token {
	t := p.peek(0)
	p.rest = p.rest[min(1, len(p.rest)):]
	return t
}

func (p *parser) accept(texts ...string) bool {
	found := p.peek(0).is(texts...)
	if found {
		p.next()
	}
	return found
}

// until takes the tokens before the first of some separators, which it leaves.
func (p *parser) until(separators ...string) *parser {
	n := 0
	for n < len(p.rest) && !p.rest[n].is(separators...) {
		n++
	}
	taken := p.over(p.rest[:n])
	p.rest = p.rest[n:]
	return taken
}

// nested parses one level further down, and past the limit gives up on the rest of the bracket.
func (p *parser) nested(parse func() *Node) *Node {
	if p.depth > 4*MaxDepth {
		p.rest = nil
		return nothing()
	}
	p.depth++
	defer func() { p.depth-- }()
	return parse()
}

func (p *parser) expression() *Node { return p.nested(p.assignment) }

func (p *parser) assignment() *Node {
	left := p.binary(0)
	switch op := p.peek(0); {
	case p.python && op.is("if"):
		p.next()
		condition := p.binary(0)
		p.accept("else")
		return join(If, "", condition, left, p.expression())
	case !p.python && p.accept("?"):
		then := p.expression()
		p.accept(":")
		return join(If, "", left, then, p.expression())
	case p.accept(":="), !p.python && p.accept("="):
		return join(Assign, "=", left, p.expression())
	case p.accept("+=", "-=", "*=", "/=", "|=", "&="):
		return join(Assign, "+=", left, p.expression())
	case p.accept("??=", "||=", "&&="):
		return join(Assign, "=", left, join(Binary, "||", left, p.expression()))
	}
	return left
}

const comparison = 3

// operator returns the binary operator that comes next, with its precedence, or 0.
func (p *parser) operator() (op string, precedence int) {
	switch t := p.peek(0); {
	case t.is("||", "??"), p.python && t.is("or"):
		return "||", 1
	case t.is("&&"), p.python && t.is("and"):
		return "&&", 2
	case t.is("==", "==="), p.python && t.is("is"):
		return "==", comparison
	case t.is("!=", "!=="):
		return "!=", comparison
	case t.is("in"), p.python && t.is("not") && p.peek(1).is("in"):
		return "in", comparison
	case t.is("<", ">", "<=", ">=", "instanceof"):
		return t.text, comparison
	case t.is("|", "&", "^", "<<", "+", "-"):
		return t.text, 4
	case t.is("*", "/", "%", "//", "**"):
		return t.text, 5
	}
	return "", 0
}

func (p *parser) binary(above int) *Node {
	left := p.nested(p.unary)
	for {
		op, precedence := p.operator()
		if precedence <= above {
			return left
		}
		first := p.next()
		isNotIn, isIsNot := first.is("not") && p.accept("in"), first.is("is") && p.accept("not")
		negated := isNotIn || isIsNot
		left = join(Binary, op, left, p.binary(precedence))
		if negated {
			left = join(Not, "", left)
		}
	}
}

func (p *parser) unary() *Node {
	switch t := p.peek(0); {
	case p.python && p.accept("not"):
		return join(Not, "", p.binary(comparison-1))
	case p.accept("!"):
		return join(Not, "", p.nested(p.unary))
	case p.accept("await"), !p.python && p.accept("new", "void"):
		return p.nested(p.unary)
	case p.accept("...", "*", "**"):
		return join(Spread, "", p.binary(0))
	case t.is("-") && p.peek(1).kind == numberToken:
		p.next()
		number := p.next().node(Number)
		number.Text = "-" + number.Text
		return number
	case !p.python && p.accept("typeof"):
		return join(Unknown, "typeof", p.nested(p.unary))
	case !p.python && p.accept("delete"):
		return join(Unknown, "delete", p.nested(p.unary))
	case p.accept("-", "+", "~", "++", "--", "yield"):
		return join(Unknown, "", p.nested(p.unary))
	}
	return p.postfix(p.operand())
}

func (p *parser) postfix(n *Node) *Node {
	for {
		start, t := n.Start, p.peek(0)
		switch {
		case p.accept(".", "?."):
			p.accept("#")
			if p.peek(0).kind != wordToken {
				continue
			}
			n = p.next().node(Member, n)
		case t.is("("):
			n = p.next().node(Call, append([]*Node{n}, p.items(t)...)...)
		case t.is("["):
			n = p.next().node(Index, n, p.subscript(t))
		case p.python || t.startsLine:
			return n
		case p.accept("!"):
		case p.accept("++", "--"):
			n = join(Assign, "+=", n, nothing())
		case p.accept("as", "satisfies"):
			p.skipType()
		case !p.skipTypeArguments():
			return n
		}
		n.Start = start
	}
}

func (p *parser) subscript(group token) *Node {
	inside := p.over(group.inner)
	index := inside.until(":").expression()
	if p.python && !inside.done() {
		return join(Spread, "", index) // a slice
	}
	return index
}

func (p *parser) operand() *Node {
	if function := p.functionLiteral(); function != nil {
		return function
	}
	if p.peek(0).is(",", ";", ":") {
		return nothing()
	}
	switch t := p.next(); t.kind {
	case wordToken:
		return t.node(Name)
	case numberToken:
		return t.node(Number)
	case regexToken:
		return t.node(Regex)
	case stringToken, templateToken:
		n := p.text(t)
		for p.python && (p.peek(0).kind == stringToken || p.peek(0).kind == templateToken) {
			n = join(Template, "", n, p.text(p.next()))
		}
		return n
	case groupToken:
		return p.group(t)
	}
	return nothing()
}

func (p *parser) text(t token) *Node {
	if t.kind == stringToken {
		return t.node(String)
	}
	template := t.node(Template)
	for _, part := range t.inner {
		n := p.over([]token{part}).operand()
		if isRepr := p.python && p.over(part.inner).endsInRepr(); isRepr {
			n = join(Call, "", &Node{Kind: Name, Text: "repr"}, n)
		}
		template.Kids = append(template.Kids, n)
	}
	return template
}

// endsInRepr reports whether a field of an f-string has the conversion !r.
func (p *parser) endsInRepr() bool {
	p.until("!")
	return p.peek(1).is("r")
}

func (p *parser) group(t token) *Node {
	if t.text == "{" && !p.python {
		return p.object(t)
	}
	items := p.items(t)
	switch {
	case t.text == "(" && len(items) == 1 && !t.inner[len(t.inner)-1].is(","):
		return items[0]
	case t.text == "(" && len(items) > 1 && !p.python:
		return t.node(Block, items...)
	case t.text == "{" && (len(items) == 0 || items[0].Kind == Pair || items[0].Kind == Spread):
		return t.node(Object, items...)
	}
	return t.node(List, items...)
}

// items reads what a bracket lists: arguments, elements, or the members of a Python dict.
func (p *parser) items(group token) (items []*Node) {
	for inside := p.over(group.inner); !inside.done(); inside.next() {
		item := inside.expression()
		if p.python {
			item = inside.pythonItem(item)
		}
		items = append(items, item)
		inside.until(",")
	}
	return items
}

// pair returns a member whose key is the given node, which must be a string to count as known.
func pair(key, value *Node) *Node {
	n := &Node{Kind: Pair, Kids: []*Node{value}, Start: key.Start, End: key.End}
	if key.Kind == String {
		n.Text = key.Text
	}
	return n
}

// parameters reads a function's parameters, each a pattern or a Pair with its default.
func (p *parser) parameters() *Node {
	list := join(List, "")
	for ; !p.done(); p.next() {
		one := p.until(",")
		one.accept("private", "public", "readonly")
		if len(one.rest) == 1 && one.peek(0).is("*", "/") {
			continue
		}
		parameter := one.until(":", "=", "?").expression()
		one.until("=")
		if one.accept("=") && parameter.Kind == Name {
			parameter = &Node{Kind: Pair, Text: parameter.Text, Kids: []*Node{one.expression()}}
		}
		list.Kids = append(list.Kids, parameter)
	}
	return list
}

// spelling returns the remaining words and operators, run together.
func (p *parser) spelling() string {
	var text strings.Builder
	for _, t := range p.rest {
		text.WriteString(t.text)
	}
	return text.String()
}
