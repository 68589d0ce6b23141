package validate

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A placed finding is one with the span at which a rule reported it.
type placed struct {
	*Finding
	at Span
}

// merge leaves one finding for each cause in each file: the first of the gravest, with the other lines in its hint.
func (p *Pass) merge(all []placed) (merged []placed) {
	type key struct{ file, cause, waiver string }
	first := map[key]*Finding{}
	slices.SortStableFunc(all, func(a, b placed) int { return gravity(a) - gravity(b) })
	for _, f := range all {
		k := key{f.File, f.cause, p.result.reasonToWaive(*f.Finding, f.at)}
		f.cause = "" // secrets in it are not masked
		if first[k] != nil {
			first[k].Repeats = append(first[k].Repeats, *f.Finding)
		} else if len(merged) < mostFindings {
			first[k], merged = f.Finding, append(merged, f)
		}
	}
	for _, f := range merged {
		f.absorbRepeats()
	}
	return merged
}

// gravity is lowest for an error.
func gravity(f placed) int { return slices.Index([]Severity{Error, Warning, Info}, f.Severity) }

// distinct returns the findings in the order of their places. At one place in code, only the gravest stays.
func (p *Pass) distinct() []placed {
	all := make([]placed, len(p.findings))
	for i, f := range p.findings {
		all[i] = placed{f, p.spans[i]}
	}
	slices.SortStableFunc(all, func(a, b placed) int {
		return cmp.Or(cmp.Compare(a.at.File.Path, b.at.File.Path), a.at.Start-b.at.Start, gravity(a)-gravity(b))
	})
	return slices.CompactFunc(all, func(a, b placed) bool {
		return a.at == b.at && (a.ofCode || a.Message == b.Message)
	})
}

// absorbRepeats takes in the lines and the repairs of the finding's repeats.
func (f *Finding) absorbRepeats() {
	const mostLines = 10
	var lines []string
	slices.SortStableFunc(f.Repeats, func(a, b Finding) int { return a.Line - b.Line })
	for _, other := range f.Repeats {
		f.DropsFile = f.DropsFile || other.DropsFile
		f.Fix = joinFixes(f.Fix, other.Fix)
		if other.Line != f.Line {
			lines = append(lines, strconv.Itoa(other.Line))
		}
	}
	lines = slices.Compact(lines)
	switch {
	case len(lines) == 1:
		f.Hint += "; likewise on line " + lines[0]
	case len(lines) > mostLines:
		listed := strings.Join(lines[:mostLines], ", ")
		f.Hint += fmt.Sprintf("; likewise on lines %s and %d more", listed, len(lines)-mostLines)
	case len(lines) > 1:
		f.Hint += "; likewise on lines " + strings.Join(lines, ", ")
	}
}

// joinFixes returns a fix that makes the edits of both, where it can. What is left out waits for the next round.
func joinFixes(a, b *Fix) *Fix {
	if a == nil || b == nil || a.File != b.File {
		return cmp.Or(a, b)
	}
	if slices.ContainsFunc(b.Edits, func(e Edit) bool { return slices.ContainsFunc(a.Edits, e.touches) }) {
		return a
	}
	joined := *a
	joined.Edits = slices.Concat(a.Edits, b.Edits)
	return &joined
}
