package socketcheck

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/installs"
	"github.com/rba/rba/hooks/socket-check/internal/lookup"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/hooks/socket-check/internal/project"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/shell"
)

// A plan says which names may leave this machine. It is made before any request.
type plan struct {
	public  []pkg.Package
	has     map[pkg.Package]bool // those of public that the project already has
	skipped []lookup.Report
}

func sortOut(e *sdk.Event, all []installs.Install, opts options) (plan, error) {
	files := project.Project{Root: e.Root(), Home: e.Home()}
	p := plan{has: map[pkg.Package]bool{}}
	for _, install := range all {
		dir := e.Cwd
		if install.Dir.Known() && install.Command.Place == shell.Local {
			dir = install.Dir.Text
		}
		if install.PrefersLocal && install.Version == "" && project.HasProgram(install.Name, dir) {
			continue
		}
		registries := slices.Concat(install.Registries, files.Registries(install.Package, dir, environment(e, install.Command)))
		for _, file := range install.Requirements {
			registries = append(registries, project.IndexesIn(file)...)
		}
		private, err := opts.whyPrivate(install.Package, registries)
		if err != nil {
			return p, err
		}
		if install.Ecosystem == pkg.NPM && files.IsWorkspace(install.Name, dir) {
			private = "one of this project's workspaces has that name"
		}
		switch has := files.Has(install.Package, dir); {
		case private == "" && slices.Contains(p.public, install.Package):
			p.has[install.Package] = p.has[install.Package] && has // it may be new in another folder
		case private == "":
			p.public, p.has[install.Package] = append(p.public, install.Package), has
		case !has:
			p.skipped = append(p.skipped, lookup.Report{Package: install.Package, Gaps: []string{"skipped, since " + private}})
		}
	}
	return p, nil
}

// environment returns the variables that a command would see: the line's own, then the session's.
func environment(e *sdk.Event, command *shell.Command) func(string) string {
	return func(name string) string {
		if value, ok := command.Getenv(name); ok {
			return value.Text
		}
		return e.Getenv(name)
	}
}

// whyPrivate returns the reason not to send a package's name anywhere, or "" if there is none.
func (o options) whyPrivate(p pkg.Package, registries []string) (string, error) {
	for _, glob := range o.Private {
		// A glob also covers what lies below it: github.com/acme/* covers github.com/acme/api/client.
		for name := p.Ecosystem.Canonical(p.Name); name != "."; name = path.Dir(name) {
			if matched, err := path.Match(p.Ecosystem.Canonical(glob), name); err != nil {
				return "", fmt.Errorf(`option "private" has %q, which is not a glob`, glob)
			} else if matched {
				return `the option "private" lists it`, nil
			}
		}
	}
	for _, registry := range registries {
		isMirror := func(mirror string) bool { return hostOf(mirror) == hostOf(registry) }
		if !isPublic(hostOf(registry)) && !slices.ContainsFunc(o.Mirrors, isMirror) {
			return fmt.Sprintf(`it may come from %s (if that mirrors the public registry, add it to the option "mirrors")`, shown(hostOf(registry))), nil
		}
	}
	return "", nil
}

// hostOf drops all else from an address, which may hold a password. A registry's name stays as it is.
func hostOf(registry string) string {
	if _, rest, ok := strings.Cut(registry, "://"); ok {
		registry, _, _ = strings.Cut(rest, "/")
	}
	return strings.ToLower(registry[strings.LastIndexByte(registry, '@')+1:])
}

func isPublic(host string) bool {
	switch strings.TrimSuffix(host, ":443") {
	case "registry.npmjs.org", "registry.npmjs.com", "registry.yarnpkg.com", "pypi.org", "pypi.python.org", "pypi",
		"crates-io", "index.crates.io", "proxy.golang.org", "rubygems.org":
		return true
	}
	return false
}
