// Package project reads what a project's files say of packages: which ones it has, and which
// registries they come from.
package project

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk"
)

// A Project answers for one hook call, and reads each manifest once.
type Project struct {
	Root, Home string

	listed     map[place]versions
	workspaces map[string]map[string]bool // names, by the folder that declares them
}

type place struct {
	dir       string
	ecosystem pkg.Ecosystem
}

// versions holds, for each name, the versions and ranges that manifests and lockfiles give it.
type versions map[string][]string

func (v versions) add(name, version string) { v[name] = append(v[name], bare(version)) }

func bare(version string) string { return strings.TrimLeft(strings.TrimSpace(version), "=v") }

// Has reports whether a manifest or lockfile, in dir or above it in the project, lists the
// package. One that asks for a version must find that very version or range listed.
func (p *Project) Has(wanted pkg.Package, dir string) bool {
	if p.listed == nil {
		p.listed = map[place]versions{}
	}
	for dir := range upwards(dir) {
		if !sdk.Within(p.Root, dir) {
			break
		}
		here := place{dir, wanted.Ecosystem}
		if p.listed[here] == nil {
			p.listed[here] = readManifests(here)
		}
		listed := p.listed[here].of(wanted)
		if len(listed) > 0 && (wanted.Version == "" || slices.Contains(listed, bare(wanted.Version))) {
			return true
		}
	}
	return false
}

func (v versions) of(p pkg.Package) []string {
	name := p.Ecosystem.Canonical(p.Name)
	for p.Ecosystem == pkg.Go && v[name] == nil && strings.Contains(name, "/") {
		name = name[:strings.LastIndexByte(name, '/')] // a module holds the packages below it
	}
	return v[name]
}

// HasProgram reports whether npx would find a program installed, and so download nothing.
func HasProgram(name, dir string) bool {
	for dir := range upwards(dir) {
		for _, file := range []string{filepath.Join(".bin", name), filepath.Join(name, "package.json")} {
			if _, err := os.Stat(filepath.Join(dir, "node_modules", file)); err == nil {
				return true
			}
		}
	}
	return false
}

func readManifests(at place) versions {
	v := versions{}
	switch at.ecosystem {
	case pkg.NPM:
		v.readNPM(at.dir)
	case pkg.PyPI:
		v.readPython(at.dir)
	case pkg.Cargo:
		v.readTOML(pkg.Cargo, read(at.dir, "Cargo.toml")+"\n"+read(at.dir, "Cargo.lock"))
	case pkg.Go:
		for line := range strings.Lines(read(at.dir, "go.mod")) {
			if f := strings.Fields(strings.TrimPrefix(line, "require ")); len(f) >= 2 && strings.Contains(f[0], ".") {
				v.add(f[0], f[1])
			}
		}
	case pkg.Gem:
		for line := range strings.Lines(read(at.dir, "Gemfile") + "\n" + read(at.dir, "Gemfile.lock")) {
			line = strings.TrimSpace(line)
			if quoted := quotedIn(line); strings.HasPrefix(line, "gem ") && len(quoted) > 0 {
				v.add(quoted[0], strings.Join(quoted[1:], ", "))
			} else if name, version, ok := strings.Cut(line, " ("); ok {
				v.add(name, strings.TrimSuffix(version, ")"))
			}
		}
	}
	return v
}

func (v versions) readNPM(dir string) {
	var manifest struct {
		Dependencies, DevDependencies, OptionalDependencies, PeerDependencies map[string]string
	}
	var lock struct {
		Packages map[string]struct{ Version string }
	}
	// A file that does not parse lists nothing, and so its packages are held like new ones.
	_ = json.Unmarshal([]byte(read(dir, "package.json")), &manifest)
	_ = json.Unmarshal([]byte(read(dir, "package-lock.json")), &lock)
	for _, list := range []map[string]string{manifest.Dependencies, manifest.DevDependencies, manifest.OptionalDependencies, manifest.PeerDependencies} {
		for name, version := range list {
			v.add(name, version)
		}
	}
	for path, locked := range lock.Packages {
		if i := strings.LastIndex(path, "node_modules/"); i >= 0 {
			v.add(path[i+len("node_modules/"):], locked.Version)
		}
	}
	// The other lockfiles have name@version first on a line (pnpm, Yarn) or first in a list (Bun).
	for line := range strings.Lines(read(dir, "pnpm-lock.yaml") + "\n" + read(dir, "yarn.lock") + "\n" + read(dir, "bun.lock")) {
		if _, list, ok := strings.Cut(line, `": ["`); ok {
			line = list
		}
		line = strings.TrimLeft(line, ` "'/`)
		name, version := pkg.CutVersion(strings.Replace(line, "@npm:", "@", 1))
		if end := strings.IndexAny(version, `"',:(`); end > 0 {
			v.add(name, version[:end])
		}
	}
}

func (v versions) readPython(dir string) {
	for _, folder := range []string{dir, filepath.Join(dir, "requirements")} {
		files, _ := os.ReadDir(folder)
		for _, file := range files {
			if strings.HasSuffix(file.Name(), ".txt") && (folder != dir || strings.Contains(file.Name(), "requirements")) {
				for line := range strings.Lines(read(folder, file.Name())) {
					v.addRequirement(withoutComment(line))
				}
			}
		}
	}
	for _, file := range []string{"pyproject.toml", "Pipfile", "uv.lock", "poetry.lock", "pdm.lock"} {
		v.readTOML(pkg.PyPI, read(dir, file))
	}
}

func (v versions) addRequirement(line string) {
	if name, version, ok := pkg.CutRequirement(strings.TrimRight(line, " \\\n")); ok {
		v.add(pkg.PyPI.Canonical(name), version)
	}
}

// readTOML reads the manifests and lockfiles of Python's tools and of Cargo.
func (v versions) readTOML(ecosystem pkg.Ecosystem, text string) {
	var locked string
	for s := range settings(text) {
		parent, table, _ := strings.Cut(s.section, "dependencies.")
		switch {
		case s.section == "package" && s.key == "name":
			locked = ecosystem.Canonical(unquote(s.value))
		case s.section == "package" && s.key == "version":
			v.add(locked, unquote(s.value))
		case s.section == "project" && s.key == "dependencies", s.key == "dev-dependencies",
			s.section == "project.optional-dependencies", s.section == "dependency-groups":
			for _, requirement := range quotedIn(s.value) {
				v.addRequirement(requirement)
			}
		case strings.HasSuffix(s.section, "dependencies"), s.section == "packages", s.section == "dev-packages":
			v.add(ecosystem.Canonical(strings.TrimSuffix(s.key, ".workspace")), unquote(s.value))
		case parent != s.section && s.key == "version": // [dependencies.serde]
			v.add(table, unquote(s.value))
		}
	}
}
