package shell

import (
	"runtime"
	"strings"
	"unicode"
)

const (
	// maxFrames is far more stack than MaxDepth levels need, and far less than would overflow.
	maxFrames = 100 * MaxDepth
	// maxPieces bounds the syntax tree, in which a word or an operator takes some 200 bytes.
	maxPieces = 500_000
)

// A guardedInput stops the parser, which has no limits of its own. The parser asks for a kilobyte
// at a time, so each read is a chance to see how deep and how far it has gone.
type guardedInput struct {
	text   *strings.Reader
	reader *reader
	// excess is the length of the end of the text that lies past maxPieces.
	excess int
}

func (r *reader) guarded(code string) *guardedInput {
	return &guardedInput{text: strings.NewReader(code), reader: r, excess: len(pastMaxPieces(code))}
}

func (in *guardedInput) Read(buffer []byte) (int, error) {
	var caller [1]uintptr
	if in.text.Size() > int64(len(buffer)) && runtime.Callers(maxFrames, caller[:]) > 0 {
		in.reader.tooDeep()
	}
	if in.text.Len() < in.excess {
		in.reader.tooManyPieces()
	}
	if in.reader.err != nil {
		return 0, in.reader.err
	}
	return in.text.Read(buffer)
}

// pastMaxPieces returns the lines that would make the syntax tree too large. It estimates from
// the text, since the parser shows nothing of a statement until its end.
func pastMaxPieces(code string) string {
	if len(code) <= maxPieces {
		return ""
	}
	pieces, skipBodies := 0, true
	for code != "" {
		line, rest, _ := strings.Cut(code, "\n")
		pieces += 1 + countPieces(line)
		if delimiter, quoted := heredocOpenedBy(line); delimiter != "" && skipBodies {
			// After one that is never closed, further searches would each read to the end.
			var body string
			body, rest, skipBodies = cutHeredoc(rest, delimiter)
			if !quoted {
				pieces += countExpansions(body)
			}
		}
		if pieces > maxPieces {
			return code
		}
		code = rest
	}
	return ""
}

// countPieces counts spaces and punctuation, at any of which a node of the tree may start.
func countPieces(line string) (n int) {
	for _, char := range line {
		if char <= unicode.MaxASCII && !unicode.IsLetter(char) && !unicode.IsDigit(char) {
			n++
		}
	}
	return n
}

// countExpansions counts the pieces in a here-document, whose plain text makes none.
func countExpansions(body string) (n int) {
	for line := range strings.Lines(body) {
		if strings.Contains(line, "$(") || strings.Contains(line, "`") {
			n += countPieces(line)
		} else {
			n += strings.Count(line, "$")
		}
	}
	return n
}

func heredocOpenedBy(line string) (delimiter string, quoted bool) {
	_, word, _ := strings.Cut(line, "<<")
	word = strings.TrimLeft(word, "- \t")
	if end := strings.IndexAny(word, " \t;&|<>)"); end >= 0 {
		word = word[:end]
	}
	delimiter = strings.Trim(word, `'"\`)
	return delimiter, delimiter != word
}

func cutHeredoc(text, delimiter string) (body, rest string, closed bool) {
	end := 0
	for line := range strings.Lines(text) {
		if strings.Trim(line, "\t\n") == delimiter {
			return text[:end], text[end+len(line):], true
		}
		end += len(line)
	}
	return "", text, false
}
