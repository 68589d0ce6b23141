package trial

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/suggest"
)

// Limits on a tests.yaml.
const (
	MaxTestsSize = 4 << 20
	MaxCases     = 5000 // earlier events count too
)

// ParseCases reads a tests.yaml. It returns the sound cases, and a fault for everything else.
func ParseCases(data []byte) ([]Case, []*jsondoc.Error) {
	tests, faults := parseTests(data)
	return tests.Cases, faults
}

func parseTests(data []byte) (tests Tests, faults []*jsondoc.Error) {
	var p parser
	root := p.document(data)
	if root == nil {
		return tests, p.faults
	}
	var list yaml.Node
	p.fields(root, `the file must start with "cases:"`, map[string]any{"cases": &list, "prepare": &tests.Prepare})
	tests.Cases = p.cases(&list, false)
	slices.SortStableFunc(p.faults, func(a, b *jsondoc.Error) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return tests, p.faults
}

type parser struct {
	faults []*jsondoc.Error
	count  int
}

func (p *parser) failf(at *yaml.Node, format string, args ...any) {
	p.faults = append(p.faults, &jsondoc.Error{Position: position(at), Message: fmt.Sprintf(format, args...)})
}

func position(n *yaml.Node) jsondoc.Position {
	return jsondoc.Position{Line: max(n.Line, 1), Column: max(n.Column, 1)}
}

func (p *parser) cases(list *yaml.Node, earlier bool) []Case {
	if list.Kind != yaml.SequenceNode && !list.IsZero() && list.ShortTag() != "!!null" {
		p.failf(list, `cases go in a list, each after a "- "`)
		return nil
	}
	var cases []Case
	for _, item := range list.Content {
		if p.count++; p.count > MaxCases {
			p.failf(item, "the file is over the limit of %d cases", MaxCases)
			break
		}
		faults := len(p.faults)
		if c := p.oneCase(item, earlier); len(p.faults) == faults {
			cases = append(cases, c)
		}
	}
	return cases
}

func (p *parser) oneCase(node *yaml.Node, earlier bool) Case {
	c := Case{Position: position(node)}
	var before yaml.Node
	targets := map[string]any{
		"name": &c.Name, "event": &c.Event, "tool": &c.Tool, "input": &c.Input,
		"response": &c.Response, "payload": &c.Payload,
		"files": &c.Files, "git": &c.Git, "env": &c.Env, "options": &c.Options, "before": &before,
		"expect": &c.Expect, "contains": (*textList)(&c.Contains), "lacks": (*textList)(&c.Lacks), "writes": &c.Writes,
	}
	if earlier {
		delete(targets, "before")
	}
	faults := len(p.faults)
	given := p.fields(node, "a case is a mapping with keys such as name, input and expect", targets)
	if len(p.faults) == faults && !earlier {
		if c.Name == "" {
			p.failf(node, `the case needs a "name" that says what it shows`)
		}
		if c.Expect == "" {
			p.failf(node, `the case needs an "expect"; %s`, suggest.Choices(Expectations))
		}
	}
	p.checkNames(c, given)
	p.checkPaths(c.Files, given["files"])
	p.checkPaths(c.Writes, given["writes"])
	c.Before = p.cases(&before, true)
	return c
}

func (p *parser) checkNames(c Case, given map[string]*yaml.Node) {
	if c.Expect != "" && !slices.Contains(Expectations, c.Expect) {
		p.failf(given["expect"], "a case cannot expect %q; %s", c.Expect, suggest.Hint(c.Expect, Expectations))
	}
	// The client adds events and tools often, so only a near miss is a sure mistake.
	if event, near := suggest.Closest(c.Event, claude.EventNames()); near && event != c.Event {
		p.failf(given["event"], "there is no event %q; did you mean %q?", c.Event, event)
	}
	if tool, near := suggest.Closest(c.Tool, claude.Tools); near && tool != c.Tool && claude.ToolAliases[c.Tool] == "" {
		p.failf(given["tool"], "there is no tool %q; did you mean %q?", c.Tool, tool)
	}
	if c.Event.Known() && !c.Event.AboutTool() && (c.Tool != "" || c.Input != nil || c.Response != nil) {
		p.failf(given["event"], `%s is not about a tool call; give its fields under "payload"`, c.Event)
	}
}

func (p *parser) checkPaths(files map[string]string, at *yaml.Node) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if _, rest := splitRoot(name); !filepath.IsLocal(filepath.FromSlash(rest)) {
			p.failf(at, "%q must lie in the project, or start with {home}/", name)
		}
	}
}

// fields decodes each member of a mapping into its target, and returns the members by key.
func (p *parser) fields(mapping *yaml.Node, shape string, targets map[string]any) map[string]*yaml.Node {
	var members map[string]yaml.Node
	if err := mapping.Decode(&members); err != nil {
		p.failf(mapping, "%s", shape)
		return nil
	}
	given := map[string]*yaml.Node{}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		value := members[key]
		if value.Kind == yaml.AliasNode {
			value = *value.Alias
		}
		given[key] = &value
		if target, known := targets[key]; !known {
			p.failf(keyNode(mapping, key), "%q is not a key here; %s", key, suggest.Hint(key, slices.Sorted(maps.Keys(targets))))
		} else if value.Decode(target) != nil || !fitsJSON(target) {
			p.failf(&value, "%q must be %s", key, describeTarget(target))
		}
	}
	return given
}

func keyNode(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i]
		}
	}
	return mapping
}

func fitsJSON(target any) bool {
	if _, isNode := target.(*yaml.Node); isNode {
		return true
	}
	_, err := json.Marshal(target)
	return err == nil
}

func describeTarget(target any) string {
	switch target.(type) {
	case *bool:
		return "true or false"
	case *textList:
		return `text or a list of texts; quote one that holds ": "`
	case *map[string]string:
		return "a mapping from names to text"
	case *map[string]any:
		return "a mapping of JSON values, as in {key: value}"
	case *any:
		return "a JSON value"
	}
	return "text"
}

// A textList is a list of strings, for which one string will do.
type textList []string

func (l *textList) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		*l = textList{node.Value}
		return nil
	}
	return node.Decode((*[]string)(l))
}
