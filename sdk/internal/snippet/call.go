package snippet

import (
	"iter"
	"strings"
)

// A Call is a function's name, and what it is given.
type Call struct {
	Name string
	// receiver is the name before the dot, or ")" for the result of another call.
	receiver string
	// before ends at the dot.
	before []token
	// rest starts at the first argument, and ends lists the symbols that end the last.
	rest []token
	ends string
}

func (c Call) arguments() []Expression { return splitAtCommas(c.rest, c.ends) }

// subject returns what a method is called on: Path("a") / "b" in (Path("a") / "b").unlink().
func (c Call) subject() Expression {
	tokens := c.before[max(0, len(c.before)-longestExpression):]
	start, depth := len(tokens), 0
	for ; start > 0; start-- {
		switch t := tokens[start-1]; {
		case t.is(")]"):
			depth++
		case t.is("([") && depth > 0:
			depth--
		case depth > 0, t.is("."):
		case t.kind != identifier, start < len(tokens) && !tokens[start].is(".(["):
			return tokens[start:]
		}
	}
	return tokens
}

// An Expression is a run of tokens.
type Expression []token

// Argument returns an argument, counting from 0, or nil when there are too few.
func (c Call) Argument(i int) Expression {
	if arguments := c.arguments(); i < len(arguments) {
		return arguments[i]
	}
	return nil
}

// Source returns the expression without spaces or quotes.
func (e Expression) Source() string {
	var text strings.Builder
	for _, t := range e {
		text.WriteString(strings.TrimSpace(t.text))
	}
	return text.String()
}

// Calls yields the calls in code that are outside its strings and comments.
func Calls(code string, language Language) iter.Seq[Call] {
	return func(yield func(Call) bool) {
		tokens := tokenize(code, language)
		for i := range tokens {
			if call, ok := callAt(tokens, i, language); ok && !yield(call) {
				return
			}
		}
	}
}

func callAt(tokens []token, i int, language Language) (Call, bool) {
	if tokens[i].kind != identifier {
		return Call{}, false
	}
	call, rest := Call{Name: tokens[i].text, ends: ";\n"}, tokens[i+1:]
	nextIs := func(marks string) bool { return len(rest) > 0 && rest[0].is(marks) }
	if nextIs("(") {
		rest, call.ends = rest[1:], ";"
	} else if language != Ruby || nextIs("=,.") {
		return Call{}, false
	}
	if i >= 2 && tokens[i-1].is(".") {
		call.receiver, call.before = tokens[i-2].text, tokens[:i-1]
	}
	call.rest = rest
	return call, true
}

// longestExpression, in tokens, keeps nested calls from each being read to the end of the code.
const longestExpression = 128

// splitAtCommas reads expressions up to one of the ends, or a bracket that closes an earlier one.
func splitAtCommas(tokens []token, ends string) []Expression {
	var expressions []Expression
	start, end, depth := 0, 0, 0
	for ; end < min(len(tokens), longestExpression); end++ {
		t := tokens[end]
		if depth == 0 && (t.is(")]}") || t.is(ends) || t.endsExpression()) {
			break
		}
		switch {
		case t.is("([{"):
			depth++
		case t.is(")]}"):
			depth--
		case t.is(",") && depth == 0:
			expressions, start = append(expressions, tokens[start:end]), end+1
		}
	}
	return append(expressions, tokens[start:end])
}
