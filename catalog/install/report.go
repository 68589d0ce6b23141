package install

import (
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/options"
)

// A Report is a plan in the form that programs read. No list in it is null.
type Report struct {
	Scope ScopeName `json:"scope"`
	// Changes is false when there is nothing to do, and Applied also in a dry run.
	Changes    bool                  `json:"changes"`
	Applied    bool                  `json:"applied"`
	Entries    []EntryReport         `json:"entries"`
	Register   []claude.Registration `json:"register"`
	Unregister []claude.Registration `json:"unregister"`
	Agents     []AgentChange         `json:"agents"`
	// Copies are the other settings files whose copies of the handlers change.
	Copies []CopyChange `json:"copies"`
	// Resolved are the files that a merge had left in conflict.
	Resolved []string `json:"resolved"`
	// Disabled names the hooks that are off once the plan is applied.
	Disabled []string `json:"disabled"`
	Warnings []string `json:"warnings"`
	// Coverage says whom the entries' hooks will serve.
	Coverage []string `json:"coverage"`
}

// An EntryReport is an [EntryChange] in a [Report].
type EntryReport struct {
	Name string `json:"name"`
	// Before is absent for an entry that is new, and After for one that goes.
	Before *Release     `json:"before,omitempty"`
	After  *Release     `json:"after,omitempty"`
	Files  []FileReport `json:"files"`
	// Behind is true where an update finds other content than is installed.
	Behind  bool             `json:"behind"`
	Options []options.Change `json:"options"`
}

// A Release is what a [Record] says of an entry as a whole.
type Release struct {
	Version string          `json:"version"`
	Digest  string          `json:"digest"`
	Source  Source          `json:"source"`
	Hooks   map[string]Hook `json:"hooks"`
}

// A FileReport is a [FileChange] in a [Report]. It has a diff only in an update.
type FileReport struct {
	Path   string `json:"path"`
	Action Action `json:"action"`
	Diff   string `json:"diff,omitempty"`
}

// Report describes the plan, which has been applied or not.
func (p *Plan) Report(applied bool) Report {
	r := Report{
		Scope: p.installer.Scope.Name, Changes: !p.Empty(), Applied: applied && !p.Empty(), Entries: []EntryReport{},
		Register: nonNil(p.Register), Unregister: nonNil(p.Unregister), Disabled: nonNil(p.After.Disabled),
		Warnings: nonNil(p.Warnings),
		Coverage: nonNil(append(p.Coverage(), p.SubfolderCoverage()...)), Copies: nonNil(p.Copies),
		Agents: nonNil(p.Agents), Resolved: nonNil(p.Resolved),
	}
	for _, c := range p.Entries {
		entry := EntryReport{Name: c.Name, Before: c.Old.release(), After: c.New.release(), Files: []FileReport{}}
		entry.Behind, entry.Options = c.Behind(), nonNil(c.Options())
		for _, f := range c.Files {
			file := FileReport{Path: f.Path, Action: f.Action}
			if c.Old != nil && c.New != nil && c.Old.Digest != c.New.Digest {
				file.Diff = f.Diff()
			}
			entry.Files = append(entry.Files, file)
		}
		r.Entries = append(r.Entries, entry)
	}
	return r
}

// After returns the report of a plan that came after one which resolved conflicts, as that of both.
func (r Report) After(resolution Report) Report {
	r.Changes, r.Applied, r.Resolved = true, true, resolution.Resolved
	r.Warnings = append(resolution.Warnings, r.Warnings...)
	return r
}

func (r *Record) release() *Release {
	if r == nil {
		return nil
	}
	return &Release{Version: r.Version, Digest: r.Digest, Source: r.Source, Hooks: r.Hooks}
}

// nonNil copies a list, so that an empty one is [] in JSON and not null.
func nonNil[T any](items []T) []T { return append([]T{}, items...) }
