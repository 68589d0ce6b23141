package tree

import (
	"slices"
	"strconv"
)

// ParseJavaScript parses a JavaScript or TypeScript file. Its error is an [*Error].
func ParseJavaScript(src string) (*File, error) {
	file, err := parse(src, false, (*parser).statements)
	if err == nil {
		isImport := func(statement *Node) bool { return statement.Kind == Block && statement.Text == "import" }
		file.HasImportStatement = slices.ContainsFunc(file.Body.Kids, isImport)
	}
	return file, err
}

// ParseObject parses an object in the loose notation that JSON, JavaScript and jq share, or returns nil.
func ParseObject(src string) *Node {
	file, err := parse(src, false, func(p *parser) *Node {
		if len(p.rest) != 1 {
			return nothing()
		}
		return p.operand()
	})
	if err != nil || file.Body.Kind != Object {
		return nil
	}
	return file.Body
}

func (p *parser) statements() *Node {
	var hoisted, others []*Node
	for !p.done() {
		before := len(p.rest)
		if s := p.statement(); s.Kind == Assign && s.Text == ":=" && s.Kids[1].Kind == Function && s.Kids[1].Text != "" {
			hoisted = append(hoisted, s)
		} else {
			others = append(others, s)
		}
		if len(p.rest) == before {
			p.next()
		}
	}
	return join(Block, "", append(hoisted, others...)...)
}

func (p *parser) statement() *Node {
	s := p.nested(p.bareStatement)
	p.accept(";")
	return s
}

func (p *parser) bareStatement() *Node {
	if p.accept("export") && p.accept("default") {
		return join(Assign, ":=", &Node{Kind: Name, Text: "default"}, p.expression())
	}
	switch first := p.peek(0); {
	case first.is("{"):
		return p.over(p.next().inner).statements()
	case first.is("enum") && p.peek(2).is("{"), first.is("const") && p.peek(1).is("enum"):
		return p.enum()
	case p.accept("const", "let", "var"):
		return p.declarations()
	case first.is("function", "class"), first.is("async") && p.peek(1).is("function"):
		value := p.operand()
		return join(Assign, ":=", &Node{Kind: Name, Text: value.Text}, value)
	case p.accept("if"):
		condition, then := p.group(p.next()), p.statement()
		if p.accept("else") {
			return join(If, "", condition, then, p.statement())
		}
		return join(If, "", condition, then, nothing())
	case p.accept("while"):
		return join(Loop, "", nothing(), p.group(p.next()), p.statement())
	case p.accept("do"):
		return join(Loop, "", nothing(), nothing(), p.statement())
	case p.accept("for"):
		return p.forLoop()
	case p.accept("switch"):
		return chain(p.group(p.next()), p.over(p.next().inner).arms())
	case p.accept("try"):
		return p.try()
	case p.accept("return"):
		if p.peek(0).startsLine {
			return first.node(Return, nothing())
		}
		return first.node(Return, p.sequence())
	case p.accept("throw"):
		return first.node(Throw, p.expression())
	case p.accept("break", "continue"):
		return first.node(Jump)
	case first.is("import") && !p.peek(1).is("(", "."):
		return p.importDeclaration()
	case first.is("interface") && p.peek(1).kind == wordToken:
		p.until("{")
		p.next()
		return nothing()
	case first.is("type") && p.peek(1).kind == wordToken && !p.peek(1).startsLine:
		p.until("=")
		p.next()
		p.skipType()
		return nothing()
	}
	return p.sequence()
}

func (p *parser) sequence() *Node {
	n := p.tuple()
	if n.Kind == List && n.Text == "" {
		n.Kind = Block
	}
	return n
}

func (p *parser) declarations() *Node {
	var list []*Node
	for more := true; more; more = p.accept(",") {
		target, value := p.operand(), &Node{Kind: Name, Text: "undefined"}
		if p.accept(":") {
			p.skipType()
		}
		if p.accept("=") {
			value = p.expression()
		}
		list = append(list, join(Assign, ":=", target, value))
	}
	return join(Block, "", list...)
}

// enum reads one of TypeScript's as an object. A member with no value has the number after the one before it.
func (p *parser) enum() *Node {
	p.accept("const")
	p.next()
	name, body := p.next(), p.next()
	object, next := body.node(Object), 0
	for inside := p.over(body.inner); !inside.done(); inside.next() {
		key, value := inside.next().node(String), &Node{Kind: Number, Text: strconv.Itoa(next)}
		if inside.accept("=") {
			value = inside.expression()
		}
		if number, err := strconv.Atoi(value.Text); err == nil {
			next = number + 1
		}
		object.Kids = append(object.Kids, pair(key, value))
		inside.until(",")
	}
	return join(Assign, ":=", name.node(Name), object)
}

func (p *parser) forLoop() *Node {
	p.accept("await")
	header := p.over(p.next().inner)
	if header.peek(1).is("of", "in") || header.peek(2).is("of", "in") {
		header.accept("const", "let", "var")
		target := header.operand()
		header.next()
		return join(Loop, "", target, header.expression(), p.statement())
	}
	return join(Block, "", header.statements(), join(Loop, "", nothing(), nothing(), p.statement()))
}

func (p *parser) arms() (arms []arm) {
	var labels []*Node
	var fallsThrough []bool
	for !p.done() {
		isDefault := !p.next().is("case")
		labels = append(labels, p.expression())
		p.accept(":")
		body := p.until("case", "default").statements()
		if isDefault {
			labels = nil
		}
		if len(body.Kids) > 0 {
			fallsThrough = append(fallsThrough, !hasJump(body))
			dropBreak(body)
			arms, labels = append(arms, arm{labels, body}), nil
		}
	}
	for i := len(arms) - 2; i >= 0; i-- {
		if fallsThrough[i] {
			arms[i].body = join(Block, "fallthrough", arms[i].body, arms[i+1].body)
		}
	}
	return arms
}

// hasJump reports whether a statement holds a break or a return in its blocks and branches.
func hasJump(n *Node) bool {
	switch n.Kind {
	case Jump, Return:
		return true
	case Block, If, Try:
		// What falls through is shared by several cases, and looking into each would take very long.
		return n.Text == "fallthrough" || slices.ContainsFunc(n.Kids, hasJump)
	}
	return false
}

// dropBreak removes the break that ends a case.
func dropBreak(body *Node) {
	for body.Kind == Block && len(body.Kids) > 0 {
		body = body.Kids[len(body.Kids)-1]
	}
	if body.Kind == Jump && body.Text == "break" {
		body.Kind = Unknown
	}
}

func (p *parser) try() *Node {
	try := join(Try, "", p.statement(), nothing(), nothing())
	if keyword := p.peek(0); p.accept("catch") {
		variable := nothing()
		if p.peek(0).is("(") {
			variable = p.over(p.next().inner).operand()
		}
		catch := keyword.node(Catch, variable, p.statement())
		catch.Text = "Error"
		try.Kids = append(try.Kids, catch)
	}
	if p.accept("finally") {
		try.Kids[2] = p.statement()
	}
	return try
}

func (p *parser) importDeclaration() *Node {
	p.next()
	var targets []*Node
	for !p.done() && p.peek(0).kind != stringToken {
		if t := p.next(); t.is("{") {
			targets = append(targets, p.object(t))
		} else if t.kind == wordToken && !t.is("as", "from", "type") {
			targets = append(targets, t.node(Name))
		}
	}
	module := p.next().node(Import)
	block := join(Block, "import", module)
	for _, target := range targets {
		block.Kids = append(block.Kids, join(Assign, ":=", target, module))
	}
	return block
}

// object reads an object literal, or a pattern that takes one apart.
func (p *parser) object(group token) *Node {
	object := group.node(Object)
	for inside := p.over(group.inner); !inside.done(); inside.next() {
		object.Kids = append(object.Kids, inside.member())
		inside.until(",")
	}
	return object
}

func (p *parser) member() *Node {
	if p.peek(0).is("...") {
		return p.expression()
	}
	for p.peek(0).is("async", "static", "get", "set", "private", "public", "readonly") && p.peek(1).kind == wordToken {
		p.next()
	}
	p.accept("#")
	name := p.next()
	key := name.node(String)
	if name.kind == groupToken {
		key.Kind = Unknown
	}
	switch {
	case p.accept(":", "as"):
		return pair(key, p.expression())
	case p.peek(0).is("("):
		return pair(key, p.function(name))
	case p.accept("="):
		return pair(key, join(Assign, "=", name.node(Name), p.expression()))
	}
	return pair(key, name.node(Name))
}
