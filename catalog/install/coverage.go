package install

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/internal/escapes"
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

// SubfolderCoverage says where below the root a session has the hooks, and offers the project's workspaces.
func (p *Plan) SubfolderCoverage() []string {
	if len(p.Coverage()) == 0 || p.installer.Scope.Name != Project {
		return nil
	}
	var lines []string
	if len(p.Subfolders) > 0 {
		lines = append(lines, fmt.Sprintf("A session that starts in %s has them in every clone; "+
			"commit the .claude there too.",
			strings.Join(p.After.Subfolders, ", ")))
	}
	which := "a subfolder"
	if len(lines) > 0 {
		which = "any other subfolder"
	}
	if p.ReachesSubfolders {
		lines = append(lines, "A session that starts in "+which+" has them on each machine where rba install has run.")
	} else {
		lines = append(lines, "A session that starts in "+which+" does not have them.")
	}
	if names := p.After.withoutCopies(); len(names) > 0 {
		lines = append(lines, "Not all handlers of "+strings.Join(names,
			", ")+" fire in subfolders; rba doctor there says which.")
	}
	if workspaces := Workspaces(p.installer.Scope.Site.Project); len(workspaces) > 0 && len(p.After.Subfolders) == 0 {
		lines = append(lines, "This project has workspaces. To cover them in every clone, run "+SubfoldersCommand(workspaces))
	}
	return lines
}

// withoutCopies names the hooks that have a handler which this machine's copies cannot stand for.
func (l *Lock) withoutCopies() []string {
	var names []string
	for _, r := range l.Registered() {
		if isLocating(r) {
			continue
		}
		hooks, isExecForm := catalog.HooksOf(r.Handler), r.Handler.Args != nil
		if !isExecForm || l.Entries[l.Owner(hooks[0])].Launcher == 1 {
			names = append(names, hooks...)
		}
	}
	return sortedSet(names)
}

// SubfoldersCommand returns the command line that covers the folders of these patterns.
func SubfoldersCommand(patterns []string) string {
	words := []string{"rba install"}
	for _, pattern := range patterns {
		words = append(words, "--subfolders", escapes.ForShell(pattern))
	}
	return strings.Join(words, " ")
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
