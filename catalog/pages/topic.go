package pages

import (
	"github.com/rba/rba/catalog/doctor"
	"github.com/rba/rba/catalog/validate"
)

// A Topic is a name that rba prints in brackets: a rule of rba validate, or a finding of rba doctor.
type Topic struct {
	Name string `json:"name"`
	// Kind is "rule" or "finding".
	Kind    string `json:"kind"`
	Summary string `json:"summary"`
	// Link leads to its explanation from the top of the site.
	Link string `json:"-"`

	explanation func() []string
}

// Topics returns the rules, in the order of their list, and then the doctor's findings.
func Topics() []Topic {
	var topics []Topic
	for _, r := range allRules() {
		topics = append(topics, Topic{r.Name, "rule", r.Summary, r.Page() + ".html", r.explanation})
	}
	for _, e := range doctorFindings() {
		remedy := func() []string { return []string{e.Remedy} }
		topics = append(topics, Topic{e.Name, "finding", e.Summary, "doctor.html#" + e.Name, remedy})
	}
	return topics
}

func (r Rule) explanation() []string {
	texts := []string{r.Reason, r.Remedy}
	if f := r.Finding(); f != nil {
		texts = append(texts, f.Message, f.Hint)
	}
	return texts
}

func doctorFindings() []doctor.Explanation {
	var findings []doctor.Explanation
	for _, e := range doctor.Explanations() {
		if _, isRule := validate.LookupRule(e.Name); !isRule {
			findings = append(findings, e)
		}
	}
	return findings
}
