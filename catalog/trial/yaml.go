package trial

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/lazy"
)

// maxNodes bounds what a few aliases can multiply a file into.
const maxNodes = 1_000_000

// document returns the root of a YAML text, or nil when it is empty or has a fault.
func (p *parser) document(data []byte) *yaml.Node {
	var doc, second yaml.Node
	if len(data) > MaxTestsSize {
		p.failf(&doc, "the file is over the limit of %d MB", MaxTestsSize>>20)
		return nil
	}
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	err := decoder.Decode(&doc)
	if err == nil {
		err = decoder.Decode(&second)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		p.syntaxFault(data, err)
	case len(second.Content) > 0 && second.Content[0].ShortTag() != "!!null":
		p.failf(&second, `the cases must be in one document; remove this "---"`)
	case len(doc.Content) > 0:
		if p.prepare(doc.Content[0], map[*yaml.Node]int{}) > maxNodes {
			p.failf(&doc, "its aliases expand past the limit of %d values", maxNodes)
		}
		if len(p.faults) == 0 {
			return doc.Content[0]
		}
	}
	return nil
}

var yamlErrorLine = lazy.Regexp(`^yaml: (?:line (\d+): )?`)

// usualSlips are causes of a syntax error that the parser's own message would not lead anyone to.
var usualSlips = []struct{ sign, cause string }{
	{`(: |- |\[)\{(project|home|repeat:[^{}]*)\}`, "text that starts with { needs quotes"},
	{`(?m)^\t`, "it is indented with tabs, and YAML takes only spaces"},
	{`(?m)^ *\x{a0}|:\x{a0}`, "it has a no-break space where a plain one belongs"},
	{"(?m)^```", "it has a Markdown fence; remove that line"},
}

func (p *parser) syntaxFault(data []byte, err error) {
	prefix := yamlErrorLine().FindStringSubmatch(err.Error())
	at, message := &yaml.Node{}, err.Error()
	if prefix != nil {
		at.Line, _ = strconv.Atoi(prefix[1]) // some errors name no line
		message = message[len(prefix[0]):]
	}
	for _, slip := range usualSlips {
		found := regexp.MustCompile(slip.sign).FindIndex(data)
		if found == nil {
			continue
		}
		at.Line, message = jsondoc.NewLines(data).Position(found[0]).Line, slip.cause
		break
	}
	p.failf(at, "this is not valid YAML: %s", message)
}

// prepare makes keys and dates text, as JSON has them, reports what YAML would misread, and
// returns the number of values under a node once aliases are expanded.
func (p *parser) prepare(n *yaml.Node, sizes map[*yaml.Node]int) int {
	if n.Kind == yaml.AliasNode {
		if size, finished := sizes[n.Alias]; finished {
			return size
		}
		return maxNodes + 1 // it lies within its own anchor
	}
	if n.Tag == "!!timestamp" {
		n.Tag = "!!str"
	}
	if len(expandRepeats(n.Value)) > maxRepeated {
		p.failf(n, "{repeat:...} makes this text longer than the limit of %d MB", maxRepeated>>20)
	}
	if n.Kind == yaml.MappingNode {
		p.prepareKeys(n)
	}
	size := 1
	for _, child := range n.Content {
		size = min(size+p.prepare(child, sizes), maxNodes+1)
	}
	if n.Anchor != "" {
		sizes[n] = size
	}
	return size
}

func (p *parser) prepareKeys(mapping *yaml.Node) {
	seen := map[string]bool{}
	for i := 0; i < len(mapping.Content); i += 2 {
		key, value := mapping.Content[i], mapping.Content[i+1]
		switch {
		case key.Kind != yaml.ScalarNode:
			p.failf(key, "a key must be text; quote one that starts with {")
		case seen[key.Value]:
			p.failf(key, `%q is given twice; a new case starts with "- "`, key.Value)
		case mapping.Style == yaml.FlowStyle && value.Tag == "!!null" && value.Value == "":
			p.failf(key, "%q has no value; text that starts with { or holds a comma needs quotes", key.Value)
		case key.Tag != "!!merge":
			key.Tag = "!!str"
		}
		seen[key.Value] = true
	}
}
