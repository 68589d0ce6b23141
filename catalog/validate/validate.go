package validate

import (
	"cmp"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/parallel"
	"github.com/rba/rba/internal/places"
)

// Options narrow a run. The zero value checks everything.
type Options struct {
	// Exclude are globs of files and folders that are neither reported, repaired nor run.
	Exclude []string
}

// Paths is [Options.Paths] with nothing left out.
func Paths(paths ...string) (*Report, error) { return Options{}.Paths(paths...) }

// Paths checks what is at each path: a catalog, an entry, any plugin or marketplace, a project,
// a folder that holds some of those, or one file. It fails with [ErrNothing] where there is none.
func (o Options) Paths(paths ...string) (*Report, error) {
	excluded, err := newExclusion(o.Exclude, paths)
	if err != nil {
		return nil, err
	}
	subjects, err := findSubjects(paths...)
	if err != nil {
		return nil, err
	}
	isExcluded := func(s Subject) bool { return excluded.covers(s.osPath(cmp.Or(s.only, s.Dir))) }
	subjects = slices.DeleteFunc(subjects, isExcluded)
	if len(subjects) == 0 {
		return nil, fmt.Errorf("%s: --exclude leaves nothing to check", strings.Join(paths, ", "))
	}
	report := checkAll(subjects)
	report.Results = slices.DeleteFunc(report.Results, func(r *Result) bool { return r.unread })
	if len(report.Results) == 0 {
		return nil, fmt.Errorf("%s: %w", strings.Join(paths, ", "), ErrNothing)
	}
	report.paths, report.excluded = absolutePaths(paths), excluded
	report.dropExcluded()
	return report, nil
}

// FS checks what is in a file system.
func FS(fsys fs.FS) (*Report, error) {
	var f finder
	if err := f.search(&catalog.Catalog{FS: fsys}, ".", 0); err != nil {
		return nil, err
	}
	if len(f.subjects) == 0 {
		return nil, ErrNothing
	}
	return checkAll(f.subjects), nil
}

// Entry checks one entry of any catalog, and the hooks that it includes.
func Entry(e *catalog.Entry) *Result { return Entries(e)[0] }

// Entries is [Entry] for many at once, which is faster than one by one. The results are in the same order.
func Entries(entries ...*catalog.Entry) []*Result {
	standard := map[*catalog.Catalog]bool{}
	subjects := make([]Subject, len(entries))
	for i, e := range entries {
		if _, known := standard[e.Catalog]; !known {
			standard[e.Catalog] = followsStandard(e.Catalog)
		}
		subjects[i] = entrySubject(e, standard[e.Catalog])
	}
	return checkWithIncludes(subjects)[:len(entries)]
}

// Settings checks the content that a settings file has or is about to have, with the scripts that
// it names. [Result.Dropped] tells whether the client would ignore the file.
func Settings(path string, data []byte) *Result {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	s := settingsSubject(path)
	s.remember(&File{Path: s.only, Data: append([]byte{}, data...)})
	return check(s, Rules())
}

func checkAll(subjects []Subject) *Report {
	compare := func(a, b Subject) int {
		return cmp.Or(cmp.Compare(a.root, b.root), cmp.Compare(a.Dir, b.Dir),
			cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.only, b.only))
	}
	slices.SortFunc(subjects, compare)
	subjects = slices.CompactFunc(subjects, func(a, b Subject) bool { return compare(a, b) == 0 })
	results := checkWithIncludes(subjects)
	// What a bundle takes from the built-in catalog counts in its checklist, and is not the user's to mend.
	included := slices.DeleteFunc(results[len(subjects):], func(r *Result) bool { return r.Entry.Catalog.IsBuiltin() })
	return &Report{Results: results[:len(subjects)+len(included)]}
}

// checkWithIncludes returns a result for each subject, then for each further hook that one includes.
func checkWithIncludes(subjects []Subject) []*Result {
	index := map[*catalog.Entry]int{}
	for i, s := range subjects {
		index[s.Entry] = i
	}
	includes := map[int][]*catalog.Entry{}
	for i, s := range subjects {
		if s.Kind != Plugin || s.Entry.Built || s.only != "" {
			continue
		}
		includes[i], _ = s.Entry.Hooks() // a rule reports those that are missing
		for _, hook := range includes[i] {
			if _, known := index[hook]; !known {
				index[hook], subjects = len(subjects), append(subjects, entrySubject(hook, true))
			}
		}
	}
	rules := Rules()
	results := parallel.Map(subjects, func(s Subject) *Result { return check(s, rules) })
	for i, hooks := range includes {
		for _, hook := range hooks {
			results[i].Includes = append(results[i].Includes, results[index[hook]])
		}
		if len(hooks) > 0 && results[i].Handlers == 0 {
			results[i].unchecked[FastAndIdempotent] = false // its hooks settle this
		}
	}
	return results
}

// check loads its own copy of the subject, so that the files are let go when it returns.
func check(s Subject, rules []*Rule) *Result {
	s.loadFiles()
	result := &Result{Kind: s.Kind, Name: s.Name, Path: s.osPath(s.Dir),
		Entry: s.Entry, Handlers: len(s.Handlers), waivers: s.waivers()}
	if result.bounds = result.Path; s.Kind == Project && filepath.Base(s.Dir) == places.Dir {
		result.bounds = filepath.Dir(result.Path)
	}
	for item := ReadsStdin; item <= WritesInside; item++ {
		needsStandard := item == HasMetadata || item == Documented
		isExempt := needsStandard && !s.Standard
		result.unchecked[item] = s.only != "" || item == FastAndIdempotent || isExempt
	}
	var p Pass
	for _, rule := range rules {
		if rule.Check != nil {
			p = Pass{Subject: &s, rule: rule, rules: rules, result: result}
			rule.Check(&p)
			p.finish()
		}
	}
	if slices.ContainsFunc(result.Findings, func(f Finding) bool { return f.Severity == Error && f.Item == 0 }) {
		// What does not load or start has not been seen to behave.
		for _, item := range []Item{ReadsStdin, NarrowMatchers, QuotesInput, BlocksClearly, WritesInside} {
			result.unchecked[item] = true
		}
	}
	result.unread = s.only != "" && s.read[s.only] == nil
	result.Findings, result.Waived = sortFindings(result.Findings), sortFindings(result.Waived)
	return result
}
