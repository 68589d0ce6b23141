package shell

import (
	"slices"
	"strings"
)

// A cmdToken is an operator, or a word with its quotes.
type cmdToken struct {
	text       string
	isOperator bool
	line       int
}

// cmdOperators has each before any that it starts with.
var cmdOperators = [...]string{
	"&&", "||", "2>&1", "1>&2", ">&2", "2>>", "2>", "1>>", "1>", ">>", ">", "<", "&", "|", "\n",
}

// cmdTokens leaves out the ^ that makes a sign plain. A bracket counts only where cmd looks for one.
func cmdTokens(code string, limit int) []cmdToken {
	var tokens []cmdToken
	line, open := 1, 0
	for len(tokens) <= limit {
		code = strings.TrimLeft(code, " \t\r")
		if code == "" {
			break
		}
		token := cmdToken{isOperator: true, line: line}
		if i := slices.IndexFunc(cmdOperators[:], func(sign string) bool { return strings.HasPrefix(code, sign) }); i >= 0 {
			token.text, code = cmdOperators[i], code[len(cmdOperators[i]):]
		} else if code[0] == '(' {
			token.text, code, open = "(", code[1:], open+1
		} else if code[0] == ')' && open > 0 {
			token.text, code, open = ")", code[1:], open-1
		} else {
			token.isOperator = false
			token.text, code = cutCmdWord(code, open > 0)
		}
		tokens = append(tokens, token)
		if token.text == "\n" {
			line++
		}
	}
	return tokens
}

func cutCmdWord(code string, inBrackets bool) (word, rest string) {
	var text strings.Builder
	for quoted := false; code != "" && code[0] != '\n'; code = code[1:] {
		switch char := code[0]; {
		case char == '"':
			quoted = !quoted
		case quoted:
		case char == '^' && len(code) > 1:
			code = code[1:]
		case strings.IndexByte(" \t\r&|<>", char) >= 0, char == ')' && inBrackets:
			return text.String(), code
		}
		text.WriteByte(code[0])
	}
	return text.String(), code
}

// A cmdStatement is a command, a block, an if or a for, with the operator that leads to it.
type cmdStatement struct {
	after string
	line  int
	// words are those of a command, or what stands between if or for and the body.
	words     []string
	keyword   string
	redirects []cmdRedirect
	// set is what a for goes through.
	set             []string
	body, otherwise []cmdStatement
}

type cmdRedirect struct{ operator, file string }

// A cmdParser rejects nothing, since cmd runs whatever it can make out.
type cmdParser struct {
	*reader
	tokens []cmdToken
}

func (p *cmdParser) sees(operators ...string) bool {
	return len(p.tokens) > 0 && p.tokens[0].isOperator && slices.Contains(operators, p.tokens[0].text)
}

func (p *cmdParser) seesWord() bool { return len(p.tokens) > 0 && !p.tokens[0].isOperator }

func (p *cmdParser) next() string {
	if len(p.tokens) == 0 {
		return ""
	}
	text := p.tokens[0].text
	p.tokens = p.tokens[1:]
	return text
}

// statements reads up to one of the operators, and leaves that.
func (p *cmdParser) statements(ends ...string) []cmdStatement {
	defer p.leave()
	var statements []cmdStatement
	for after, mayGoOn := "", p.enter(); mayGoOn && p.err == nil && len(p.tokens) > 0 && !p.sees(ends...); {
		if p.sees("&", "&&", "||", "|", "\n", ")") {
			after = p.next()
			continue
		}
		statement := p.statement()
		statement.after = after
		statements = append(statements, statement)
	}
	return statements
}

func (p *cmdParser) statement() cmdStatement {
	s := cmdStatement{line: p.tokens[0].line}
	switch first := strings.ToLower(strings.TrimLeft(p.tokens[0].text, "@")); {
	case p.sees("("):
		s.body = p.block()
	case first == "rem" || strings.HasPrefix(first, ":"):
		for len(p.tokens) > 0 && !p.sees("\n") {
			p.next()
		}
	case first == "if":
		p.ifStatement(&s)
	case first == "for":
		p.forStatement(&s)
	}
	for open := 0; len(p.tokens) > 0 && !p.sees("&", "&&", "||", "|", "\n") && (open > 0 || !p.sees(")")); {
		switch {
		case p.sees("2>&1", "1>&2", ">&2"):
			p.next()
		case p.sees("2>>", "2>", "1>>", "1>", ">>", ">", "<"):
			s.redirects = append(s.redirects, cmdRedirect{p.next(), p.next()})
		case p.sees("("):
			open++
			p.next()
		case p.sees(")"):
			open--
			p.next()
		default:
			s.words = append(s.words, p.next())
		}
	}
	return s
}

func (p *cmdParser) block() []cmdStatement {
	p.next()
	defer p.next()
	return p.statements(")")
}

// ifStatement takes the rest of the line for its body, unless that is in brackets.
func (p *cmdParser) ifStatement(s *cmdStatement) {
	s.keyword = strings.ToLower(strings.TrimLeft(p.next(), "@"))
	for p.seesWord() && !isWholeCondition(s.words) {
		s.words = append(s.words, p.next())
	}
	s.body = p.branch()
	if p.seesWord() && strings.EqualFold(p.tokens[0].text, "else") {
		p.next()
		s.otherwise = p.branch()
	}
}

func (p *cmdParser) branch() []cmdStatement {
	if p.sees("(") {
		return p.block()
	}
	return p.statements("\n", ")")
}

// isWholeCondition knows exist X, defined X, errorlevel N, A==B and A EQU B.
func isWholeCondition(words []string) bool {
	for len(words) > 0 && containsFold([]string{"/i", "not"}, words[0]) {
		words = words[1:]
	}
	left, right, compares := strings.Cut(strings.Join(words, ""), "==")
	if compares {
		return left != "" && right != ""
	}
	return len(words) >= 3 || (len(words) == 2 && containsFold([]string{"exist", "defined", "errorlevel"}, words[0]))
}

func (p *cmdParser) forStatement(s *cmdStatement) {
	s.keyword = strings.ToLower(strings.TrimLeft(p.next(), "@"))
	for p.seesWord() {
		s.words = append(s.words, p.next())
	}
	if !p.sees("(") {
		return
	}
	for p.next(); len(p.tokens) > 0 && !p.sees(")"); {
		s.set = append(s.set, p.next())
	}
	p.next() // the bracket
	p.next() // do
	s.body = p.branch()
}
