package install

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/build"
)

// Coverage says, in a sentence or two, whom the hooks that the plan installs or updates will serve.
func (p *Plan) Coverage() []string {
	var needs []string
	entries := map[string][]string{}
	for _, c := range p.Entries {
		if c.New == nil || len(c.New.Hooks) == 0 {
			continue
		}
		need := c.covers(p.installer.Scope.Name)
		if entries[need] = append(entries[need], c.Name); !slices.Contains(needs, need) {
			needs = append(needs, need)
		}
	}
	for i, need := range needs {
		needs[i] = fmt.Sprintf("The hooks of %s cover %s", strings.Join(entries[need], ", "), need)
	}
	return needs
}

func (c EntryChange) covers(scope ScopeName) string {
	id := c.Built
	switch {
	case scope == User:
		return "you, in every project."
	case scope == Local:
		return "you, in this clone."
	case id.Digest == "" || len(c.New.Prebuilt) == len(build.AllPlatforms):
		return "every clone, with neither rba nor Go."
	}
	var means []string
	if len(c.New.Prebuilt) > 0 {
		means = append(means, "is "+strings.Join(c.New.Prebuilt, " or "))
	}
	if id.URL != "" {
		means = append(means, "can read "+id.URL+" with git"+platformsOf(id.Pins))
	}
	if id.AllIncluded() {
		means = append(means, "has rba (on the PATH, or as the project's npm dependency)")
	}
	means = append(means, "has Go "+cmp.Or(id.Go, "1.26")+" or later")
	covered := "every clone on a machine that " + strings.Join(means, ", or ") + "."
	if id.Dir != "" {
		covered += " So does running rba install on one that has " + id.Dir + "."
	}
	if len(means) > 1 {
		return covered
	}
	return covered + " For teammates without Go, add --prebuilt, or install from the catalog's marketplace branch."
}

func platformsOf(pins []string) string {
	if len(pins) == len(build.AllPlatforms) {
		return ""
	}
	var platforms []string
	for _, pin := range pins {
		platform, _, _ := strings.Cut(pin, "=")
		platforms = append(platforms, platform)
	}
	return " and is " + strings.Join(platforms, " or ")
}
