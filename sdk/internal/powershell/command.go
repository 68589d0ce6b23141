package powershell

import "unicode"

func (p *parser) command() Stage {
	p.skipSpace()
	c := &Command{}
	stage := Stage{Node: c, Line: p.currentLine()}
	if p.peek() == '.' && (endsWord(p.peekAhead(1)) || isOneOf(p.peekAhead(1), `$"'`)) {
		p.next()
		c.Sourced = true
	} else if !p.sees("&&") {
		p.take("&")
	}
	p.skipSpace()
	c.Name = p.argumentValue()
	endsParameters := false
	for {
		previousEnd := p.at
		p.skipSpace()
		switch {
		case endsCommand(p.peek()):
			return stage
		case p.redirect(&stage):
		case p.sees("--%") && endsWord(p.peekAhead(len("--%"))):
			c.Verbatim = p.verbatim()
		default:
			adjoins := p.at == previousEnd
			endsParameters = endsParameters || (p.sees("--") && endsWord(p.peekAhead(len("--"))))
			argument := p.argument(endsParameters)
			argument.Adjoins = adjoins
			c.Arguments = append(c.Arguments, argument)
		}
	}
}

// verbatim reads --% and the rest of the command, which a pipe ends unless it is in quotes.
func (p *parser) verbatim() string {
	p.take("--%")
	quoted := false
	return p.takeWhile(func(char rune) bool {
		quoted = quoted != (char == '"')
		return !isNewline(char) && (quoted || (char != '|' && !p.sees("&&")))
	})
}

func (p *parser) argument(onlyValues bool) Argument {
	p.count()
	start := p.at
	if first := p.peekAhead(1); !onlyValues && p.peek() == '-' && (unicode.IsLetter(first) || isOneOf(first, "_?")) {
		p.next()
		name := p.takeWhile(func(char rune) bool { return isNamePart(char) || isOneOf(char, "-?") })
		if p.take(":") {
			p.skipSpace()
			return Argument{Parameter: name, Value: p.argumentList()}
		}
		if endsWord(p.peek()) && p.peek() != ',' {
			return Argument{Parameter: name}
		}
		p.at = start // a program's flag, such as -Dname=value
	}
	return Argument{Value: p.argumentList()}
}

func (p *parser) argumentList() Node {
	items := []Node{p.argumentValue()}
	for {
		valueEnd := p.at
		p.skipSpace()
		if !p.take(",") {
			p.at = valueEnd
			break
		}
		p.skipLines()
		items = append(items, p.argumentValue())
	}
	if len(items) == 1 {
		return items[0]
	}
	return &List{Items: items}
}

// argumentValue reads an expression where one starts, and else a word.
func (p *parser) argumentValue() Node {
	p.enter()
	defer p.leave()
	switch char, second := p.peek(), p.peekAhead(1); {
	case isOneOf(char, `({"'`), char == '$' && second == '(', char == '@' && isOneOf(second, `({"'`):
		return p.postfix(p.primary())
	case char == '$', char == '@':
		start := p.at
		p.next()
		if p.seesVariableName() {
			variable := &Variable{Name: p.variableName(), Splatted: char == '@'}
			if endsWord(p.peek()) || p.seesMember() || p.peek() == '[' {
				return p.postfix(variable)
			}
		}
		p.at = start // the variable is the start of a longer word, as in $HOME\notes
	case char == '<', endsWord(char):
		p.fail()
	}
	return p.word()
}

// redirect reads one, if one starts here.
func (p *parser) redirect(stage *Stage) bool {
	stream := '1'
	if isOneOf(p.peek(), "123456*") && p.peekAhead(1) == '>' {
		stream = p.peek()
		p.next()
	}
	if !p.take(">") {
		return false
	}
	if p.take("&") {
		p.takeWhile(isDigit)
		return true
	}
	redirect := Redirect{Appends: p.take(">"), TakesOutput: stream == '1' || stream == '*'}
	p.skipSpace()
	redirect.File = p.argumentValue()
	stage.Redirects = append(stage.Redirects, redirect)
	return true
}
