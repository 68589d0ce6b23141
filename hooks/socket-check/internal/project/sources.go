package project

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/hooks/socket-check/internal/settings"
)

// An index finds what the manifests say of a name. It is by [pkg.Package.Key].
type index struct {
	dependencies, bindings map[string][]Dependency
	constraints            []pkg.Package
	// indexed counts the manifests that it covers.
	indexed int
}

func (p *Project) indexed() *index {
	x := &p.index
	if x.dependencies == nil {
		x.dependencies, x.bindings = map[string][]Dependency{}, map[string][]Dependency{}
	}
	for _, m := range p.order[x.indexed:] {
		for _, d := range m.Dependencies {
			x.dependencies[d.Key()] = append(x.dependencies[d.Key()], d)
		}
		own := pkg.Spec{Package: pkg.Package{Ecosystem: p.Ecosystem, Name: m.Name}, Local: true}
		for _, binding := range append(slices.Clip(m.bindings), own) {
			x.bindings[binding.Key()] = append(x.bindings[binding.Key()], Dependency{Spec: binding, File: m.Path})
		}
	}
	x.indexed = len(p.order)
	return x
}

// KeyOf is like [pkg.Package.Key], but takes a Go package for the nearest module above it that the
// project knows.
func (p *Project) KeyOf(wanted pkg.Package) string {
	key := wanted.Key()
	for module := key; wanted.Ecosystem == pkg.Go && strings.Contains(module, "/"); {
		if x := p.indexed(); x.dependencies[module] != nil || x.bindings[module] != nil {
			return module
		}
		module = module[:strings.LastIndexByte(module, '/')]
	}
	return key
}

// Bound returns a dependency with the source that the project gives its name, such as a workspace
// or a repository in tool.uv.sources.
func (p *Project) Bound(d Dependency) Dependency {
	for _, binding := range p.indexed().bindings[d.Key()] {
		if d.FromRegistry() {
			d.Local, d.Address = binding.Local, binding.Address
		}
	}
	return d
}

// Constrained returns a package with its version limited by the files given to [Project.Constrain].
func (p *Project) Constrained(wanted pkg.Package) pkg.Package {
	for _, constraint := range p.index.constraints {
		if constraint.Key() == wanted.Key() && !strings.Contains(wanted.Version, constraint.Version) {
			wanted.Version = strings.TrimPrefix(wanted.Range().Text+","+constraint.Version, ",")
		}
	}
	return wanted
}

// RoutesOf returns where the project's files say that a name comes from, if not from the manager's
// usual registries.
func (p *Project) RoutesOf(wanted pkg.Package) (routes []settings.Route) {
	key, x := p.KeyOf(wanted), p.indexed()
	for _, d := range slices.Concat(x.bindings[key], x.dependencies[key]) {
		switch {
		case d.Registry != "":
			routes = append(routes, settings.Route{Registry: d.Registry, Overrides: true, Origin: d.File})
		case d.Address != "" && pkg.IsAddress(d.Address):
			routes = append(routes, settings.Route{Registry: d.Address, Extra: true, Origin: d.File})
		case d.Address != "":
			routes = append(routes, settings.Route{Registry: "a repository", Extra: true, Origin: d.File})
		case d.Local && !isRedirection(d.Version):
			routes = append(routes, settings.Route{Registry: settings.OwnFolders, Extra: true, Origin: d.File})
		}
	}
	for _, entry := range p.locks.entries[key] {
		if registry := cmp.Or(entry.Registry, entry.Address); registry != "" {
			routes = append(routes, settings.Route{Registry: registry, Extra: true, Origin: entry.file})
		}
	}
	return routes
}

// isRedirection holds for a version that is written down elsewhere, and still that of a registry.
func isRedirection(version string) bool {
	return strings.HasPrefix(version, "catalog:") || strings.HasPrefix(version, "patch:")
}
