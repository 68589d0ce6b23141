package secret

import "strings"

// An argument is a word of a command line, without the quotes around it.
type argument struct {
	text  string
	start int // its offset in the whole text
}

// from returns what is left of the argument after its first n bytes, again without quotes.
func (a argument) from(n int) argument {
	a = argument{a.text[n:], a.start + n}
	for _, quote := range [...]string{`"`, "'", `\"`} {
		if rest, ok := strings.CutPrefix(a.text, quote); ok {
			return argument{strings.TrimSuffix(rest, quote), a.start + len(quote)}
		}
	}
	return a
}

// A command is the words between two of a shell's separators.
type command struct {
	args  []argument
	input []argument // what it is given on its standard input: by echo and a pipe, or by << or <<<
}

// maxNesting is how deep a command may lie in quotes, as in ssh host "sh -c 'mysql …'".
const maxNesting = 3

// eachCommand calls visit for every command in line, and for those within its quoted words. It splits words
// roughly, with no shell's parser, since the text may be cut short, in another shell's syntax, or prose.
func eachCommand(line argument, nesting int, visit func(command)) {
	var c command
	for at := 0; at <= len(line.text); {
		rest := line.text[at:]
		length := wordLength(rest)
		switch {
		case hasAnyPrefix(rest, "\\\n", "\\\r\n"):
			length = strings.IndexByte(rest, '\n') + 1
		case length > 0:
			arg := argument{rest[:length], line.start + at}
			c.args = append(c.args, arg.from(0))
			if quote := strings.IndexAny(arg.text, `"'`); quote >= 0 && nesting < maxNesting {
				if inner := arg.from(quote); strings.Contains(inner.text, " ") {
					eachCommand(inner, nesting+1, visit)
				}
			}
		case !hasAnyPrefix(rest, " ", "\t"):
			c.takeHereInput(argument{rest, line.start + at})
			visit(c)
			c = command{input: c.piped(rest)}
		}
		at += max(length, 1)
	}
}

// wordLength returns the length of the word that text starts with. A quote that is not closed runs to the end.
func wordLength(text string) int {
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quote != '\'':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case strings.IndexByte(" \t\r\n;|&()`", c) >= 0:
			return i
		}
	}
	return len(text)
}

// piped returns what c prints, if it is an echo and the text after it starts with a pipe.
func (c command) piped(after string) (printed []argument) {
	if len(c.args) == 0 {
		return c.input // a pipe may end its line
	}
	isPipe := strings.HasPrefix(after, "|") && !strings.HasPrefix(after, "||")
	if !isPipe || !isOneOf(c.args[0].text, "echo", "printf", "yes") {
		return nil
	}
	for _, arg := range c.args[1:min(len(c.args), maxArguments)] {
		if !strings.Contains(arg.text, "%s") {
			printed = append(printed, arg)
		}
	}
	return printed
}

// takeHereInput moves a here-string out of c's arguments, or reads a here-document from the text after c.
func (c *command) takeHereInput(after argument) {
	const longestDocument = 2000
	for i, arg := range c.args {
		if !strings.HasPrefix(arg.text, "<<") {
			continue
		}
		word := arg.from(len(arg.text) - len(strings.TrimLeft(arg.text, "<-")))
		if word.text == "" && i+1 < len(c.args) {
			word = c.args[i+1]
		}
		if !strings.HasPrefix(arg.text, "<<<") {
			document, _, _ := strings.Cut(head(after.text, longestDocument), "\n"+word.text)
			word = argument{document, after.start}.from(min(1, len(document)))
		}
		c.args, c.input = c.args[:i], []argument{word}
		return
	}
}
