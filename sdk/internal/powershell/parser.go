package powershell

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits are the sizes past which [Parse] gives up.
type Limits struct{ Depth, Nodes int }

// A Failure is the place where parsing stopped.
type Failure struct {
	// Start is the offset of the statement that failed, and Offset that of the fault in it.
	Start, Offset int
	// TooDeep and TooLarge are true where the code is past a limit, and may well be right.
	TooDeep, TooLarge bool
}

// Placeholder starts a word that stands for a value which is not known. It is taken wherever a value may be.
const Placeholder = '\ufdd0'

// Parse reads code from an offset on. With a failure, it returns the statements before that.
func Parse(code string, from int, limits Limits) (script *Block, failure *Failure) {
	p := &parser{code: code, at: from, limits: limits, line: 1}
	script = &Block{Source: code}
	start := from
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case *Failure:
			failure = caught
			failure.Start = start
		default:
			panic(caught)
		}
	}()
	script.Parameters = p.parameterBlock()
	for p.skipSeparators(); p.peek() != end; p.skipSeparators() {
		start = p.at
		script.Statements = append(script.Statements, p.endedStatement())
	}
	return script, nil
}

// A parser reads characters and not tokens, since what makes a token depends on the grammar: 1+2 is
// one word after a command, and three elsewhere. It panics with a *Failure.
type parser struct {
	code string
	at   int

	limits       Limits
	depth, nodes int
	// line is that of the offset counted.
	line, counted int
}

// end is what peek returns after the last character.
const end rune = -1

func (p *parser) fail() { panic(&Failure{Offset: p.at}) }

// enter must be followed by leave.
func (p *parser) enter() {
	p.depth++
	if p.depth > p.limits.Depth {
		panic(&Failure{Offset: p.at, TooDeep: true})
	}
	p.count()
}

func (p *parser) leave() { p.depth-- }

func (p *parser) count() {
	p.nodes++
	if p.nodes > p.limits.Nodes {
		panic(&Failure{Offset: p.at, TooLarge: true})
	}
}

func (p *parser) currentLine() int {
	if p.at > p.counted {
		p.line += strings.Count(p.code[p.counted:p.at], "\n")
		p.counted = p.at
	}
	return p.line
}

// peek gives typographic quotes and dashes as plain ones, which is how PowerShell takes them.
func (p *parser) peek() rune { return p.peekAhead(0) }

func (p *parser) peekAhead(characters int) rune {
	rest := p.code[p.at:]
	for ; characters > 0; characters-- {
		_, size := utf8.DecodeRuneInString(rest)
		rest = rest[size:]
	}
	if rest == "" {
		return end
	}
	switch char, _ := utf8.DecodeRuneInString(rest); char {
	case '‘', '’', '‚', '‛':
		return '\''
	case '“', '”', '„':
		return '"'
	case '–', '—', '―':
		return '-'
	default:
		return char
	}
}

// next returns the character as it is written.
func (p *parser) next() string {
	_, size := utf8.DecodeRuneInString(p.code[p.at:])
	p.at += size
	return p.code[p.at-size : p.at]
}

func (p *parser) sees(text string) bool { return strings.HasPrefix(p.code[p.at:], text) }

func (p *parser) take(text string) bool {
	if !p.sees(text) {
		return false
	}
	p.at += len(text)
	return true
}

// expect takes a sign, which may be on a later line.
func (p *parser) expect(sign string) {
	p.skipLines()
	if !p.take(sign) {
		p.fail()
	}
}

func (p *parser) takeWhile(fits func(rune) bool) string {
	start := p.at
	for char := p.peek(); char != end && fits(char); char = p.peek() {
		p.next()
	}
	return p.code[start:p.at]
}

// skipSpace passes comments and continued lines too.
func (p *parser) skipSpace() {
	for {
		switch char := p.peek(); {
		case isSpace(char):
			p.next()
		case char == '#':
			p.takeWhile(func(char rune) bool { return !isNewline(char) })
		case p.take("`\r\n"):
		case char == '`' && (isNewline(p.peekAhead(1)) || isSpace(p.peekAhead(1))):
			p.next()
			p.next()
		case p.take("<#"):
			length := strings.Index(p.code[p.at:], "#>")
			if length < 0 {
				p.fail()
			}
			p.at += length + len("#>")
		default:
			return
		}
	}
}

func (p *parser) skipLines() {
	for p.skipSpace(); isNewline(p.peek()); p.skipSpace() {
		p.next()
	}
}

func (p *parser) skipSeparators() {
	for p.skipLines(); p.take(";"); {
		p.skipLines()
	}
}

// keyword returns the word at hand in lower case, or "" where it is only the start of a name.
func (p *parser) keyword() string {
	start := p.at
	word := p.takeWhile(unicode.IsLetter)
	after := p.peek()
	p.at = start
	if !endsWord(after) && !isOneOf(after, `[$"'`) {
		return ""
	}
	return strings.ToLower(word)
}

// takeKeyword takes one that may be on a later line, and otherwise stays where it is.
func (p *parser) takeKeyword(word string) bool {
	start := p.at
	p.skipLines()
	if p.keyword() != word {
		p.at = start
		return false
	}
	p.takeWhile(unicode.IsLetter)
	return true
}

func isOneOf(char rune, signs string) bool { return char != end && strings.ContainsRune(signs, char) }

func isNewline(char rune) bool { return char == '\n' || char == '\r' }

func isSpace(char rune) bool { return char == '\ufeff' || (unicode.IsSpace(char) && !isNewline(char)) }

func isDigit(char rune) bool { return '0' <= char && char <= '9' }

func isNamePart(char rune) bool {
	return char == '_' || unicode.IsLetter(char) || unicode.IsDigit(char)
}

// endsWord reports whether a character ends a command's name or argument.
func endsWord(char rune) bool { return endsCommand(char) || isSpace(char) || isOneOf(char, "({,") }

func endsCommand(char rune) bool { return char == end || isOneOf(char, "\r\n;|&)}") }
