package validate

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// An exclusion is the files and folders that the user asked to leave out. The zero value has none.
type exclusion struct {
	// patterns match paths that are absolute, or are spelled from any of the bases.
	patterns, bases []string
}

// newExclusion reads globs much as .gitignore does: one with no slash is a name at any depth, and a
// folder stands for all that is in it. They start from the current folder or from a checked path.
func newExclusion(globs, paths []string) (exclusion, error) {
	e := exclusion{bases: absolutePaths(append([]string{"."}, paths...))}
	for _, glob := range globs {
		pattern := path.Clean(filepath.ToSlash(glob))
		if glob == "" || !doublestar.ValidatePattern(pattern) {
			return e, fmt.Errorf("--exclude %q is not a glob; write one such as 'examples/**' or '*.draft.json'", glob)
		}
		if !strings.Contains(strings.TrimSuffix(filepath.ToSlash(glob), "/"), "/") {
			pattern = "**/" + pattern
		}
		if fromBase, rooted := strings.CutPrefix(pattern, "/"); rooted {
			e.patterns = append(e.patterns, fromBase)
		} else if strings.HasPrefix(pattern, "../") {
			pattern = path.Join(escapeGlob(filepath.ToSlash(e.bases[0])), pattern)
		}
		e.patterns = append(e.patterns, pattern)
	}
	return e, nil
}

var escapeGlob = strings.NewReplacer("*", `\*`, "?", `\?`, "[", `\[`, "{", `\{`, `\`, `\\`).Replace

func absolutePaths(paths []string) []string {
	absolute := make([]string, len(paths))
	for i, name := range paths {
		absolute[i], _ = filepath.Abs(name) // finding the subjects reports a working folder that is gone
	}
	return absolute
}

// covers reports whether an absolute path is left out.
func (e exclusion) covers(name string) bool {
	return slices.ContainsFunc(e.patterns, func(pattern string) bool {
		if filepath.IsAbs(filepath.FromSlash(pattern)) {
			return matchesOrHolds(pattern, filepath.ToSlash(name))
		}
		return slices.ContainsFunc(e.bases, func(base string) bool {
			rel, err := filepath.Rel(base, name)
			return err == nil && filepath.IsLocal(rel) && matchesOrHolds(pattern, filepath.ToSlash(rel))
		})
	})
}

// matchesOrHolds reports whether a pattern matches a path, or a folder above it.
func matchesOrHolds(pattern, name string) bool {
	for ; name != path.Dir(name); name = path.Dir(name) {
		if doublestar.MatchUnvalidated(pattern, name) {
			return true
		}
	}
	return false
}

// dropExcluded takes out the results and findings that lie in what the user left out.
func (r *Report) dropExcluded() {
	r.Results = slices.DeleteFunc(r.Results, func(result *Result) bool { return r.excluded.covers(result.Path) })
	for _, result := range r.Results {
		isExcluded := func(f Finding) bool {
			if !r.excluded.covers(f.File) {
				return false
			}
			result.unchecked[f.Item] = true // a hidden finding must not earn a ✓
			return true
		}
		result.Findings = slices.DeleteFunc(result.Findings, isExcluded)
		result.Waived = slices.DeleteFunc(result.Waived, isExcluded)
	}
}
