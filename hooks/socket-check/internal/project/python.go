package project

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
)

type pyproject struct {
	Project struct {
		Name         string
		Dependencies any
		Optional     files.Table `toml:"optional-dependencies"`
	}
	// Dependencies are those of a script, whose metadata is a pyproject.toml in small.
	Dependencies any
	Groups       files.Table            `toml:"dependency-groups"`
	Build        struct{ Requires any } `toml:"build-system"`
	Tool         struct {
		UV struct {
			Dev       any `toml:"dev-dependencies"`
			Overrides any `toml:"override-dependencies"`
			Sources   files.Table
			Workspace struct{ Members, Exclude []string }
		}
		Poetry struct {
			Name         string
			Dependencies files.Table
			Dev          files.Table `toml:"dev-dependencies"`
			Plugins      files.Table `toml:"requires-plugins"`
			Group        map[string]struct{ Dependencies files.Table }
		}
		PDM struct {
			Dev files.Table `toml:"dev-dependencies"`
		}
		Rye struct {
			Dev       any `toml:"dev-dependencies"`
			Workspace struct{ Members []string }
		}
		Hatch      hatchEnvironments
		Setuptools struct {
			Dynamic struct {
				Dependencies struct{ File any }
				Optional     map[string]struct{ File any } `toml:"optional-dependencies"`
			}
		}
	}
}

func readPyproject(m *Manifest, text string) error {
	var file pyproject
	err := files.TOML(text, &file)
	tool := file.Tool
	m.Name = cmp.Or(file.Project.Name, tool.Poetry.Name)

	addRequirements(m.add, file.Project.Dependencies, tool.UV.Dev, tool.Rye.Dev)
	for _, groups := range []files.Table{file.Project.Optional, file.Groups, tool.PDM.Dev} {
		for _, name := range sortedKeys(groups) {
			addRequirements(m.add, groups[name])
		}
	}
	addRequirements(m.addUnlocked, file.Dependencies, tool.UV.Overrides)
	addRequirements(m.addBuilder, file.Build.Requires)
	tool.Hatch.addTo(m)

	m.addTables(tool.Poetry.Dependencies, tool.Poetry.Dev, tool.Poetry.Plugins)
	for _, name := range sortedKeys(tool.Poetry.Group) {
		m.addTables(tool.Poetry.Group[name].Dependencies)
	}
	for _, name := range sortedKeys(tool.UV.Sources) {
		for _, source := range files.Tables(tool.UV.Sources[name], "") {
			m.bindings = append(m.bindings, pythonEntry(name, source))
		}
	}

	m.members = slices.Concat(tool.UV.Workspace.Members, tool.Rye.Workspace.Members)
	for _, excluded := range tool.UV.Workspace.Exclude {
		m.members = append(m.members, "!"+excluded)
	}
	m.includes = files.Texts(tool.Setuptools.Dynamic.Dependencies.File)
	for _, extra := range sortedKeys(tool.Setuptools.Dynamic.Optional) {
		m.includes = append(m.includes, files.Texts(tool.Setuptools.Dynamic.Optional[extra].File)...)
	}
	return err
}

// usualBuilders are what the managers' own templates build with. No lockfile records them, so they
// would count as new at every command until the project's first commit.
var usualBuilders = []string{"flit-core", "hatchling", "maturin", "pdm-backend", "poetry-core", "scikit-build-core",
	"setuptools", "uv-build", "wheel"}

func (m *Manifest) addBuilder(spec pkg.Spec) {
	if !spec.FromRegistry() || !slices.Contains(usualBuilders, pkg.PyPI.Canonical(spec.Name)) {
		m.addUnlocked(spec)
	}
}

func addRequirements(add func(pkg.Spec), lists ...any) {
	for _, requirement := range files.Texts(lists) {
		add(pkg.ParsePython(strings.TrimPrefix(requirement, "-e ")))
	}
}

// addTables adds the entries of Poetry or a Pipfile, each of which is a version, a table or a list.
func (m *Manifest) addTables(tables ...files.Table) {
	for _, entries := range tables {
		for _, name := range sortedKeys(entries) {
			for _, entry := range files.Tables(entries[name], "version") {
				switch spec := pythonEntry(name, entry); {
				case name == "python":
				case spec.Version == "" && spec.Registry != "" && m.asksFor(spec):
					m.bindings = append(m.bindings, spec) // Poetry 2 only adds the source here
				default:
					m.add(spec)
				}
			}
		}
	}
}

func (m *Manifest) asksFor(spec pkg.Spec) bool {
	return slices.ContainsFunc(m.Dependencies, func(d Dependency) bool { return d.Key() == spec.Key() })
}

// pythonEntry reads the table that Poetry, Pipenv or uv has for a package.
func pythonEntry(name string, entry files.Table) pkg.Spec {
	spec := pkg.Spec{
		Package:  pkg.Package{Ecosystem: pkg.PyPI, Name: name, Version: files.Text(entry, "version")},
		Registry: cmp.Or(files.Text(entry, "index"), files.Text(entry, "source")),
		Address:  cmp.Or(files.Text(entry, "git"), files.Text(entry, "url"), files.Text(entry, "file")),
		Path:     files.Text(entry, "path"),
	}
	spec.Prereleases = entry["allow-prereleases"] == true
	if spec.Address != "" && !pkg.IsAddress(spec.Address) {
		spec.Address, spec.Path = "", spec.Address
	}
	spec.Local = spec.Path != "" || entry["workspace"] == true
	return spec
}

type hatchEnvironments struct{ Envs map[string]files.Table }

func (h hatchEnvironments) addTo(m *Manifest) {
	for _, name := range sortedKeys(h.Envs) {
		addRequirements(m.addUnlocked, h.Envs[name]["dependencies"], h.Envs[name]["extra-dependencies"])
	}
}

func readHatchTOML(m *Manifest, text string) error {
	var file hatchEnvironments
	err := files.TOML(text, &file)
	file.addTo(m)
	return err
}

// notPackages are the tables of a Pipfile that are no category of packages.
var notPackages = []string{"source", "requires", "scripts", "pipenv", "pipfile"}

func readPipfile(m *Manifest, text string) error {
	var file files.Table
	err := files.TOML(text, &file)
	for _, category := range sortedKeys(file) {
		if entries, ok := file[category].(files.Table); ok && !slices.Contains(notPackages, category) {
			m.addTables(entries)
		}
	}
	return err
}

// readPylock reads a pylock.toml that is handed to an installer in place of a requirements file.
func readPylock(m *Manifest, text string) error {
	locked, err := readPythonLock(text)
	for _, spec := range locked {
		m.addUnlocked(spec)
	}
	return err
}

const scriptStart = "# /// script\n"

// readScript reads the block of comments in which a script lists its dependencies (PEP 723).
func readScript(m *Manifest, text string) error {
	_, block, found := strings.Cut("\n"+text, "\n"+scriptStart)
	if !found {
		return nil
	}
	block, _, _ = strings.Cut("\n"+block, "\n# ///")
	m.Script = strings.ReplaceAll(block, "\n#", "\n")
	return readPyproject(m, m.Script)
}
