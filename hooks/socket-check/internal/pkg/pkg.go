// Package pkg names packages, for the parts of socket-check that find, route and look them up.
package pkg

import (
	"net/url"
	"path"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/version"
)

// An Ecosystem is a public registry, under its name in a package URL.
type Ecosystem string

// The ecosystems that socket-check knows.
const (
	NPM   Ecosystem = "npm"
	PyPI  Ecosystem = "pypi"
	Cargo Ecosystem = "cargo"
	Go    Ecosystem = "golang"
	Gem   Ecosystem = "gem"
)

// A Package is one as a command spells it.
type Package struct {
	Ecosystem Ecosystem
	Name      string
	// Version is exact, a range, a tag such as "latest", or empty.
	Version string
	// Exact is set where the tool takes a bare version for that very one, as cargo install does
	// and cargo add does not.
	Exact bool
	// Prereleases is set where the tool is told that a pre-release will do, as by pip's --pre.
	Prereleases bool
}

func (p Package) String() string { return strings.TrimSpace(p.Name + " " + p.Version) }

// Range returns the versions that would do, as the package's own manager reads them.
func (p Package) Range() version.Range {
	r := version.Range{Text: strings.TrimPrefix(p.Version, "latest"), Prereleases: p.Prereleases}
	switch {
	case p.Ecosystem == PyPI, p.Ecosystem == Gem:
		r.Dialect = version.Padded
	case p.Ecosystem == Cargo && !p.Exact:
		r.Dialect = version.Caret
	}
	return r
}

// Canonical returns the one spelling of a name that has several: PyPI takes Py_YAML for py-yaml.
func (e Ecosystem) Canonical(name string) string {
	if e != PyPI {
		return name
	}
	isSeparator := func(r rune) bool { return r == '-' || r == '_' || r == '.' }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), isSeparator), "-")
}

// Matches reports whether a glob covers a name, or something above it: github.com/acme/* covers
// github.com/acme/api/client.
func (e Ecosystem) Matches(glob, name string) bool {
	for name = e.Canonical(name); name != "." && name != "/"; name = path.Dir(name) {
		if matched, _ := path.Match(e.Canonical(glob), name); matched {
			return true
		}
	}
	return false
}

// URL returns the package URL (purl) of a package with an exact version.
func (p Package) URL() string {
	name := strings.Replace(p.Ecosystem.Canonical(p.Name), "@", "%40", 1)
	return "pkg:" + string(p.Ecosystem) + "/" + name + "@" + url.QueryEscape(p.Version)
}

// CutName splits s after the letters, digits, dots, dashes and underscores that it starts with.
func CutName(s string) (name, rest string) {
	rest = strings.TrimLeft(s, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-")
	return s[:len(s)-len(rest)], rest
}

// CutVersion splits name@version, where the name may itself start with "@".
func CutVersion(spec string) (name, version string) {
	unscoped, scoped := strings.CutPrefix(spec, "@")
	name, version, _ = strings.Cut(unscoped, "@")
	if scoped {
		name = "@" + name
	}
	return name, version
}

// Key returns what a package has in common with its other versions and spellings.
func (p Package) Key() string { return string(p.Ecosystem) + ":" + p.Ecosystem.Canonical(p.Name) }

// IsTagged reports whether the version is a word such as latest or next, and no range.
func (p Package) IsTagged() bool {
	return p.Version != "" && !strings.ContainsAny(p.Version, "0123456789*")
}

// Pinned returns the package with a bare version, and whether it asks for exactly that one.
func (p Package) Pinned() (Package, bool) {
	asked := p.Version
	if p.Version = strings.TrimLeft(asked, "= "); p.Ecosystem != Go {
		p.Version = strings.TrimPrefix(p.Version, "v")
	}
	_, rest := CutName(strings.ReplaceAll(p.Version, "+", ""))
	numbers := strings.SplitN(strings.TrimPrefix(p.Version, "v"), ".", 3)
	hasThree := len(numbers) == 3 && startsWithDigit(numbers[2])
	isWhole := hasThree || p.Ecosystem == PyPI || p.Ecosystem == Gem
	isCaret := p.Ecosystem == Cargo && !p.Exact && !strings.HasPrefix(asked, "=")
	return p, rest == "" && startsWithDigit(numbers[0]) && isWhole && !isCaret
}

func startsWithDigit(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }
