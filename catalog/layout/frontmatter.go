package layout

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rba/rba/internal/lazy"
)

// A Page is a Markdown file, with its front matter split into fields that can be changed one by
// one. People write much there that is not YAML, so a field that does not parse spoils no other.
type Page struct {
	Fields []Field
	Body   string
}

// A Field is one key of the front matter. Its Text has the key and all the lines of the value.
type Field struct{ Key, Text string }

var (
	frontMatter = lazy.Regexp(`(?s)^\x{feff}?---[ \t]*\r?\n(.*?\n)??---[ \t]*(?:\r?\n|$)`)
	fieldStart  = lazy.Regexp(`^([\w-]+):(?:\s|$)`)
)

// ParsePage splits a Markdown file.
func ParsePage(text string) Page {
	match := frontMatter().FindStringSubmatch(text)
	if match == nil {
		return Page{Body: text}
	}
	page := Page{Body: text[len(match[0]):]}
	header, start, end := match[1], 0, 0
	for line := range strings.Lines(header) {
		if key := fieldStart().FindStringSubmatch(line); key != nil {
			page.Fields, start = append(page.Fields, Field{Key: key[1]}), end
		} else if end == 0 {
			page.Fields = append(page.Fields, Field{})
		}
		end += len(line)
		page.Fields[len(page.Fields)-1].Text = header[start:end]
	}
	return page
}

// String returns the file's text.
func (p Page) String() string {
	if len(p.Fields) == 0 {
		return p.Body
	}
	var header strings.Builder
	for _, field := range p.Fields {
		header.WriteString(field.Text)
	}
	return "---\n" + header.String() + "---\n" + p.Body
}

// Get returns the text that a key has, or "".
func (p Page) Get(key string) string {
	for _, field := range p.Fields {
		var value map[string]string
		if field.Key == key && yaml.Unmarshal([]byte(field.Mended().Text), &value) == nil {
			return value[key]
		}
	}
	return ""
}

// Set gives a key a text.
func (p *Page) Set(key, value string) {
	line, _ := yaml.Marshal(map[string]string{key: value}) // texts always marshal
	p.Fields = slices.DeleteFunc(p.Fields, func(f Field) bool { return f.Key == key })
	p.Fields = slices.Insert(p.Fields, 0, Field{Key: key, Text: string(line)})
}

// Mended returns the field as it is if it is YAML, and else with its value in quotes.
func (f Field) Mended() Field {
	if yaml.Unmarshal([]byte(f.Text), new(map[string]yaml.Node)) == nil {
		return f
	}
	if f.Key == "" {
		return Field{}
	}
	value := strings.TrimSpace(f.Text[len(f.Key)+1:])
	return Field{Key: f.Key, Text: f.Key + ": " + strconv.Quote(value) + "\n"}
}
