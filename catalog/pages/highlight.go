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
	done int
	html strings.Builder
}

func (p *painter) paint(class string, start, end int) {
	end = min(end, len(p.code))
	if start < p.done || start >= end {
		return
	}
	p.html.WriteString(escapeCode.Replace(p.code[p.done:start]) + `<span class="` + class + `">`)
	p.html.WriteString(escapeCode.Replace(p.code[start:end]) + "</span>")
	p.done = end
}

var escapeCode = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// highlight returns code as HTML. The language is a name or a file's extension, and one that is
// not known gets no colour.
func highlight(language, code string) template.HTML {
	p := painter{code: visible(strings.TrimRight(strings.ReplaceAll(code, "\r\n", "\n"), "\n"))}
	switch strings.TrimPrefix(language, ".") {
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
	return template.HTML(p.html.String() + escapeCode.Replace(p.code[p.done:]))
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
