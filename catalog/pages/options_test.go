package pages

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
)

func withOptions(schema string) *Entry {
	return &Entry{Entry: &catalog.Entry{Name: "x", Meta: catalog.Meta{Options: []byte(schema)}}}
}

const nestedOptions = `{
	"required": ["server", "limit"],
	"properties": {
		"mode": {"enum": ["ask", "pass"], "default": "ask"},
		"limit": {"type": ["integer", "null"], "minimum": 2, "maximum": 9},
		"server": {"description": "Where to report.", "required": ["url"], "properties": {
			"url": {"type": "string", "pattern": "^https:", "examples": ["https://example.com"]},
			"retry": {"properties": {"times": {"description": "How often.", "type": "integer", "default": 3}}}}},
		"deny": {"type": "array", "minItems": 1, "items": {"$ref": "#/$defs/rule"}},
		"owners": {"type": "object", "additionalProperties": {"required": ["team"], "properties": {"team": {"const": "a"}}}},
		"paths": {"oneOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]},
		"globs": {"type": "array", "uniqueItems": true, "items": {"type": "string", "maxLength": 80}}},
	"$defs": {"rule": {
		"type": "object", "anyOf": [{"required": ["run"]}, {"required": ["read"]}], "dependentRequired": {"unless": ["run"]},
		"properties": {"run": {}, "read": {}, "unless": {"$ref": "#/$defs/rule"}}}}}`

func TestOptionsKeepTheirDetails(t *testing.T) {
	const want = `mode: "ask" or "pass", default "ask"
limit: integer or null, required, at least 2, at most 9
server: object, required. Where to report.
  url: string, required, matching ^https:, for example "https://example.com"
  retry: object
    times: integer, default 3. How often.
deny: list of objects, not empty
  run: one of run or read is required
  read: one of run or read is required
  unless: object, only with run
owners: map of objects
  team: "a", required
paths: string or list of strings
globs: list of strings, without repeats, each at most 80 characters long
`
	e, got := withOptions(nestedOptions), ""
	for _, o := range Outline(e.Options()) {
		line := fmt.Sprintf("%s%s: %s. %s", o.Indent, o.Name, strings.ReplaceAll(o.Details, "`", ""), o.Description)
		got += strings.TrimSuffix(line, ". ") + "\n"
	}
	if got != want {
		t.Errorf("got\n%s", got)
	}
	const example = `{"hooks":{"x":{"mode":"ask","limit":2,"server":{"url":"https://example.com"}}}}`
	if got := strings.Join(strings.Fields(e.OptionsExample()), ""); got != example {
		t.Errorf("the example is %s", got)
	}
}

func TestNestedOptionsAreOnBothKindsOfPage(t *testing.T) {
	files := scriptHook("x", "Stop", "", "", `"description": "Reports.", "options": `+nestedOptions)
	site := openSite(t, writeCatalog(t, files))
	html, markdown := renderAll(t, site.HTML())["hooks/x.html"], renderAll(t, markdownOf(site))["hooks/x.md"]
	for _, page := range []string{html, asGitHost(markdown)} {
		wantAll(t, textOf(page), "How often.", "required, matching ^https:", "at most 9")
	}
	wantAll(t, markdown, "\n    - `times`")
}

func TestOptionsThatMultiplyEnd(t *testing.T) {
	var levels []string
	for i := range 40 {
		const level = `"%d": {"required": ["a", "b"], "properties": {"a": {"$ref": "#/$defs/%d"}, "b": {"$ref": "#/$defs/%[2]d"}}}`
		levels = append(levels, fmt.Sprintf(level, i, i+1))
	}
	e := withOptions(`{"$ref": "#/$defs/0", "$defs": {` + strings.Join(levels, ",") + `}}`)
	if got := len(Outline(e.Options())); got != mostOptions || len(e.OptionsExample()) > 1000 {
		t.Errorf("got %d options, and the example %s", got, e.OptionsExample())
	}
}
