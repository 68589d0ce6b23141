// Package project reads what a project's files say of packages: which ones it asks for, which it
// has, and where they come from.
package project

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk"
)

// A Place is where a package manager works.
type Place struct {
	Ecosystem pkg.Ecosystem
	Manager   string
	// Dir is the manager's folder, and Root that of Claude's project, which need not hold it.
	Dir, Root string
	// Environment is the active one of Python's, if any.
	Environment string
}

// A Project is the manifests and lockfiles around a place, as one command would find them.
type Project struct {
	Place
	files files.View
	// manifests holds all that have been read, by path, and nil for a missing file.
	manifests map[string]*Manifest
	order     []*Manifest
	// own are the folders from which a bare install reads: the nearest with a manifest, its
	// workspace's, and the other members'.
	own   []string
	locks locks
	past  history
	index index
}

// Open finds the project of a place.
func Open(place Place, view files.View) *Project {
	p := &Project{Place: place, files: view, manifests: map[string]*Manifest{}}
	repository, inRepository := sdk.FindRepository(place.Dir)
	for dir := range files.Upwards(place.Dir) {
		isAbove := inRepository && !sdk.Within(repository.Root, dir) && !sdk.Within(place.Root, dir)
		if isAbove && len(p.own) > 0 {
			break // no workspace reaches into a repository from above
		}
		p.visit(dir)
	}
	p.locks.readEnvironment(place)
	return p
}

// visit reads a folder at or above the manager's.
func (p *Project) visit(dir string) {
	manifests := p.manifestsIn(dir)
	members := p.membersOf(dir, manifests)
	isOwn := slices.ContainsFunc(manifests, func(m *Manifest) bool { return m.format.isReadBy(p.Manager) })
	if len(p.own) > 0 {
		isOwn = slices.Contains(members, p.own[0])
	}
	if isOwn {
		p.own = append(append(p.own, dir), members...)
	}
	for _, member := range members {
		p.manifestsIn(member)
		p.locks.read(p.Place, member, false)
	}
	if isOwn || sdk.Within(p.Root, dir) {
		p.locks.read(p.Place, dir, isOwn)
	}
}

func (p *Project) manifestsIn(dir string) (found []*Manifest) {
	for i := range manifestFormats {
		format := &manifestFormats[i]
		if format.ecosystem != p.Ecosystem {
			continue
		}
		for _, name := range format.names {
			for _, path := range p.files.Glob(dir, name) {
				if m := p.read(path, format); m != nil {
					found = append(found, m)
				}
			}
		}
	}
	return found
}

func (p *Project) read(path string, format *manifestFormat) *Manifest {
	m, known := p.manifests[path]
	if known {
		return m
	}
	if text, err := p.files.Read(path); !errors.Is(err, fs.ErrNotExist) {
		m = format.parse(path, text)
		m.Err = cmp.Or(err, m.Err)
	}
	if p.manifests[path] = m; m != nil {
		p.order = append(p.order, m)
	}
	return m
}

func (p *Project) membersOf(dir string, manifests []*Manifest) []string {
	var members, excluded []string
	for _, m := range p.withIncluded(manifests) {
		for _, glob := range m.members {
			if negated, ok := strings.CutPrefix(glob, "!"); ok {
				excluded = append(excluded, p.files.Glob(dir, negated)...)
			} else {
				members = append(members, p.files.Glob(dir, glob)...)
			}
		}
	}
	slices.Sort(excluded)
	return slices.DeleteFunc(members, func(member string) bool {
		_, found := slices.BinarySearch(excluded, member)
		return found
	})
}

// Own returns the manifests that the manager installs from when it is given no name.
func (p *Project) Own() []*Manifest { return p.In(p.own...) }

// In returns the manifests that the manager would read in some folders.
func (p *Project) In(dirs ...string) []*Manifest {
	var manifests []*Manifest
	for _, dir := range dirs {
		manifests = append(manifests, p.manifestsIn(dir)...)
	}
	return p.withIncluded(slices.DeleteFunc(manifests, func(m *Manifest) bool { return !m.format.isReadBy(p.Manager) }))
}

// Named returns the manifest that a command names, if it exists, and those that it includes.
func (p *Project) Named(path string) []*Manifest {
	return p.withIncluded([]*Manifest{p.read(path, formatOf(p.Ecosystem, path))})
}

// Script is like Named, for a Python script of any name. Most list no dependencies, and then it does
// not matter how the line changes them.
func (p *Project) Script(path string) []*Manifest {
	before, _ := files.View{}.Read(path)
	after, _ := p.files.Read(path)
	if !strings.Contains(before+after, scriptStart) {
		return nil
	}
	return p.withIncluded([]*Manifest{p.read(path, formatOf(pkg.PyPI, "script.py"))})
}

// Supply makes a file of text that only this command is given.
func (p *Project) Supply(write files.Write) { p.files = p.files.With(write) }

// Constrain limits versions by a file of pip's constraints, and returns it with those that it includes.
func (p *Project) Constrain(path string) []*Manifest {
	var constraints []*Manifest
	for _, m := range p.Named(path) {
		for _, d := range m.Dependencies {
			p.index.constraints = append(p.index.constraints, d.Package)
		}
		constraints = append(constraints, &Manifest{Path: m.Path, Err: m.Err, Flags: m.Flags})
	}
	return constraints
}

func (p *Project) withIncluded(queue []*Manifest) (all []*Manifest) {
	seen := map[*Manifest]bool{nil: true}
	for ; len(queue) > 0; queue = queue[1:] {
		m := queue[0]
		if seen[m] {
			continue
		}
		seen[m], all = true, append(all, m)
		for _, included := range m.includes {
			path := files.From(filepath.Dir(m.Path), included)
			queue = append(slices.Clip(queue), p.read(path, formatOf(p.Ecosystem, path)))
		}
	}
	return all
}

// Constraints returns the files of constraints that the manifest names.
func (m *Manifest) Constraints() (paths []string) {
	for _, path := range m.constraints {
		paths = append(paths, files.From(filepath.Dir(m.Path), path))
	}
	return paths
}

// Name returns that of the package in the manager's folder, or "".
func (p *Project) Name() string {
	for _, m := range p.Own() {
		if m.Name != "" {
			return m.Name
		}
	}
	return ""
}

// HasProgram reports whether npx would find a program installed, and so download nothing.
func HasProgram(name, dir string) bool {
	for dir := range files.Upwards(dir) {
		for _, file := range []string{filepath.Join(".bin", name), filepath.Join(name, "package.json")} {
			if _, err := os.Stat(filepath.Join(dir, "node_modules", file)); err == nil {
				return true
			}
		}
	}
	return false
}
