package validate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/atomicfile"
	"github.com/rba/rba/sdk"
)

// Repair applies the fixes of the findings at these paths, and changes no other byte. It returns
// the findings that it repaired, and a report of what is left.
func (o Options) Repair(paths ...string) (repaired []Finding, left *Report, err error) {
	// One repair can uncover another, or wait for one that it overlaps.
	const mostRounds = 20
	for round := 0; ; round++ {
		if left, err = o.Paths(paths...); err != nil || round == mostRounds {
			return sortFindings(repaired), left, err
		}
		before, byFile := len(repaired), left.fixable()
		for _, file := range slices.Sorted(maps.Keys(byFile)) {
			done, err := repairFile(file, byFile[file])
			if repaired = append(repaired, done...); err != nil {
				return repaired, left, fmt.Errorf("repair %s: %w", file, err)
			}
		}
		if len(repaired) == before {
			return sortFindings(repaired), left, nil
		}
	}
}

// fixable returns the findings that have a fix, by the real path of the file that it changes.
// A symbolic link cannot lead a fix out of the folder that was checked.
func (r *Report) fixable() map[string][]Finding {
	byFile := map[string][]Finding{}
	for _, result := range r.Results {
		for _, f := range result.Findings {
			if f.Fix == nil {
				continue
			}
			for _, fix := range append([]Fix{*f.Fix}, f.Fix.Also...) {
				if file := sdk.RealPath(fix.File); sdk.Within(sdk.RealPath(result.bounds), file) && !r.excluded.covers(fix.File) {
					f.Fix = &fix
					byFile[file] = append(byFile[file], f)
				}
			}
		}
	}
	return byFile
}

// repairFile applies the fixes that do not overlap an earlier one, and returns their findings.
func repairFile(name string, findings []Finding) ([]Finding, error) {
	stored, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	old, encode := stored, func(text []byte) []byte { return text }
	if isSettingsName(findings[0].Fix.File) { // whose edits were worked out on its decoded text
		old, encode = claude.SettingsText(stored), func(text []byte) []byte { return claude.SettingsBytes(text, stored) }
	}
	var done []Finding
	var edits []Edit
	var mode fs.FileMode
	for _, f := range sortFindings(findings) {
		if f.Fix.Remove {
			return []Finding{f}, os.Remove(f.Fix.File)
		}
		clashes := slices.ContainsFunc(f.Fix.Edits, func(e Edit) bool {
			return e.Start < 0 || e.Start > e.End || e.End > len(old) || slices.ContainsFunc(edits, e.touches)
		})
		if !clashes {
			done, edits, mode = append(done, f), append(edits, f.Fix.Edits...), cmp.Or(f.Fix.Mode, mode)
		}
	}
	changed := false
	createsFile := err != nil && len(edits) > 0
	if text := applyEdits(old, edits); createsFile || !bytes.Equal(text, old) {
		if changed, err = true, atomicfile.Edit(name, encode(text)); err != nil {
			return nil, err
		}
	}
	if mode != 0 {
		modeChanged, err := setMode(name, mode)
		if changed = changed || modeChanged; err != nil {
			return nil, err
		}
	}
	if !changed {
		return nil, nil
	}
	return done, nil
}

// setMode reports whether the mode changed, which it does not on every file system.
func setMode(name string, mode fs.FileMode) (bool, error) {
	before, err := os.Stat(name)
	if err == nil {
		err = os.Chmod(name, mode)
	}
	if err != nil {
		return false, err
	}
	after, err := os.Stat(name)
	return err == nil && after.Mode() != before.Mode(), err
}

func (e Edit) touches(other Edit) bool { return e.Start <= other.End && other.Start <= e.End }

func applyEdits(data []byte, edits []Edit) []byte {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
	var text []byte
	done := 0
	for _, e := range edits {
		text = append(append(text, data[done:max(e.Start, done)]...), e.Text...)
		done = max(e.End, done)
	}
	return append(text, data[done:]...)
}
