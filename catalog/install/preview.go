package install

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate"
)

// A Preview is what installing one entry adds to a project that has nothing yet. Its paths start at the project.
type Preview struct {
	// Settings and Lock are the two files that all entries share, and Folder is this entry's own.
	Settings string `json:"settings"`
	Lock     string `json:"lock"`
	Folder   string `json:"folder"`
	// Files are all that the entry brings, in its folder or beside it, sorted.
	Files []string `json:"files"`
	// Components names its skills, agents and the like, as skills/review.
	Components []string `json:"components,omitempty"`
	// Handlers are those that the settings gain.
	Handlers []claude.Registration `json:"handlers,omitempty"`
	// InClaudeCode are the same, without what their matchers have for other agents.
	InClaudeCode []claude.Registration `json:"-"`
	// Coverage says whom the hooks will serve, as an install does at its end.
	Coverage []string `json:"coverage,omitempty"`
	// Runtimes are the programs, such as python3, that its handlers start scripts with.
	Runtimes []string `json:"runtimes,omitempty"`
	// Limits say what works differently because the entry is not installed as a plugin.
	Limits []string `json:"limits,omitempty"`
}

// PreviewOf lays an entry out as an install from a folder or URL would, given its findings. It needs
// neither Go nor a project, and fails where the install would be refused.
func PreviewOf(checked *validate.Result, from string) (*Preview, error) {
	entry := checked.Entry
	if err := checkEntryName(entry.Name); err != nil {
		return nil, err
	}
	if refusals, _ := splitFindings(checked); len(refusals) > 0 {
		return nil, fmt.Errorf("%s would not work as it is, or is unsafe (%s)", entry.Name, rulesOf(refusals))
	}
	folder, err := build.Outline(entry)
	if err != nil {
		return nil, err
	}
	scope := Site{}.projectScope()
	plugin := scope.readPlugin(entry, folder, nil)
	asReaderSees := &catalog.Catalog{Dir: from, Info: entry.Catalog.Info}
	p, err := layOut(plugin, entry.Name, origin{source: sourceNamed(from), catalog: asReaderSees}, false)
	if err != nil {
		return nil, err
	}
	change := EntryChange{Name: p.name, New: &p.record, Built: p.id}
	plan := Plan{installer: &Installer{Scope: scope}, Entries: []EntryChange{change}}
	preview := &Preview{
		Settings:   scope.inProse(scope.settings),
		Lock:       scope.inProse(scope.lock),
		Folder:     scope.inProse(scope.folder(p.name)),
		Components: p.record.Components(),
		Handlers:   p.record.handlersOf(p.record.HookNames()),
		Coverage:   plan.Coverage(),
		Limits:     plugin.limits(),
	}
	preview.InClaudeCode = catalog.Merge(p.record.unmergedHandlersOf(p.record.HookNames()))
	preview.Runtimes = runtimesOf(preview.Handlers, p.files)
	files := sortedKeys(p.record.Files)
	if handlersText(p.name, (&Lock{Entries: map[string]*Record{p.name: &p.record}}).Copies()) != nil {
		files = append(files, scope.handlersFile(p.name))
	}
	for _, file := range sortedSet(files) {
		preview.Files = append(preview.Files, scope.inProse(file))
	}
	return preview, nil
}

// sourceNamed returns the source that a value of --from stands for, on a machine that cannot be looked at.
func sourceNamed(from string) Source {
	place, ref := catalog.SplitRef(from)
	if isGitURL(place) {
		return Source{Type: Git, URL: catalog.WithoutCredentials(place), Ref: ref}
	}
	if ref != "" {
		return Source{Type: Git, Path: place, Ref: ref}
	}
	return Source{Type: Folder, Path: path.Clean(place)}
}

func rulesOf(findings []validate.Finding) string {
	var rules []string
	for _, f := range findings {
		rules = append(rules, f.Rule)
	}
	slices.Sort(rules)
	return strings.Join(slices.Compact(rules), ", ")
}
