package project

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
)

// locks hold what has been installed. They are read from the disk as it is, since what the line
// itself writes can vouch for nothing.
type locks struct {
	// entries are by [pkg.Package.Key].
	entries map[string][]lockEntry
	texts   []string
	// ofManager is set where the manager keeps a lockfile, which then has all that it has installed.
	ofManager bool
}

type lockEntry struct {
	pkg.Spec
	file string
}

// isInstalled holds for an entry that is a package in a virtual environment, and no line of a file.
func (e lockEntry) isInstalled() bool { return strings.HasSuffix(e.file, ".dist-info") }

func (l *locks) add(spec pkg.Spec, file string) {
	if l.entries == nil {
		l.entries = map[string][]lockEntry{}
	}
	l.entries[spec.Key()] = append(l.entries[spec.Key()], lockEntry{spec, file})
}

// read takes a lockfile that cannot be read, as during a merge, for none.
func (l *locks) read(place Place, dir string, isOwn bool) {
	for _, format := range lockFormats {
		if format.ecosystem != place.Ecosystem {
			continue
		}
		path := filepath.Join(dir, format.name)
		text, err := files.View{}.Read(path)
		if err != nil {
			continue
		}
		specs, err := format.read(text)
		if err != nil {
			continue
		}
		for _, spec := range specs {
			l.add(spec, path)
		}
		l.texts = append(l.texts, text)
		l.ofManager = l.ofManager || (isOwn && format.manager == place.Manager)
	}
}

// readEnvironment takes what a virtual environment holds for locked, since pip keeps no lockfile.
func (l *locks) readEnvironment(place Place) {
	if place.Ecosystem != pkg.PyPI || l.ofManager {
		return
	}
	for _, environment := range []string{place.Environment, ".venv", "venv"} {
		for _, glob := range []string{"lib/python*/site-packages/*.dist-info", "Lib/site-packages/*.dist-info"} {
			for _, path := range (files.View{}).Glob(files.From(place.Dir, environment), glob) {
				name, version, _ := strings.Cut(strings.TrimSuffix(filepath.Base(path), ".dist-info"), "-")
				spec := locked(pkg.PyPI, name, version, "")
				if (files.View{}).Exists(filepath.Join(path, "direct_url.json")) { // it came from no index
					spec.Registry = "a folder or a repository"
				}
				l.add(spec, path)
			}
		}
	}
}

// Locked returns the versions of a package that the project has installed.
func (p *Project) Locked(wanted pkg.Package) (versions []string) {
	for _, entry := range p.locks.entries[p.KeyOf(wanted)] {
		versions = append(versions, entry.Version)
	}
	return versions
}

// lockedVersion returns the installed version that meets a dependency, and whether there is one.
func (p *Project) lockedVersion(d Dependency) (string, bool) {
	if d.Address != "" {
		place := repositoryIn(d.Address)
		return "", slices.ContainsFunc(p.locks.texts, func(text string) bool { return strings.Contains(text, place) })
	}
	versions, wanted := p.Locked(d.Package), d.Range()
	wanted.Prereleases = true
	if slices.Contains(versions, d.Version) {
		return d.Version, true
	}
	if d.IsTagged() {
		return d.Version, len(versions) > 0
	}
	best := wanted.Best(versions)
	return best, best != ""
}

// repositoryIn returns the end of an address, which lockfiles keep however they spell the rest.
func repositoryIn(address string) string {
	address, _, _ = strings.Cut(address, "#")
	start := strings.LastIndexByte(address, '/') + 1
	name, _, _ := strings.Cut(address[start:], "@")
	owner := address[:start]
	return owner[strings.LastIndexAny(strings.TrimSuffix(owner, "/"), "/:@")+1:] + strings.TrimSuffix(name, ".git")
}
