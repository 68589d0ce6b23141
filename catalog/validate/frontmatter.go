package validate

import (
	"bytes"
	"fmt"
	"io/fs"
	"path"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

// loadComponents reads the skills, agents and commands in a folder, or one such file, for the
// hooks in their frontmatter.
func (s *Subject) loadComponents(name string, roots []Root, depth int) {
	const deepest = 3
	if path.Ext(name) == ".md" {
		s.loadFrontmatter(name, roots)
		return
	}
	if s.Kind == Project && depth == 1 && exists(s.FS, path.Join(name, catalog.PluginFile)) {
		return // it is a subject of its own
	}
	if skill := path.Join(name, "SKILL.md"); depth > 0 && exists(s.FS, skill) {
		s.loadFrontmatter(skill, append([]Root{{"${CLAUDE_SKILL_DIR}", name}}, roots...))
		return
	}
	children, _ := fs.ReadDir(s.FS, name) // it may be a link to a file, or to nothing
	for _, child := range children {
		if depth < deepest && !isSkipped(child.Name()) && (!child.Type().IsRegular() || path.Ext(child.Name()) == ".md") {
			s.loadComponents(path.Join(name, child.Name()), roots, depth+1)
		}
	}
}

func (s *Subject) loadFrontmatter(name string, roots []Root) {
	data, _ := readFile(s.FS, name) // what cannot be read has no hooks
	header := hooksInHeader(data)
	if header == nil || s.read[name] != nil {
		return
	}
	file := &File{Path: name, Role: Frontmatter, Data: data}
	s.remember(file)
	s.Files = append(s.Files, file)
	if file.Root, file.Err = parseYAML(header); file.Err == nil {
		s.addEvents(file, eventsOf(file.Root), roots)
	}
}

// hooksInHeader returns a document's frontmatter with all but its hooks blanked out, or nil when it
// has none. The rest is often not valid YAML, which the client forgives.
func hooksInHeader(data []byte) []byte {
	if !bytes.HasPrefix(bytes.TrimPrefix(data, []byte(byteOrderMark)), []byte("---")) {
		return nil
	}
	var header []byte
	inHooks, found := false, false
	for line := range bytes.Lines(data) {
		if header != nil && bytes.HasPrefix(line, []byte("---")) {
			if found {
				return header
			}
			break
		}
		if key, _, _ := bytes.Cut(line, []byte(":")); !strings.ContainsRune(" \t\r\n-#]}", rune(line[0])) {
			name := strings.Trim(string(key), `"' `)
			inHooks = name == "hooks" || sdk.EventName(name).Known()
		}
		if found = found || inHooks; !inHooks {
			line = append(bytes.Repeat([]byte(" "), len(line)-1), '\n')
		}
		header = append(header, line...)
	}
	return nil
}

// parseYAML reads YAML into the nodes that JSON has, so that one set of rules serves both.
// Its error is a [*jsondoc.Error].
func parseYAML(data []byte) (*jsondoc.Node, error) {
	c := yamlConverter{data: data}
	offset := 0
	for line := range bytes.Lines(data) {
		c.starts, offset = append(c.starts, offset), offset+len(line)
	}
	var doc yaml.Node
	if err := yaml.Unmarshal(data, &doc); err != nil {
		var line int
		_, _ = fmt.Sscanf(err.Error(), "yaml: line %d:", &line) // some errors name no line
		cause := err.Error()[strings.LastIndex(err.Error(), ": ")+len(": "):]
		return nil, &jsondoc.Error{Offset: c.offset(line, 1), Message: "the hooks are not valid YAML (" + cause + ")"}
	}
	if len(doc.Content) == 0 {
		return nil, nil
	}
	root := c.convert(doc.Content[0], nil)
	if c.values > maxHookValues {
		return nil, &jsondoc.Error{Message: fmt.Sprintf("the hooks are over the limit of %d values", maxHookValues)}
	}
	return root, nil
}

type yamlConverter struct {
	data   []byte
	starts []int
	values int
}

func (c *yamlConverter) offset(line, column int) int {
	offset := c.starts[min(max(line, 1), len(c.starts))-1]
	for ; column > 1 && offset < len(c.data); column-- {
		_, width := utf8.DecodeRune(c.data[offset:])
		offset += width
	}
	return offset
}

func (c *yamlConverter) convert(y *yaml.Node, parent *jsondoc.Node) *jsondoc.Node {
	if y.Kind == yaml.AliasNode {
		y = y.Alias
	}
	n := &jsondoc.Node{Parent: parent, Start: c.offset(y.Line, y.Column), Text: y.Value}
	line, _, _ := bytes.Cut(c.data[n.Start:], []byte("\n"))
	n.End = n.Start + len(bytes.TrimRight(line, " \r"))
	if c.values++; c.values > maxHookValues {
		return n
	}
	switch y.Kind {
	case yaml.MappingNode:
		n.Kind = jsondoc.Object
		for i := 0; i+1 < len(y.Content); i += 2 {
			member := c.convert(y.Content[i+1], n)
			member.Key = c.convert(y.Content[i], n)
			n.Children, n.End = append(n.Children, member), max(n.End, member.End)
		}
	case yaml.SequenceNode:
		n.Kind = jsondoc.Array
		for _, content := range y.Content {
			item := c.convert(content, n)
			n.Children, n.End = append(n.Children, item), max(n.End, item.End)
		}
	default:
		convertScalar(y, n)
		if i := bytes.Index(line, []byte(y.Value)); i == 0 || i == 1 { // plain, or in quotes
			n.End = min(n.Start+len(y.Value)+2*i, n.End)
		}
	}
	return n
}

func convertScalar(y *yaml.Node, n *jsondoc.Node) {
	var number float64
	switch tag := y.ShortTag(); {
	case tag == "!!null":
		n.Kind = jsondoc.Null
	case tag == "!!bool":
		n.Kind, n.Text = jsondoc.Bool, strings.ToLower(y.Value)
	case (tag == "!!int" || tag == "!!float") && y.Decode(&number) == nil && number-number == 0:
		n.Kind, n.Text = jsondoc.Number, strconv.FormatFloat(number, 'f', -1, 64)
	default:
		n.Kind = jsondoc.String
	}
}
