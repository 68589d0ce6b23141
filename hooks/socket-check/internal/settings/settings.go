// Package settings works out which registries a package manager would ask for a package, from its
// flags, its variables and its files. The tables of those are in node.go, python.go and others.go.
//
// Versions of one manager differ in which setting wins, so every setting counts unless a table says
// that it overrides the later ones. One registry too many leaves a package unchecked, and the user
// is told; one too few would send a private name to a public service.
package settings

import (
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
)

// Settings are what a manager has been told.
type Settings struct {
	// Routes are in order of precedence.
	Routes []Route
	// Prereleases and Tag change the version that a bare name stands for.
	Prereleases bool
	Tag         string

	includes []include
	// prefixes are the folders below which npm is told to keep its global packages.
	prefixes []string
}

// An include is a further file of settings, relative to the one that names it.
type include struct {
	path   string
	format format
}

// A Route sends packages to a registry.
type Route struct {
	// Registry is a URL, a folder, or the Name of another route.
	Registry, Name string
	// Only binds the names that match these globs to the registry. With none, it serves every name
	// but those that match Except.
	Only, Except []string
	// Explicit is set for a registry that serves only the packages that ask for it by Name.
	Explicit bool
	// Extra is set for one that is asked besides the others, and that nothing overrides.
	Extra bool
	// Overrides is set where the routes of later sources are left unused.
	Overrides bool
	// Origin is the flag, variable or file that says so.
	Origin string

	// source tells apart the files and the groups of flags or variables.
	source int
}

// add leaves out a route to nowhere, as from a setting that is absent.
func (s *Settings) add(routes ...Route) {
	for _, route := range routes {
		if route.Registry != "" {
			s.Routes = append(s.Routes, route)
		}
	}
}

// Merge adds settings of lower precedence.
func (s *Settings) Merge(later Settings) {
	s.Routes = append(s.Routes, later.Routes...)
	s.prefixes = append(s.prefixes, later.prefixes...)
	s.Prereleases = s.Prereleases || later.Prereleases
	if s.Tag == "" {
		s.Tag = later.Tag
	}
}

// RoutesOf returns the routes that a package may take. declared are those that the project's own
// files give it, which come first.
func (s Settings) RoutesOf(p pkg.Package, declared ...Route) []Route {
	matches := func(glob string) bool { return p.Ecosystem.Matches(glob, p.Name) }
	var bound, general []Route
	for _, route := range s.Routes {
		switch {
		case slices.ContainsFunc(route.Only, matches):
			bound = append(bound, route)
		case len(route.Only) == 0 && !route.Explicit && !slices.ContainsFunc(route.Except, matches):
			general = append(general, route)
		}
	}
	var routes []Route
	var winner *Route
	for _, route := range slices.Concat(declared, bound, general) {
		if winner == nil || route.Extra || route.standsBeside(*winner) {
			routes = append(routes, s.byAddress(route)...)
		}
		if winner == nil && route.Overrides && !route.Extra {
			winner = &route
		}
	}
	return routes
}

// standsBeside holds for two routes of one kind from one source, of which either may be used.
func (r Route) standsBeside(other Route) bool {
	return r.source == other.source && slices.Equal(r.Only, other.Only)
}

// byAddress turns a route that names another into that one, or into each that has the name.
func (s Settings) byAddress(route Route) (routes []Route) {
	for _, named := range s.Routes {
		if strings.EqualFold(named.Name, route.Registry) {
			routes = append(routes, named)
		}
	}
	if len(routes) == 0 {
		return []Route{route}
	}
	return routes
}
