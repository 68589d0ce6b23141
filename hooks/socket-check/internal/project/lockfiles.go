package project

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
)

// A lockFormat is a file in which a manager records what it has installed. Each spec has an exact
// version, and a Registry where the file names one.
type lockFormat struct {
	ecosystem pkg.Ecosystem
	// manager is the one that puts all of a project's dependencies in the file.
	name, manager string
	read          func(text string) ([]pkg.Spec, error)
}

var lockFormats = []lockFormat{
	{pkg.NPM, "package-lock.json", "npm", readPackageLock},
	{pkg.NPM, "npm-shrinkwrap.json", "npm", readPackageLock},
	{pkg.NPM, "pnpm-lock.yaml", "pnpm", readPNPMLock},
	{pkg.NPM, "yarn.lock", "yarn", readYarnLock},
	{pkg.NPM, "bun.lock", "bun", readBunLock},
	{pkg.NPM, "deno.lock", "deno", readDenoLock},
	{pkg.PyPI, "uv.lock", "uv", readPythonLock},
	{pkg.PyPI, "poetry.lock", "poetry", readPythonLock},
	{pkg.PyPI, "pdm.lock", "", readPythonLock}, // it has only the groups that PDM was told to lock
	{pkg.PyPI, "Pipfile.lock", "pipenv", readPipfileLock},
	{pkg.PyPI, "requirements.lock", "", readRyeLock},
	{pkg.PyPI, "requirements-dev.lock", "rye", readRyeLock},
	{pkg.Cargo, "Cargo.lock", "cargo", readCargoLock},
	{pkg.Go, "go.sum", "go", readGoSum},
	{pkg.Gem, "Gemfile.lock", "bundle", readGemfileLock},
	{pkg.Gem, "gems.locked", "bundle", readGemfileLock},
}

func locked(ecosystem pkg.Ecosystem, name, version, registry string) pkg.Spec {
	return pkg.Spec{Package: pkg.Package{Ecosystem: ecosystem, Name: name, Version: version}, Registry: registry}
}

// lockedNPM takes the address of an archive for that of its registry.
func lockedNPM(name, version, archive string) pkg.Spec {
	if !strings.HasPrefix(archive, "http") {
		archive = ""
	}
	return locked(pkg.NPM, name, version, archive)
}

func readPackageLock(text string) (specs []pkg.Spec, err error) {
	type entries map[string]struct{ Name, Version, Resolved string }
	var lock struct{ Packages, Dependencies entries }
	err = json.Unmarshal([]byte(text), &lock)
	if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = nil // old npm writes "resolved": false, and the rest is decoded all the same
	}
	for path, entry := range lock.Packages {
		if i := strings.LastIndex(path, "node_modules/"); i >= 0 {
			name := cmp.Or(entry.Name, path[i+len("node_modules/"):])
			specs = append(specs, lockedNPM(name, entry.Version, entry.Resolved))
		}
	}
	for name, entry := range lock.Dependencies { // the first format
		specs = append(specs, lockedNPM(name, entry.Version, entry.Resolved))
	}
	return specs, err
}

// readPNPMLock goes by lines: pnpm writes each package as a key in one layout, and a YAML parser
// would take most of a second over a large project's megabytes.
func readPNPMLock(text string) (specs []pkg.Spec, _ error) {
	inPackages := false
	for line := range strings.Lines(text) {
		key, isIndented := strings.CutPrefix(line, "  ")
		switch {
		case !isIndented && line != "\n":
			inPackages = strings.HasPrefix(line, "packages:")
		case inPackages && isIndented && !strings.HasPrefix(key, " "):
			key, _, _ = strings.Cut(strings.TrimLeft(key, `'"/`), "(")
			name, version := pkg.CutVersion(strings.TrimRight(key, "'\":{} \n"))
			if slash := strings.LastIndexByte(name, '/'); version == "" && slash > 0 { // pnpm 7 has name/version
				name, version = name[:slash], name[slash+1:]
			}
			specs = append(specs, lockedNPM(name, version, ""))
		case inPackages && len(specs) > 0:
			if _, archive, ok := strings.Cut(key, "tarball: http"); ok {
				specs[len(specs)-1].Registry = "http" + archive
			}
		}
	}
	return specs, nil
}

// readYarnLock reads Yarn 1's own format, and the later YAML that looks like it.
func readYarnLock(text string) (specs []pkg.Spec, _ error) {
	for line := range strings.Lines(text) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch key = strings.TrimSuffix(key, ":"); {
		case key == "" || key[0] == '#' || strings.HasPrefix(line, "   "):
		case line[0] != ' ':
			specs = append(specs, lockedNPM(pkg.ParseNPMEntry(pkg.CutVersion(strings.Trim(key, `",`))).Name, "", ""))
		case len(specs) > 0 && key == "version":
			specs[len(specs)-1].Version = files.Unquoted(value)
		case len(specs) > 0 && key == "resolution":
			specs[len(specs)-1].Name, _ = pkg.CutVersion(files.Unquoted(value))
		case len(specs) > 0 && key == "resolved":
			specs[len(specs)-1].Registry = lockedNPM("", "", files.Unquoted(value)).Registry
		}
	}
	return specs, nil
}

func readBunLock(text string) (specs []pkg.Spec, err error) {
	var lock struct{ Packages files.Table }
	err = files.JSON(text, &lock)
	for _, entry := range lock.Packages {
		fields := append(files.Texts(entry), "", "") // name@version, then the archive if it is not npm's
		name, version := pkg.CutVersion(fields[0])
		specs = append(specs, lockedNPM(name, version, fields[1]))
	}
	return specs, err
}

func readDenoLock(text string) (specs []pkg.Spec, err error) {
	type entries map[string]struct{ Tarball string }
	var lock struct {
		NPM      entries
		Packages struct{ NPM entries } // before Deno 2
	}
	err = files.JSON(text, &lock)
	for _, all := range []entries{lock.NPM, lock.Packages.NPM} {
		for key, entry := range all {
			name, version := pkg.CutVersion(key)
			version, _, _ = strings.Cut(version, "_") // its peers follow
			specs = append(specs, lockedNPM(name, version, entry.Tarball))
		}
	}
	return specs, err
}

// readPythonLock reads the lockfiles of uv, Poetry and PDM, and a pylock.toml.
func readPythonLock(text string) (specs []pkg.Spec, err error) {
	type entry struct {
		Name, Version, Index string
		Source               files.Table
		Directory            files.Table
		VCS, Archive         struct{ URL string }
	}
	var lock struct{ Package, Packages []entry }
	err = files.TOML(text, &lock)
	for _, e := range append(lock.Package, lock.Packages...) {
		registry := cmp.Or(e.Index, files.Text(e.Source, "registry"), files.Text(e.Source, "url"))
		spec := locked(pkg.PyPI, e.Name, e.Version, registry)
		spec.Address = cmp.Or(e.VCS.URL, e.Archive.URL, files.Text(e.Source, "git"))
		hasSourceOnDisk := len(e.Source) > 0 && spec.Registry == "" && spec.Address == ""
		spec.Local = e.Directory != nil || hasSourceOnDisk
		specs = append(specs, spec)
	}
	return specs, err
}

func readPipfileLock(text string) (specs []pkg.Spec, err error) {
	var lock map[string]files.Table
	err = files.JSON(text, &lock)
	delete(lock, "_meta")
	for _, category := range lock {
		for name := range category {
			entry, _ := category[name].(files.Table)
			specs = append(specs, locked(pkg.PyPI, name, bare(files.Text(entry, "version")), ""))
		}
	}
	return specs, err
}

func readRyeLock(text string) (specs []pkg.Spec, _ error) {
	var m Manifest
	err := readRequirements(&m, text)
	for _, d := range m.Dependencies {
		specs = append(specs, locked(pkg.PyPI, d.Name, bare(d.Version), ""))
	}
	return specs, err
}

const cratesIO = "registry+https://github.com/rust-lang/crates.io-index"

func readCargoLock(text string) (specs []pkg.Spec, err error) {
	var lock struct {
		Package []struct{ Name, Version, Source string }
	}
	err = files.TOML(text, &lock)
	for _, crate := range lock.Package {
		specs = append(specs, locked(pkg.Cargo, crate.Name, crate.Version, strings.TrimPrefix(crate.Source, cratesIO)))
	}
	return specs, err
}

func readGoSum(text string) (specs []pkg.Spec, _ error) {
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) == 3 {
			specs = append(specs, locked(pkg.Go, words[0], strings.TrimSuffix(words[1], "/go.mod"), ""))
		}
	}
	return specs, nil
}

func readGemfileLock(text string) (specs []pkg.Spec, _ error) {
	remote := ""
	for line := range strings.Lines(text) {
		if value, ok := strings.CutPrefix(line, "  remote: "); ok {
			remote = strings.TrimSpace(value)
		}
		// A gem is indented by four spaces, and those that it needs by six.
		entry, ok := strings.CutPrefix(line, "    ")
		if name, version, hasVersion := strings.Cut(entry, " ("); ok && hasVersion && !strings.HasPrefix(name, " ") {
			version, _, _ = strings.Cut(strings.TrimRight(version, ")\n"), "-") // its platform follows
			specs = append(specs, locked(pkg.Gem, name, version, remote))
		}
	}
	return specs, nil
}

// bare returns an exact version without what may be written before it.
func bare(version string) string { return strings.TrimLeft(version, "=v ") }
