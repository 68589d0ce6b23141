// Package pkg names packages, for the parts of socket-check that find, route and look them up.
package pkg

import (
	"net/url"
	"strings"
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
}

func (p Package) String() string { return strings.TrimSpace(p.Name + " " + p.Version) }

// Canonical returns the one spelling of a name that has several: PyPI takes Py_YAML for py-yaml.
func (e Ecosystem) Canonical(name string) string {
	if e != PyPI {
		return name
	}
	isSeparator := func(r rune) bool { return r == '-' || r == '_' || r == '.' }
	return strings.Join(strings.FieldsFunc(strings.ToLower(name), isSeparator), "-")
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

// CutRequirement reads a Python requirement such as "uvicorn[standard]>=0.30; os_name == 'posix'",
// or Poetry's and uv's name@version. For "name @ URL" the version is the URL.
func CutRequirement(requirement string) (name, version string, ok bool) {
	requirement, _, _ = strings.Cut(requirement, ";")
	name, version = CutName(strings.TrimSpace(requirement))
	if version = strings.TrimSpace(version); strings.HasPrefix(version, "[") {
		_, version, _ = strings.Cut(version, "]")
	}
	version = strings.Trim(version, " \t()")
	ok = name != "" && !strings.ContainsAny(name[:1], "._-") && (version == "" || strings.ContainsAny(version[:1], "<>=!~^@"))
	return name, strings.TrimSpace(strings.TrimPrefix(version, "@")), ok
}
