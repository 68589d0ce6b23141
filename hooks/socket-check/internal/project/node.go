package project

import (
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
)

func readPackageJSON(m *Manifest, text string) error {
	var file files.Table
	err := files.JSON(text, &file)
	m.Name = files.Text(file, "name")
	addEntries(m.add, file["dependencies"], file["devDependencies"])
	addEntries(m.addUnlocked, file["optionalDependencies"], file["peerDependencies"])

	// Workspaces are a list, or an object that for Bun holds the catalogs too.
	workspaces, _ := file["workspaces"].(files.Table)
	pnpm, _ := file["pnpm"].(files.Table)
	m.members = files.Texts([]any{file["workspaces"], workspaces["packages"]})
	for _, table := range []files.Table{file, workspaces, pnpm} {
		m.addShared(table)
	}
	return err
}

// readWorkspaceYAML reads pnpm-workspace.yaml, and the catalogs of .yarnrc.yml.
func readWorkspaceYAML(m *Manifest, text string) error {
	var file files.Table
	err := files.YAML(text, &file)
	m.members = files.Texts(file["packages"])
	m.addShared(file)
	included, _ := file["include"].(files.Table)
	for _, source := range sortedKeys(included) {
		if strings.HasPrefix(source, ".") {
			m.includes = append(m.includes, source)
		}
	}
	return err
}

// addShared adds the versions that a workspace sets for all its packages, which may use none of them.
func (m *Manifest) addShared(table files.Table) {
	addEntries(m.addUnlocked, table["catalog"], table["configDependencies"])
	catalogs, _ := table["catalogs"].(files.Table)
	for _, name := range sortedKeys(catalogs) {
		addEntries(m.addUnlocked, catalogs[name])
	}
	m.addOverrides(table["overrides"], "")
	m.addOverrides(table["resolutions"], "")
}

func addEntries(add func(pkg.Spec), tables ...any) {
	for _, table := range tables {
		entries, _ := table.(files.Table)
		for _, name := range sortedKeys(entries) {
			version, _, _ := strings.Cut(files.Text(entries, name), "+sha") // pnpm appends a checksum to some
			add(pkg.ParseNPMEntry(name, version))
		}
	}
}

// addOverrides follows npm's nested objects, in which "." stands for the object's own key.
func (m *Manifest) addOverrides(value any, name string) {
	switch value := value.(type) {
	case string:
		if value != "-" && !strings.HasPrefix(value, "$") { // pnpm's removal, and the version of a dependency
			m.addUnlocked(pkg.ParseNPMEntry(name, value))
		}
	case files.Table:
		for _, key := range sortedKeys(value) {
			if key == "." {
				m.addOverrides(value[key], name)
			} else {
				m.addOverrides(value[key], overridden(key))
			}
		}
	}
}

// overridden returns the last name in a selector such as pnpm's a@1>@b/c@2 or Yarn's **/a/@b/c.
func overridden(selector string) string {
	for i := len(selector) - 2; i > 0; i-- {
		startsRange := strings.ContainsAny(selector[i-1:i], "@ |") // as in a@>1
		if selector[i] == '>' && !startsRange {
			selector = selector[i+1:]
			break
		}
	}
	parts := strings.Split(selector, "/")
	last := parts[len(parts)-1]
	if len(parts) > 1 && strings.HasPrefix(parts[len(parts)-2], "@") {
		last = parts[len(parts)-2] + "/" + last
	}
	name, _ := pkg.CutVersion(last)
	return name
}

func readDenoJSON(m *Manifest, text string) error {
	var file files.Table
	err := files.JSON(text, &file)
	workspace, _ := file["workspace"].(files.Table)
	m.Name, m.members = files.Text(file, "name"), files.Texts([]any{file["workspace"], workspace["members"]})
	imports, _ := file["imports"].(files.Table)
	for _, key := range sortedKeys(imports) {
		if spec := pkg.ParseDeno(files.Text(imports, key)); spec.FromRegistry() {
			m.add(spec)
		} else {
			m.addUnlocked(spec) // a URL is locked once some module imports it
		}
	}
	if importMap := files.Text(file, "importMap"); importMap != "" {
		m.includes = append(m.includes, importMap)
	}
	return err
}
