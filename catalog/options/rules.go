package options

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
)

// RuleNames returns the rules that the hook has under these sections of options, sorted.
func (h Hook) RuleNames(sections ...*jsondoc.Node) []string {
	names := slices.Collect(maps.Keys(h.Rules))
	for _, section := range sections {
		marked := h.Marked(section)
		named := map[*jsondoc.Node]bool{}
		for _, m := range marked {
			if m.Format == RuleName {
				names, named[m.Parent] = append(names, m.Text), true
			}
		}
		for _, m := range marked {
			words := strings.Fields(m.Text)
			isCommand := m.Format == ShellCommand || m.Format == FileCommand
			if isCommand && !named[m.Parent] && len(words) > 0 {
				names = append(names, path.Base(words[0]))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// TakesRules reports whether options can give the hook further rules.
func (h Hook) TakesRules() bool { return marksRuleNames(h.schema()) }

func marksRuleNames(schema *jsondoc.Node) bool {
	if schema == nil {
		return false
	}
	return Format(schema.Get("format").Str()) == RuleName || slices.ContainsFunc(schema.Children, marksRuleNames)
}
