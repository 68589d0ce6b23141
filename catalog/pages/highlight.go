package pages

import (
	"go/scanner"
	"go/token"
	"html/template"
	"slices"
	"strings"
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
	// markStart and markEnd bound a part that is drawn as if with a marker pen.
	markStart, markEnd int
	done               int
	html               strings.Builder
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
	if from, to := max(p.done, p.markStart), min(end, p.markEnd); from < to {
		p.html.WriteString(escapeCode.Replace(p.code[p.done:from]) + "<mark>" + escapeCode.Replace(p.code[from:to]) + "</mark>")
		p.done = to
	}
	p.html.WriteString(escapeCode.Replace(p.code[p.done:end]))
	p.done = end
}

var escapeCode = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// highlight returns code as HTML. A language that is not known gets no colour.
func highlight(language, code string) template.HTML {
	p := painter{code: visible(strings.TrimRight(strings.ReplaceAll(code, "\r\n", "\n"), "\n"))}
	return p.render(language)
}

// highlightChange is highlight with a mark on the words by which code differs from another version,
// unless that is most of it.
func highlightChange(language, code, other string) template.HTML {
	start, end := 0, len(code)
	for start < min(len(code), len(other)) && code[start] == other[start] {
		start++
	}
	for shift := len(other) - len(code); end > start && end+shift > start && code[end-1] == other[end+shift-1]; {
		end--
	}
	for start < end && start > 0 && isWordByte(code[start-1]) && isWordByte(code[start]) {
		start--
	}
	for start < end && end < len(code) && isWordByte(code[end-1]) && isWordByte(code[end]) {
		end++
	}
	p := painter{code: code}
	if end-start <= len(code)/2 {
		p.markStart, p.markEnd = start, end
	}
	return p.render(language)
}

func (p *painter) render(language string) template.HTML {
	switch language {
	case "go":
		p.goSource()
	case "json", "jsonc", "jsonl":
		p.script("//", `"`, "true false null")
	case "js", "mjs", "cjs", "ts", "javascript":
		p.script("//", "\"'`", "async await catch const else for function if import let new return throw try var while")
	case "sh", "bash", "shell":
		p.script("#", `"'`, "case do done elif else esac exit fi for if in return then while")
	case "py", "python":
		p.script("#", `"'`, "and as def elif else except for from if import in not or raise return try while with")
	case "yaml", "yml":
		p.script("#", `"'`, "")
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
func (p *painter) script(comment, quotes, keywords string) {
	reserved := strings.Fields(keywords)
	for at := 0; at < len(p.code); {
		rest, size, class := p.code[at:], 1, ""
		switch {
		case strings.HasPrefix(rest, comment) && (at == 0 || p.code[at-1] <= ' '):
			line, _, _ := strings.Cut(rest, "\n")
			size, class = len(line), commentClass
		case strings.IndexByte(quotes, rest[0]) >= 0:
			size, class = stringLength(rest), stringClass
		case isWordByte(rest[0]):
			for size < len(rest) && isWordByte(rest[size]) {
				size++
			}
			if slices.Contains(reserved, rest[:size]) {
				class = keywordClass
			} else if strings.Trim(rest[:size], "0123456789") == "" {
				class = numberClass
			}
		}
		// Keys are quoted in JSON, and bare only in YAML, which has no keywords.
		if strings.HasPrefix(rest[size:], ":") && (class == stringClass || keywords == "" && isWordByte(rest[0])) {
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
	return b == '_' || b == '-' || '0' <= b && b <= '9' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b >= 0x80
}
