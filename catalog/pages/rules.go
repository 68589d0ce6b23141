package pages

import (
	"html/template"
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
	return RuleRecord{r.Name, "rule", r.Severity, r.Item, r.Summary, r.Reason, texts(r.Bad), texts(r.GoodExample()), r.Remedy}
}

// Finding returns what the rule really reports of its bad example, or nil where that takes a run.
func (r Rule) Finding() *validate.Finding {
	report, err := validate.FS(r.Bad.FS())
	if err != nil {
		return nil
	}
	findings := report.Findings()
	if i := slices.IndexFunc(findings, func(f validate.Finding) bool { return f.Rule == r.Name }); i >= 0 {
		return &findings[i]
	}
	return nil
}

// Wrong returns the bad example, less the files that the good one has too.
func (r Rule) Wrong() validate.Example { return difference(r.Bad, r.Good) }

// Right returns the good example, less the files that the bad one has too.
func (r Rule) Right() validate.Example { return difference(r.Good, r.Bad) }

// difference returns the whole example when the mistake is a file that it lacks.
func difference(example, other validate.Example) validate.Example {
	own := slices.DeleteFunc(slices.Clone(example), func(file validate.ExampleFile) bool { return slices.Contains(other, file) })
	if len(own) == 0 {
		own = slices.Clone(example)
	}
	for i, file := range own {
		own[i].Text = visible(strings.TrimRight(strings.Replace(file.Text, "\ufeff", "⟨U+FEFF⟩", 1), "\n"))
	}
	return own
}

// A comparedFile is a file of one example, with what sets it apart from the other example marked.
type comparedFile struct {
	validate.ExampleFile
	HTML template.HTML
}

func compare(example, other validate.Example) []comparedFile {
	files := make([]comparedFile, len(example))
	for i, file := range example {
		var counterpart string
		if at := slices.IndexFunc(other, func(o validate.ExampleFile) bool { return o.Path == file.Path }); at >= 0 {
			counterpart = other[at].Text
		}
		files[i] = comparedFile{file, highlightChange(languageOf(file.Path, file.Text), file.Text, counterpart)}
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
		items = append(items, standardItem{item, slices.DeleteFunc(allRules(), func(r Rule) bool { return r.Item != item })})
	}
	return items
}
