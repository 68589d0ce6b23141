package powershell

import (
	"strconv"
	"strings"
)

// A template is a string that is being read.
type template struct {
	parts []Node
	text  strings.Builder
}

func (t *template) add(part Node) {
	if t.text.Len() > 0 {
		t.parts = append(t.parts, &Text{Value: t.text.String()})
		t.text.Reset()
	}
	if part != nil {
		t.parts = append(t.parts, part)
	}
}

func (t *template) finish(bare bool) Node {
	if t.parts == nil {
		return &Text{Value: t.text.String(), Bare: bare}
	}
	t.add(nil)
	return &Template{Parts: t.parts, Bare: bare}
}

// word reads an argument that does not start with a quote. It may have quoted parts further on.
func (p *parser) word() Node {
	var t template
	for !endsWord(p.peek()) {
		if isOneOf(p.peek(), `"'`) {
			p.quoted(&t)
		} else {
			p.expanding(&t)
		}
	}
	return t.finish(true)
}

func (p *parser) quoted(t *template) {
	quote := p.peek()
	p.next()
	for {
		switch char := p.peek(); {
		case char == end:
			p.fail()
		case char == quote:
			p.next()
			if p.peek() != quote {
				return
			}
			t.text.WriteString(p.next())
		case quote == '"':
			p.expanding(t)
		default:
			t.text.WriteString(p.next())
		}
	}
}

// hereString reads from @" or @' to the line that starts with the same in reverse.
func (p *parser) hereString() Node {
	p.take("@")
	quote := p.peek()
	p.next()
	if p.takeWhile(isSpace); !p.takeNewline() {
		p.fail()
	}
	var t template
	for newline := ""; p.peek() != quote || p.peekAhead(1) != '@'; {
		t.text.WriteString(newline)
		for !isNewline(p.peek()) {
			switch {
			case p.peek() == end:
				p.fail()
			case quote == '"' && (p.peek() != '`' || !isNewline(p.peekAhead(1))):
				p.expanding(&t)
			default:
				t.text.WriteString(p.next())
			}
		}
		start := p.at
		p.takeNewline()
		newline = p.code[start:p.at]
	}
	p.next()
	p.next()
	return t.finish(false)
}

func (p *parser) takeNewline() bool { return p.take("\r\n") || p.take("\n") || p.take("\r") }

// expanding reads a character, an escape, a variable or a $( ).
func (p *parser) expanding(t *template) {
	switch {
	case p.take("`"):
		t.text.WriteString(p.escaped())
	case p.take("$("):
		p.enter()
		defer p.leave()
		t.add(&Group{Statements: p.statements(")")})
	case !p.take("$"):
		t.text.WriteString(p.next())
	case p.seesVariableName():
		p.count()
		t.add(&Variable{Name: p.variableName()})
	default:
		t.text.WriteByte('$')
	}
}

// escaped returns what stands after a backtick.
func (p *parser) escaped() string {
	const letters, controls = "0abefnrtv", "\x00\a\b\x1b\f\n\r\t\v"
	if p.take("u{") {
		code, err := strconv.ParseUint(p.takeWhile(isNamePart), 16, 21)
		if err != nil || !p.take("}") || rune(code) == Placeholder {
			p.fail()
		}
		return string(rune(code))
	}
	char := p.next()
	if i := strings.Index(letters, char); i >= 0 && char != "" {
		return controls[i : i+1]
	}
	return char
}

func (p *parser) seesVariableName() bool { return isNamePart(p.peek()) || isOneOf(p.peek(), "{?$^") }

// variableName reads what follows a $.
func (p *parser) variableName() string {
	if p.take("{") {
		name := p.takeWhile(func(char rune) bool { return char != '}' })
		p.expect("}")
		return name
	}
	if isOneOf(p.peek(), "?$^") {
		return p.next()
	}
	name := p.takeWhile(func(char rune) bool { return isNamePart(char) || char == '?' || (char == ':' && !p.sees("::")) })
	if name == "" || strings.HasSuffix(name, ":") {
		p.fail()
	}
	return name
}
