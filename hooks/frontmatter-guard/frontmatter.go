package frontmatterguard

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

// maxFrontmatter is in bytes.
const maxFrontmatter = 64 << 10

// A fault is something to correct, at a line of the page counted from 1.
type fault struct {
	line    int
	message string
}

func faultAt(line int, format string, args ...any) fault {
	return fault{line, fmt.Sprintf(format, args...)}
}

// cutFrontmatter returns a page up to its closing ---, so that the lines of the YAML are
// the page's own. It returns "" for a page that does not open with ---.
func cutFrontmatter(page string) (frontmatter string, closed bool) {
	end, opened := 0, false
	for line := range strings.Lines(page) {
		switch content := strings.TrimRight(line, " \t\n"); {
		case content == "---" && opened:
			return page[:end], true
		case content == "---":
			opened = true
		case content != "" && !opened:
			return "", false
		}
		end += len(line)
	}
	if !opened {
		return "", false
	}
	return page, false
}

// fields are a YAML mapping's values, with merge keys applied.
type fields map[string]yaml.Node

// parse returns the fields of some frontmatter, which are nil if its faults leave none to check.
func parse(frontmatter string) (fields, []fault) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(frontmatter), &document); err != nil {
		return nil, []fault{faultAt(lineOf(err, frontmatter),
			"%s; indent with spaces, close every quote and bracket, and quote any value that holds a colon", invalid(err))}
	}
	top := document.Content[0]
	if isEmpty(top) {
		return fields{}, nil
	}
	if top.Kind != yaml.MappingNode {
		return nil, []fault{faultAt(top.Line, "the frontmatter must be lines of the form name: value")}
	}
	faults := dropRepeatedKeys(top)
	found := fields{}
	if err := top.Decode(&found); err != nil {
		return nil, append(faults, fault{top.Line, invalid(err)})
	}
	return found, faults
}

// lineOf finds the first line by which the parser has met an error. The line in its message will
// not do: that is often where the enclosing block began.
func lineOf(syntax error, frontmatter string) int {
	lines := slices.Collect(strings.Lines(frontmatter))
	return sort.Search(len(lines), func(n int) bool {
		err := yaml.Unmarshal([]byte(strings.Join(lines[:n], "")), new(yaml.Node))
		return err != nil && err.Error() == syntax.Error()
	})
}

// invalid rewords an error such as "yaml: line 3: could not find expected ':'".
func invalid(err error) string {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	if strings.HasPrefix(message, "line ") {
		_, message, _ = strings.Cut(message, ": ")
	}
	return "the frontmatter is not valid YAML: " + textfile.Line(secret.Mask(message), 200)
}

// dropRepeatedKeys reports what site generators reject, and leaves the rest fit to be checked.
func dropRepeatedKeys(node *yaml.Node) []fault {
	var faults []fault
	if node.Kind == yaml.MappingNode {
		firstLine := map[string]int{}
		var kept []*yaml.Node
		for i := 0; i < len(node.Content); i += 2 {
			key := node.Content[i]
			if line, repeated := firstLine[key.Value]; repeated {
				faults = append(faults, faultAt(key.Line, "%s is already set on line %d; keep one", quote(key.Value), line))
				continue
			}
			firstLine[key.Value] = key.Line
			kept = append(kept, key, node.Content[i+1])
		}
		node.Content = kept
	}
	for _, child := range node.Content {
		faults = append(faults, dropRepeatedKeys(child)...)
	}
	return faults
}

// find returns a field's value, or nil. A name such as author.name reaches into a mapping.
func (f fields) find(name string) *yaml.Node {
	if value, ok := f[name]; ok {
		return resolve(&value)
	}
	outer, rest, nested := strings.Cut(name, ".")
	var inner fields
	if value, ok := f[outer]; !nested || !ok || value.Decode(&inner) != nil {
		return nil
	}
	return inner.find(rest)
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isEmpty(value *yaml.Node) bool {
	if value.Kind != yaml.ScalarNode {
		return len(value.Content) == 0
	}
	return value.Tag == "!!null" || strings.TrimSpace(value.Value) == ""
}

func quote(text string) string { return strconv.Quote(textfile.Clip(secret.Mask(text), 80)) }
