package pages

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/validate"
)

// A Rule is one of validate's rules, as its page tells it.
type Rule struct{ *validate.Rule }

func allRules() []Rule {
	var rules []Rule
	for _, rule := range validate.Rules() {
		rules = append(rules, Rule{rule})
	}
	return rules
}

// Page returns the path of the rule's page, without an extension.
func (r Rule) Page() string { return path.Join("rules", r.Name) }

// A RuleRecord is a rule as tools read it. Its examples map the paths of files to their text.
type RuleRecord struct {
	Name     string            `json:"name"`
	Kind     string            `json:"kind"`
	Severity validate.Severity `json:"severity"`
	Item     validate.Item     `json:"item,omitempty"`
	Summary  string            `json:"summary"`
	Reason   string            `json:"reason"`
	Bad      map[string]string `json:"bad"`
	Good     map[string]string `json:"good"`
	Remedy   string            `json:"remedy,omitempty"`
}

// Record returns the rule as tools read it.
func (r Rule) Record() RuleRecord {
	texts := func(example validate.Example) map[string]string {
		files := map[string]string{}
		for _, file := range example {
			files[file.Path] = file.Text
		}
		return files
	}
	return RuleRecord{
		Name: r.Name, Kind: "rule", Severity: r.Severity, Item: r.Item, Summary: r.Summary, Reason: r.Reason,
		Bad: texts(r.Bad), Good: texts(r.GoodExample()), Remedy: r.Remedy,
	}
}

// Finding returns what the rule really reports of its bad example, or nil where that takes a run.
func (r Rule) Finding() *validate.Finding {
	report, err := validate.FS(r.Bad.FS())
	if err != nil {
		return nil
	}
	findings := slices.DeleteFunc(report.Findings(), func(f validate.Finding) bool { return f.Rule != r.Name })
	if len(findings) == 0 {
		return nil
	}
	shown := r.Wrong()
	i := slices.IndexFunc(findings, func(f validate.Finding) bool { return hasPath(shown, f.File) })
	return &findings[max(i, 0)]
}

// Wrong returns the bad example, less the files that the good one has too.
func (r Rule) Wrong() validate.Example { return difference(r.Bad, r.GoodExample()) }

// Right returns the good example, less the files that the bad one has too. Of all that a remedy
// writes, it has only the short files that the bad example has in another form.
func (r Rule) Right() validate.Example {
	const mostLines = 20
	right := difference(r.GoodExample(), r.Bad)
	if r.Remedy == "" {
		return right
	}
	return slices.DeleteFunc(right, func(file validate.ExampleFile) bool {
		return !hasPath(r.Bad, file.Path) || strings.Count(file.Text, "\n") > mostLines
	})
}

// RightTitle heads the good example.
func (r Rule) RightTitle() string {
	if r.Remedy != "" {
		return "What rba then writes"
	}
	return "Write instead"
}

func hasPath(example validate.Example, name string) bool {
	return slices.ContainsFunc(example, func(file validate.ExampleFile) bool { return file.Path == name })
}

// Shared returns the files that both examples have, which say where the mistake stands.
func (r Rule) Shared() validate.Example {
	return without(readable(r.Bad), r.Wrong())
}

// difference returns the whole example when the mistake is a file that it lacks.
func difference(example, other validate.Example) validate.Example {
	if own := without(example, other); len(own) > 0 {
		return readable(own)
	}
	return readable(example)
}

func without(example, other validate.Example) validate.Example {
	isShared := func(file validate.ExampleFile) bool { return slices.Contains(other, file) }
	return slices.DeleteFunc(slices.Clone(example), isShared)
}

// readable spells out the characters that an example is about and that would not show.
func readable(example validate.Example) validate.Example {
	files := slices.Clone(example)
	for i, file := range files {
		files[i].Text = visible(strings.TrimRight(strings.Replace(file.Text, "\ufeff", "⟨U+FEFF⟩", 1), "\n"))
	}
	return files
}

// FilterValues returns the rule's values for the filters of the list of rules.
func (r Rule) FilterValues() map[string][]string {
	values := map[string][]string{"severity": {string(r.Severity)}}
	if r.Item != 0 {
		values["item"] = []string{r.Item.Label()}
	}
	return values
}

func ruleFilters() []filter {
	return []filter{{Name: "severity", Title: "severity"}, {Name: "item", Title: "checklist item"}}
}

// A standardItem is an item of the checklist with the rules that settle it.
type standardItem struct {
	validate.Item
	Rules []Rule
}

func standardItems() []standardItem {
	var items []standardItem
	for item := validate.ReadsStdin; item <= validate.WritesInside; item++ {
		rules := slices.DeleteFunc(allRules(), func(r Rule) bool { return r.Item != item })
		items = append(items, standardItem{item, rules})
	}
	return items
}
