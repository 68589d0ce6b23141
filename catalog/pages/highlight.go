package pages

import (
	"go/scanner"
	"go/token"
	"html/template"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The classes of site.css that colour code.
const (
	commentClass  = "c"
	keywordClass  = "k"
	numberClass   = "n"
	propertyClass = "p"
	stringClass   = "s"
)

// A painter copies code to HTML, wrapping the parts that it is told about, in order.
type painter struct {
	code string
	// marked, if set, tells of each byte whether it is drawn as if with a marker pen.
	marked []bool
	done   int
	html   strings.Builder
}

func (p *painter) paint(class string, start, end int) {
	if end = min(end, len(p.code)); p.done <= start && start < end {
		p.copyTo(start)
		p.html.WriteString(`<span class="` + class + `">`)
		p.copyTo(end)
		p.html.WriteString("</span>")
	}
}

func (p *painter) copyTo(end int) {
	for p.done < end {
		start, isMarked := p.done, p.isMarked(p.done)
		for p.done < end && p.isMarked(p.done) == isMarked {
			p.done++
		}
		text := escapeCode.Replace(p.code[start:p.done])
		if isMarked {
			text = "<mark>" + text + "</mark>"
		}
		p.html.WriteString(text)
	}
}

func (p *painter) isMarked(at int) bool { return p.marked != nil && p.marked[at] }

var escapeCode = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// highlight returns code as HTML. A language that is not known gets no colour.
func highlight(language, code string) template.HTML {
	p := painter{code: visible(strings.TrimRight(strings.ReplaceAll(code, "\r\n", "\n"), "\n"))}
	return p.render(language)
}

// A scriptSyntax is what colouring has to know of a small language.
type scriptSyntax struct {
	names           []string
	comment, quotes string
	keywords        []string
	// hasBareKeys is set where a word before a colon is a key. Elsewhere only a string is.
	hasBareKeys bool
}

var scriptSyntaxes = []scriptSyntax{
	{names: []string{"json", "jsonc", "jsonl"}, comment: "//", quotes: `"`, keywords: []string{"true", "false", "null"}},
	{names: []string{"yaml", "yml"}, comment: "#", quotes: `"'`, hasBareKeys: true},
	{names: []string{"js", "mjs", "cjs", "ts", "javascript"}, comment: "//", quotes: "\"'`", keywords: []string{
		"async", "await", "catch", "const", "else", "for", "function", "if", "import", "let", "new", "return", "throw",
		"try", "var", "while",
	}},
	{names: []string{"sh", "bash", "shell"}, comment: "#", quotes: `"'`, keywords: []string{
		"case", "do", "done", "elif", "else", "esac", "exit", "fi", "for", "if", "in", "return", "then", "while",
	}},
	{names: []string{"py", "python"}, comment: "#", quotes: `"'`, keywords: []string{
		"and", "as", "def", "elif", "else", "except", "for", "from", "if", "import", "in", "not", "or", "raise",
		"return", "try", "while", "with",
	}},
}

func (p *painter) render(language string) template.HTML {
	if language == "go" {
		p.goSource()
	}
	for _, syntax := range scriptSyntaxes {
		if slices.Contains(syntax.names, language) {
			p.script(syntax)
		}
	}
	p.copyTo(len(p.code))
	return template.HTML(p.html.String())
}

func (p *painter) goSource() {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(p.code))
	s.Init(file, []byte(p.code), nil, scanner.ScanComments)
	for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
		start := file.Offset(pos)
		switch {
		case kind == token.COMMENT:
			p.paint(commentClass, start, start+len(text))
		case kind == token.STRING || kind == token.CHAR:
			p.paint(stringClass, start, start+len(text))
		case kind == token.INT || kind == token.FLOAT:
			p.paint(numberClass, start, start+len(text))
		case kind.IsKeyword():
			p.paint(keywordClass, start, start+len(text))
		}
	}
}

// script colours what most small languages share. A string ends with its line, so that a stray
// quote spoils no more than that.
func (p *painter) script(syntax scriptSyntax) {
	for at := 0; at < len(p.code); {
		rest, size, class := p.code[at:], 1, ""
		followsSpace := at == 0 || p.code[at-1] <= ' '
		switch {
		case strings.HasPrefix(rest, syntax.comment) && followsSpace:
			line, _, _ := strings.Cut(rest, "\n")
			size, class = len(line), commentClass
		case strings.IndexByte(syntax.quotes, rest[0]) >= 0:
			size, class = stringLength(rest), stringClass
		case isWordByte(rest[0]):
			for size < len(rest) && isWordByte(rest[size]) {
				size++
			}
			if slices.Contains(syntax.keywords, rest[:size]) {
				class = keywordClass
			} else if strings.Trim(rest[:size], "0123456789") == "" {
				class = numberClass
			}
		}
		isBareKey := syntax.hasBareKeys && isWordByte(rest[0])
		if strings.HasPrefix(rest[size:], ":") && (class == stringClass || isBareKey) {
			class = propertyClass
		}
		if class != "" {
			p.paint(class, at, at+size)
		}
		at += size
	}
}

func stringLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '\n':
			return i
		case text[0]:
			return i + 1
		}
	}
	return len(text)
}

func isWordByte(b byte) bool {
	return b >= utf8.RuneSelf || b == '_' || b == '-' || unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b))
}
