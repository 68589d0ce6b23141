package files

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
)

// These errors leave out the library's own message, which may quote a line that holds a token.
var (
	errNotJSON = errors.New("is not the JSON that its program expects")
	errNotTOML = errors.New("is not the TOML that its program expects")
	errNotYAML = errors.New("is not the YAML that its program expects")
	errTooDeep = errors.New("is nested too deeply to read")
)

// JSON decodes JSON, which may have comments and trailing commas. An empty text sets nothing.
func JSON(text string, into any) error {
	data := []byte(text)
	if strings.TrimSpace(text) == "" {
		return nil
	}
	if !json.Valid(data) {
		if isTooDeep(text) {
			return errTooDeep
		}
		data, _ = hujson.Standardize(data) // on an error the text stays as it is, and fails below
	}
	if json.Unmarshal(data, into) != nil {
		return errNotJSON
	}
	return nil
}

// TOML decodes TOML.
func TOML(text string, into any) error {
	if toml.Unmarshal([]byte(text), into) != nil {
		return errNotTOML
	}
	return nil
}

// YAML decodes YAML. It does not use the library that rba has for positions, since that refuses a
// repeated key, which Yarn and RubyGems accept, and takes quadratic time to look for one.
func YAML(text string, into any) error {
	if isTooDeep(text) || strings.Contains(text, strings.Repeat("- ", maxDepth)) {
		return errTooDeep
	}
	if yaml.UnmarshalWithOptions([]byte(text), into, yaml.AllowDuplicateMapKey()) != nil {
		return errNotYAML
	}
	return nil
}

// maxDepth is far above what settings need, and below what slows a parser down.
const maxDepth = 200

func isTooDeep(text string) bool {
	depth := 0
	for _, c := range []byte(text) {
		switch c {
		case '[', '{':
			depth++
		case ']', '}':
			depth = max(depth-1, 0)
		}
		if depth > maxDepth {
			return true
		}
	}
	return false
}

// A Table is a decoded object whose values may each have several shapes, as a dependency in TOML
// is a version, a table or a list of tables.
type Table = map[string]any

// Tables returns the tables in a value that is one or a list. Plain text counts as a table that
// has it under textKey.
func Tables(value any, textKey string) (tables []Table) {
	for _, item := range flattened(value, maxListDepth) {
		switch item := item.(type) {
		case string:
			tables = append(tables, Table{textKey: item})
		case Table:
			tables = append(tables, item)
		}
	}
	return tables
}

// maxListDepth allows for a list of lists, and keeps YAML's aliases from multiplying without end.
const maxListDepth = 2

func flattened(value any, depth int) (items []any) {
	list, isList := value.([]any)
	if !isList || depth == 0 {
		return []any{value}
	}
	for _, item := range list {
		items = append(items, flattened(item, depth-1)...)
	}
	return items
}

// Text returns a table's value if that is text, and else "".
func Text(table Table, key string) string {
	text, _ := table[key].(string)
	return text
}

// Texts returns the texts in a value that is one or a list.
func Texts(value any) (texts []string) {
	for _, item := range flattened(value, maxListDepth) {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// Unquoted returns a value without the spaces and quotes around it.
func Unquoted(value string) string { return strings.Trim(value, " \t\n\"'") }

// WithoutComment cuts a line at a # that starts it or follows a space, and trims it.
func WithoutComment(line string) string {
	line, _, _ = strings.Cut(" "+strings.ReplaceAll(line, "\t", " "), " #")
	return strings.TrimSpace(line)
}

// Quoted returns the quoted strings in a piece of Ruby or Python.
func Quoted(code string) (found []string) {
	for {
		start := strings.IndexAny(code, `"'`)
		if start < 0 {
			return found
		}
		var inside string
		inside, code, _ = strings.Cut(code[start+1:], code[start:start+1])
		found = append(found, inside)
	}
}
