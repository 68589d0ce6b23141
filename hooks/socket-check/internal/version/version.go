// Package version picks the version that a package manager would install for a range.
//
// It reads the ranges of npm, pip, Poetry, Cargo and RubyGems, which differ little. A semver library
// would read only the first, and compile its patterns at the start of every Bash call.
package version

import (
	"cmp"
	"slices"
	"strings"
)

// A Dialect settles what the package managers read differently.
type Dialect int

const (
	// Semver takes 1.2 for every 1.2.x, so that <=1.2 admits 1.2.9. It is npm's.
	Semver Dialect = iota
	// Caret is like Semver, but takes a bare 1.2 for ^1.2. It is Cargo's.
	Caret
	// Padded takes 1.2 for 1.2.0. It is pip's and RubyGems'.
	Padded
)

// A Range is the versions that would do. One that cannot be read admits none.
type Range struct {
	Dialect Dialect
	Text    string
	// Prereleases admits them even where Text names none.
	Prereleases bool
}

// Best returns the highest of the versions that is in the range, or "".
func (r Range) Best(versions []string) string {
	best, highest := "", release{}
	for _, text := range versions {
		v := r.Dialect.parse(text)
		if !r.Admits(text) {
			continue
		}
		if best == "" || cmp.Or(v.compare(highest), cmp.Compare(text, best)) > 0 {
			best, highest = text, v
		}
	}
	return best
}

// Admits reports whether a version is in the range.
func (r Range) Admits(version string) bool {
	v := r.Dialect.parse(version)
	if len(v.numbers) == 0 {
		return false
	}
	return slices.ContainsFunc(strings.Split(r.Text, "||"), func(alternative string) bool {
		bounds, ok := r.Dialect.bounds(alternative)
		invited := r.Prereleases || slices.ContainsFunc(bounds, func(b bound) bool { return b.invites(v) })
		if !ok || (v.isPrerelease() && !invited) {
			return false
		}
		return !slices.ContainsFunc(bounds, func(b bound) bool { return !b.admits(v) })
	})
}

// A bound is one term of a range, such as >=1.2.
type bound struct {
	dialect  Dialect
	operator string
	release
}

func (d Dialect) bounds(text string) (bounds []bound, ok bool) {
	if low, high, ok := strings.Cut(text, " - "); ok {
		text = ">=" + low + " <=" + high
	}
	operator := ""
	for term := range strings.FieldsSeq(strings.ReplaceAll(text, ",", " ")) {
		version := strings.TrimLeft(term, "<>=!~^")
		if operator += term[:len(term)-len(version)]; version == "" {
			continue // the operator stands apart, as in "~> 1.2"
		}
		b := bound{d, operator, d.parse(version)}
		if len(b.numbers) == 0 && !b.wildcard {
			return nil, false
		}
		if d == Caret && operator == "" && !b.wildcard {
			b.operator = "^"
		}
		bounds, operator = append(bounds, b), ""
	}
	return bounds, operator == ""
}

// invites reports whether the bound lets a pre-release in by naming one. In semver, that holds only
// for those of the same release.
func (b bound) invites(v release) bool {
	if !b.isPrerelease() || b.operator == "!=" {
		return false
	}
	return b.dialect == Padded || v.compareNumbers(b.release, 3) == 0
}

func (b bound) admits(v release) bool {
	order, n := v.compare(b.release), len(b.numbers)
	if isPartial := b.wildcard || (b.dialect != Padded && n < 3); isPartial {
		order = v.compareNumbers(b.release, n)
	}
	shares := func(n int) bool { return v.compareNumbers(b.release, n) == 0 }
	switch b.operator {
	case "", "=", "==", "===":
		return order == 0
	case "!=":
		return order != 0
	case "<": // <2 does not admit 2.0rc1
		return order < 0 && (b.isPrerelease() || !shares(max(n, len(v.numbers))))
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "~":
		return order >= 0 && shares(min(2, n))
	case "~=", "~>":
		return order >= 0 && shares(max(1, n-1))
	case "^":
		fixed := slices.IndexFunc(b.numbers, func(n int) bool { return n > 0 }) + 1
		return order >= 0 && shares(cmp.Or(fixed, n))
	}
	return false
}
