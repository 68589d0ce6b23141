package project

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/rba/rba/hooks/socket-check/internal/pkg"
	"github.com/rba/rba/sdk/shell"
)

// A Manifest is a file in which someone lists the packages that they want.
type Manifest struct {
	Path string
	// Name is that of the package that it describes.
	Name string
	// Err is set for one that cannot be read in full.
	Err          error
	Dependencies []Dependency
	// Flags are the options in a requirements file, and Script the TOML in a Python script.
	Flags  []shell.Flag
	Script string

	// bindings say where a name comes from, or limit its version, without asking for it.
	bindings []pkg.Spec
	// members are globs for the folders of a workspace. One that starts with ! leaves folders out.
	members []string
	// includes are further manifests, and constraints further files of bindings, relative to this one.
	includes, constraints []string
	format                *manifestFormat
}

// A Dependency is a package that a manifest asks for.
type Dependency struct {
	pkg.Spec
	// File is the manifest's path.
	File string
	// mayBeUnlocked is set for one that a lockfile need not hold, such as a peer or an override.
	mayBeUnlocked bool
}

func (m *Manifest) add(spec pkg.Spec) {
	m.Dependencies = append(m.Dependencies, Dependency{Spec: spec})
}

func (m *Manifest) addUnlocked(spec pkg.Spec) {
	m.Dependencies = append(m.Dependencies, Dependency{Spec: spec, mayBeUnlocked: true})
}

type manifestFormat struct {
	ecosystem pkg.Ecosystem
	// names are globs for the file's name.
	names []string
	// readers are the managers that install from it unasked. With nil, all the ecosystem's do.
	readers []string
	read    func(m *Manifest, text string) error
}

var manifestFormats = []manifestFormat{
	{pkg.NPM, []string{"package.json"}, nil, readPackageJSON},
	{pkg.NPM, []string{"pnpm-workspace.yaml"}, []string{"pnpm"}, readWorkspaceYAML},
	{pkg.NPM, []string{".yarnrc.yml"}, []string{"yarn"}, readWorkspaceYAML},
	{pkg.NPM, []string{"deno.json", "deno.jsonc"}, []string{"deno"}, readDenoJSON},

	{pkg.PyPI, []string{"pyproject.toml"}, []string{"pip", "pipx", "uv", "poetry", "pdm", "rye", "hatch"}, readPyproject},
	{pkg.PyPI, []string{"setup.cfg"}, []string{"pip", "pipx", "uv"}, readSetupCfg},
	{pkg.PyPI, []string{"setup.py"}, []string{"pip", "pipx", "uv"}, readSetupPy},
	{pkg.PyPI, []string{"hatch.toml"}, []string{"hatch"}, readHatchTOML},
	{pkg.PyPI, []string{"Pipfile"}, []string{"pipenv"}, readPipfile},
	{pkg.PyPI, []string{"pylock.toml", "pylock.*.toml"}, []string{}, readPylock},
	{pkg.PyPI, []string{"*requirements*.txt", "requirements/*.txt"}, []string{}, readRequirements},

	{pkg.Cargo, []string{"Cargo.toml"}, nil, readCargoTOML},

	{pkg.Go, []string{"go.mod", "go.work"}, nil, readGoMod},

	{pkg.Gem, []string{"Gemfile", "gems.rb", "*.gemspec"}, nil, readGemfile},
}

// namedFormats are those of files that a command names, whatever they are called.
var namedFormats = []manifestFormat{
	{pkg.PyPI, []string{"*.py"}, nil, readScript},
	{pkg.PyPI, []string{"*"}, nil, readRequirements},
	{pkg.NPM, []string{"*.yaml", "*.yml"}, nil, readWorkspaceYAML},
	{pkg.NPM, []string{"*"}, nil, readDenoJSON},
	{pkg.Cargo, []string{"*"}, nil, readCargoTOML},
	{pkg.Go, []string{"*"}, nil, readGoMod},
	{pkg.Gem, []string{"*"}, nil, readGemfile},
}

func formatOf(ecosystem pkg.Ecosystem, path string) *manifestFormat {
	matches := func(glob string) bool {
		matched, _ := filepath.Match(glob, filepath.Base(path))
		return matched
	}
	formats := slices.Concat(manifestFormats, namedFormats)
	return &formats[slices.IndexFunc(formats, func(f manifestFormat) bool {
		return f.ecosystem == ecosystem && slices.ContainsFunc(f.names, matches)
	})]
}

func (f *manifestFormat) isReadBy(manager string) bool {
	return f.readers == nil || slices.Contains(f.readers, manager)
}

func (f *manifestFormat) parse(path, text string) *Manifest {
	m := &Manifest{Path: path, format: f}
	if err := f.read(m, text); err != nil {
		return &Manifest{Path: path, format: f, Err: err}
	}
	for i := range m.Dependencies {
		m.Dependencies[i].File = path
	}
	return m
}

// sortedKeys keeps reports in one order from call to call.
func sortedKeys[T any](table map[string]T) []string { return slices.Sorted(maps.Keys(table)) }
