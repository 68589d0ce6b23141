package validate

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func findingsIn(t testing.TB, example Example) []Finding {
	t.Helper()
	report, err := FS(example.FS())
	if err != nil {
		t.Fatal(err)
	}
	return report.Findings()
}

func TestEveryRuleIsDocumented(t *testing.T) {
	seen := map[string]bool{}
	for _, rule := range Rules() {
		if seen[rule.Name] || !regexp.MustCompile(`^[a-z]+(-[a-z0-9]+)+$`).MatchString(rule.Name) {
			t.Errorf("%q is not a new kebab-case name", rule.Name)
		}
		seen[rule.Name] = true
		if !strings.HasSuffix(rule.Summary, ".") || !strings.HasSuffix(rule.Reason, ".") || rule.Severity == "" {
			t.Errorf("%s needs a severity, and a summary and a reason that are sentences", rule.Name)
		}
	}
}

func TestBadExamplesBreakTheirRuleAndGoodOnesKeepIt(t *testing.T) {
	for _, rule := range Rules() {
		if rule.Check == nil {
			continue
		}
		t.Run(rule.Name, func(t *testing.T) {
			bad := findingsIn(t, rule.Bad)
			if !slices.ContainsFunc(bad, func(f Finding) bool { return f.Rule == rule.Name }) {
				t.Errorf("the bad example does not break the rule; it has %v", bad)
			}
			for _, f := range bad {
				if f.Hint == "" || f.Line < 1 || f.Column < 1 {
					t.Errorf("%s lacks a hint or a place", f)
				}
			}
			for _, f := range findingsIn(t, rule.GoodExample()) {
				if f.Rule == rule.Name || f.Severity == Error {
					t.Errorf("the good example has %s", f)
				}
			}
		})
	}
}

// Deleting a hook silences any rule, and teaches nothing.
func TestAGoodExampleKeepsTheBadOnesHooks(t *testing.T) {
	count := func(example Example) (handlers int) {
		for _, file := range example {
			for _, field := range []string{`"command":`, `"prompt":`, `"url":`} {
				if strings.Contains(file.Path, ".json") {
					handlers += strings.Count(file.Text, field)
				}
			}
		}
		return handlers
	}
	for _, rule := range Rules() {
		good := rule.GoodExample()
		if count(good) < count(rule.Bad) && rule != duplicateHandler {
			t.Errorf("%s: the good example has fewer handlers", rule.Name)
		}
		if rule.Check != nil && slices.ContainsFunc(findingsIn(t, good), func(f Finding) bool { return f.Rule == emptyBundle.Name }) {
			t.Errorf("%s: the good example is an empty bundle", rule.Name)
		}
	}
}

func TestExamplesAboutCodeFitAPhone(t *testing.T) {
	const widest = 54
	for _, rule := range commandRules {
		for _, file := range slices.Concat(rule.Bad, rule.Good) {
			for line := range strings.Lines(file.Text) {
				if len(line) > widest {
					t.Errorf("%s has the line %s", rule.Name, line)
				}
			}
		}
	}
}
