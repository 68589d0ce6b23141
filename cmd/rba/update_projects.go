package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/internal/english"
)

// updateEach updates several projects, or only checks any number. Each source is fetched once, so that
// all get the same commit.
func (r *planRun) updateEach(projects []project, names []string, check bool) error {
	if check { // edits to installed files are for rba doctor to report
		*r.dryRun, *r.force = true, true
	}
	in := r.installer()
	defer in.Close()
	shown := map[string]bool{}
	results := inEach(projects, func(p project) (install.Report, error) {
		view, err := r.planIn(in, p.dir, names)
		if err != nil {
			return install.Report{}, err
		}
		if check { // they speak of what an update would do
			view.plan.Warnings = nil
		}
		if *r.format == "text" {
			view.showNew(shown, check, *r.dryRun)
		}
		return r.apply(view, func(warning string) { r.err.warning(p.name + ": " + warning) })
	})
	updated, err := succeeded(results)
	if *r.format == "json" {
		err = printJSON(r.out, results)
	} else if len(updated) > 0 {
		r.out.updates(results, *r.dryRun)
	}
	if check && slices.ContainsFunc(updated, isBehind) {
		return cmp.Or(err, errFindings)
	}
	return err
}

func isBehind(result ofProject[install.Report]) bool {
	return slices.ContainsFunc(result.report.Entries, func(e install.EntryReport) bool { return e.Behind })
}

// showNew prints the changes that no earlier project has had. In brief, it leaves out the files.
func (v planView) showNew(shown map[string]bool, inBrief, dryRun bool) {
	for _, change := range v.plan.Entries {
		if !change.Behind() || shown[change.Old.Digest+change.New.Digest] {
			continue
		}
		shown[change.Old.Digest+change.New.Digest] = true
		v.summary(change)
		if !inBrief {
			v.files(change, dryRun)
		}
		v.linef("")
	}
}

func (p *printer) updates(results []ofProject[install.Report], dryRun bool) {
	rows := [][]string{{"project", "entry", "installed", "source has", "state"}}
	behind := 0
	for _, result := range results {
		switch {
		case result.err != nil:
			rows = append(rows, []string{result.name, "-", "-", "-", "error"})
		case len(result.report.Entries) == 0:
			rows = append(rows, []string{result.name, "-", "-", "-", "nothing installed"})
		case isBehind(result):
			behind++
		}
		for _, e := range result.report.Entries {
			before, after := exactVersion(e.Before.Version, e.Before.Digest), exactVersion(e.After.Version, e.After.Digest)
			rows = append(rows, []string{result.name, e.Name, before, after, updateState(e, dryRun)})
		}
	}
	p.table(rows, len(rows[0]))
	of := fmt.Sprintf("%d of %s", behind, english.Count(len(results), "project"))
	switch {
	case behind == 0:
	case dryRun:
		p.linef("\n%s behind, and nothing has changed. %s updates them.", p.warn(of), p.bold("rba update"))
	default:
		p.linef("\n%s Updated %s; commit .claude in each.", p.good("Done."), of)
	}
}

func updateState(e install.EntryReport, dryRun bool) string {
	switch {
	case e.Behind && dryRun:
		return "behind"
	case e.Behind:
		return "updated"
	case len(e.Files) > 0 && !dryRun:
		return "refreshed"
	}
	return "up to date"
}

// exactVersion adds the start of its digest to a version, since an entry may change under the same one.
func exactVersion(version, digest string) string { return fmt.Sprintf("%s (%.7s)", version, digest) }
