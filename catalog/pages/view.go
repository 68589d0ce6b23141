package pages

import (
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/sdk/secret"
)

// An entryView is all that an entry's page says, in HTML or in Markdown.
type entryView struct {
	*Entry
	Installing *Installing
	// Examples show each kind of outcome, and MoreExamples are the other cases.
	Examples, MoreExamples []Example
	// BrokenCases is set when some of tests.yaml cannot be read, which the findings then report.
	BrokenCases bool
	Checklist   []check
	// Findings are those that bear on no item of the checklist.
	Findings, Waivers []note
	Sources           []source
	Manual            document
	// Ran is set when the site was run, and Played when that included this entry's cases.
	Ran, Played bool
	// Failed counts the cases that failed.
	Failed int
}

func (s *Site) entryView(e *Entry) (*entryView, error) {
	const shownExamples = 6
	view := &entryView{
		Entry: e, Installing: e.Installing(s.results[e.installable()], e.Source()),
		Checklist: s.checklist(e), Findings: s.findings(e, 0), Waivers: s.waivers(e), Ran: s.played != nil,
	}
	examples, err := e.Examples()
	view.BrokenCases = err != nil
	if played := s.played[e.Entry]; len(played) == len(examples) {
		for i, result := range played {
			examples[i].Answer = excerpt(strings.TrimSpace(result.Answer), longestAnswer)
			examples[i].Failure = secret.Mask(strings.Join(result.Problems, "; "))
			if examples[i].Failure != "" {
				view.Failed++
			}
		}
		view.Played = len(played) > 0
	}
	view.Examples, view.MoreExamples = Highlights(examples, shownExamples)
	view.Sources, err = e.sources()
	return view, err
}

// A component is a skill, an agent or a command that a bundle brings.
type component struct {
	Kind, Name string
	File       source
}

// Components returns what a bundle brings besides hooks.
func (v *entryView) Components() []component {
	var components []component
	for _, file := range v.Sources {
		folder, rest, _ := strings.Cut(file.Path, "/")
		suffix := map[string]string{"skills": "/SKILL.md", "agents": ".md", "commands": ".md"}[folder]
		if name, ok := strings.CutSuffix(rest, suffix); ok && suffix != "" && v.Kind == catalog.Bundle {
			components = append(components, component{strings.TrimSuffix(folder, "s"), name, file})
		}
	}
	return components
}

// OwnFacets returns the facets that the entry has values for.
func (v *entryView) OwnFacets() []filter {
	var facets []filter
	for _, facet := range v.Meta.All() {
		f := filter{Name: facet.Singular, Title: facet.Name}
		for _, value := range *facet.Values {
			f.Choices = append(f.Choices, choice{Value: value})
		}
		facets = append(facets, f)
	}
	return slices.DeleteFunc(facets, func(f filter) bool { return len(f.Choices) == 0 })
}
