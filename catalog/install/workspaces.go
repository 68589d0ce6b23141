package install

import (
	"encoding/json"
	"encoding/xml"
	"path/filepath"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/pelletier/go-toml/v2"
	"github.com/tailscale/hujson"
	"golang.org/x/mod/modfile"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
)

// manifests are the files that make a folder a package.
var manifests = []string{
	"package.json", "deno.json", "deno.jsonc", "project.json", "Cargo.toml", "go.mod", "pyproject.toml", "setup.py",
	"pom.xml", "build.gradle", "build.gradle.kts", "pubspec.yaml",
}

// A workspaceFile is one in which a project lists its packages.
type workspaceFile struct {
	name   string
	decode func(data []byte, into any) error
	// members and excludes are the dotted paths of its lists.
	members, excludes []string
}

func workspaceFiles() []workspaceFile {
	return []workspaceFile{
		{"package.json", decodeJSON, []string{"workspaces", "workspaces.packages"}, nil},
		{"pnpm-workspace.yaml", yaml.Unmarshal, []string{"packages"}, nil},
		{"lerna.json", decodeJSON, []string{"packages"}, nil},
		{"rush.json", decodeJSON, []string{"projects.projectFolder"}, nil},
		{"deno.json", decodeJSON, []string{"workspace", "workspace.members"}, nil},
		{"deno.jsonc", decodeJSON, []string{"workspace", "workspace.members"}, nil},
		{"Cargo.toml", toml.Unmarshal, []string{"workspace.members"}, []string{"workspace.exclude"}},
		{
			"pyproject.toml", toml.Unmarshal,
			[]string{"tool.uv.workspace.members", "tool.rye.workspace.members"}, []string{"tool.uv.workspace.exclude"},
		},
		{"pubspec.yaml", yaml.Unmarshal, []string{"workspace"}, nil},
		{"go.work", asList(goModules), []string{""}, nil},
		{"pom.xml", asList(mavenModules), []string{""}, nil},
		{"settings.gradle", asList(gradleProjects), []string{""}, nil},
		{"settings.gradle.kts", asList(gradleProjects), []string{""}, nil},
	}
}

// Workspaces returns the patterns of the packages that a project declares, as --subfolders takes them.
func Workspaces(project string) []string {
	var members, excludes []string
	for _, file := range workspaceFiles() {
		data, exists, _ := readFile(filepath.Join(project, file.name)) // this is only for an offer
		var document any
		if !exists || file.decode(withoutBOM(claude.SettingsText(data)), &document) != nil {
			continue
		}
		for _, list := range file.members {
			members = append(members, textsAt(document, list)...)
		}
		for _, list := range file.excludes {
			for _, folder := range textsAt(document, list) {
				excludes = append(excludes, "!"+folder)
			}
		}
	}
	var patterns []string
	for _, text := range slices.Concat(members, excludes) {
		usable, _ := ParseSubfolders([]string{text}) // the project itself may be a member, and so may a folder outside
		patterns = append(patterns, usable...)
	}
	if !slices.ContainsFunc(patterns, func(pattern string) bool { return !strings.HasPrefix(pattern, "!") }) {
		return nil
	}
	return sortedSet(patterns)
}

func withoutBOM(text []byte) []byte { return []byte(strings.TrimPrefix(string(text), "\ufeff")) }

// textsAt returns the texts at a dotted path, which leads through every item of a list.
func textsAt(value any, dotted string) (texts []string) {
	switch value := value.(type) {
	case string:
		if dotted == "" {
			return []string{value}
		}
	case []any:
		for _, item := range value {
			texts = append(texts, textsAt(item, dotted)...)
		}
	case map[string]any:
		key, rest, _ := strings.Cut(dotted, ".")
		return textsAt(value[key], rest)
	}
	return texts
}

func decodeJSON(data []byte, into any) error {
	data, err := hujson.Standardize(data)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// asList decodes a file as just the list of its folders.
func asList(folders func([]byte) []string) func([]byte, any) error {
	return func(data []byte, into any) error {
		list, _ := json.Marshal(folders(data)) // texts always marshal
		return json.Unmarshal(list, into)
	}
}

func goModules(data []byte) (folders []string) {
	if work, err := modfile.ParseWork("go.work", data, nil); err == nil {
		for _, use := range work.Use {
			folders = append(folders, use.Path)
		}
	}
	return folders
}

func mavenModules(data []byte) []string {
	var pom struct {
		Modules []string `xml:"modules>module"`
	}
	_ = xml.Unmarshal(data, &pom) // one that does not parse has none
	return pom.Modules
}

var (
	gradleInclude = lazy.Regexp(`(?m)^\s*include[\s(]+((?:["'][^"'\n]+["'][\s,]*)+)`)
	gradleProject = lazy.Regexp(`["']:?([^"']+)["']`)
)

func gradleProjects(data []byte) (folders []string) {
	for _, include := range gradleInclude().FindAllSubmatch(data, -1) {
		for _, project := range gradleProject().FindAllSubmatch(include[1], -1) {
			folders = append(folders, strings.ReplaceAll(string(project[1]), ":", "/"))
		}
	}
	return folders
}
