// Package version picks the version that a package manager would install for a range.
//
// It reads the ranges of npm, pip, Poetry, Cargo and RubyGems, which differ little once
// pre-releases are set aside. A semver library would read only the first, and compile its
// patterns at the start of every Bash call.
package version

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A release is a version's numbers. One from a range may be partial: 1.2 and 1.2.x are {1, 2}.
type release []int

// parse reads the numbers that s starts with, and returns what follows them.
func parse(s string) (r release, suffix string) {
	suffix = strings.TrimPrefix(s, "v")
	for next := suffix; ; {
		rest := strings.TrimLeft(next, "0123456789")
		n, err := strconv.Atoi(next[:len(next)-len(rest)])
		if err != nil {
			return r, suffix
		}
		r, suffix = append(r, n), rest
		var more bool
		if next, more = strings.CutPrefix(rest, "."); !more {
			return r, suffix
		}
	}
}

func (r release) at(i int) int {
	if i < len(r) {
		return r[i]
	}
	return 0
}

// compare orders two releases by their first n numbers.
func (r release) compare(other release, n int) int {
	for i := range n {
		if order := cmp.Compare(r.at(i), other.at(i)); order != 0 {
			return order
		}
	}
	return 0
}

func (r release) order(other release) int { return r.compare(other, max(len(r), len(other))) }

// parseFinal reads a version that is no pre-release. Build metadata and post-releases are final.
func parseFinal(version string) (r release, ok bool) {
	r, suffix := parse(version)
	return r, len(r) > 0 && (suffix == "" || suffix[0] == '+' || strings.HasPrefix(suffix, ".post"))
}

// A Dialect settles what the package managers read differently.
type Dialect int

const (
	// Semver takes 1.2 for every 1.2.x, so that <=1.2 admits 1.2.9. It is npm's and Cargo's.
	Semver Dialect = iota
	// Padded takes 1.2 for 1.2.0. It is pip's and RubyGems'.
	Padded
)

// Best returns the highest of the versions that is in the range and is no pre-release, or "".
func (d Dialect) Best(versions []string, versionRange string) string {
	best, highest := "", release{}
	for _, v := range versions {
		r, _ := parseFinal(v)
		if d.Admits(versionRange, v) && (best == "" || cmp.Or(r.order(highest), cmp.Compare(v, best)) > 0) {
			best, highest = v, r
		}
	}
	return best
}

// Admits reports whether a version is in a range. A range that cannot be read admits nothing.
func (d Dialect) Admits(versionRange, version string) bool {
	r, final := parseFinal(version)
	return final && slices.ContainsFunc(strings.Split(versionRange, "||"), func(alternative string) bool {
		if low, high, ok := strings.Cut(alternative, " - "); ok {
			alternative = ">=" + low + " <=" + high
		}
		operator := ""
		for term := range strings.FieldsSeq(strings.ReplaceAll(alternative, ",", " ")) {
			bound := strings.TrimLeft(term, "<>=!~^")
			if operator += term[:len(term)-len(bound)]; bound == "" {
				continue // the operator stands apart, as in "~> 1.2"
			}
			if !d.satisfies(r, operator, bound) {
				return false
			}
			operator = ""
		}
		return operator == ""
	})
}

func (d Dialect) satisfies(r release, operator, text string) bool {
	bound, suffix := parse(text)
	wildcard := suffix != "" && strings.Trim(suffix, ".xX*") == ""
	if len(bound) == 0 && !wildcard {
		return false
	}
	order := r.order(bound)
	if wildcard || d == Semver {
		order = r.compare(bound, len(bound))
	}
	if _, final := parseFinal(text); order == 0 && !final && !wildcard {
		order = 1 // a release comes after its own pre-releases
	}
	switch operator {
	case "", "=", "==", "===":
		return order == 0
	case "!=":
		return order != 0
	case "<":
		return order < 0
	case "<=":
		return order <= 0
	case ">":
		return order > 0
	case ">=":
		return order >= 0
	case "~":
		return order >= 0 && r.compare(bound, min(2, len(bound))) == 0
	case "~=", "~>":
		return order >= 0 && r.compare(bound, max(1, len(bound)-1)) == 0
	case "^":
		fixed := slices.IndexFunc(bound, func(n int) bool { return n > 0 }) + 1
		return order >= 0 && r.compare(bound, cmp.Or(fixed, len(bound))) == 0
	}
	return false
}
