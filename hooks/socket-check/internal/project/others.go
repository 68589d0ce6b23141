package project

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/pkg"
)

var cargoLists = []string{"dependencies", "dev-dependencies", "build-dependencies",
	"dev_dependencies", "build_dependencies"}

func readCargoTOML(m *Manifest, text string) error {
	var file files.Table
	err := files.TOML(text, &file)
	own, _ := file["package"].(files.Table)
	m.Name = files.Text(own, "name")

	targets, _ := file["target"].(files.Table)
	owners := []files.Table{file}
	for _, target := range sortedKeys(targets) {
		owners = append(owners, files.Tables(targets[target], "")...)
	}
	for _, owner := range owners {
		for _, list := range cargoLists {
			m.addCrates(m.add, owner[list])
		}
	}

	workspace, _ := file["workspace"].(files.Table)
	m.addCrates(m.addUnlocked, workspace["dependencies"])
	m.members = files.Texts(workspace["members"])
	for _, excluded := range files.Texts(workspace["exclude"]) {
		m.members = append(m.members, "!"+excluded)
	}
	patches, _ := file["patch"].(files.Table)
	m.addCrates(func(patch pkg.Spec) {
		m.addUnlocked(patch)
		m.bindings = append(m.bindings, patch)
	}, patches["crates-io"])
	return err
}

func (m *Manifest) addCrates(add func(pkg.Spec), list any) {
	entries, _ := list.(files.Table)
	for _, key := range sortedKeys(entries) {
		for _, entry := range files.Tables(entries[key], "version") {
			spec := pkg.Spec{
				Package:  pkg.Package{Ecosystem: pkg.Cargo, Name: cmp.Or(files.Text(entry, "package"), key)},
				Registry: cmp.Or(files.Text(entry, "registry"), files.Text(entry, "registry-index")),
				Address:  files.Text(entry, "git"),
			}
			spec.Version = files.Text(entry, "version")
			if folder := files.Text(entry, "path"); folder != "" {
				spec.Local = true
				m.includes = append(m.includes, path.Join(folder, "Cargo.toml")) // it is built with this one
			}
			if entry["workspace"] != true {
				add(spec)
			}
		}
	}
}

// readGoMod reads go.mod and go.work, whose directives stand on a line or open a block.
func readGoMod(m *Manifest, text string) error {
	block := ""
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "//")
		words := strings.Fields(strings.NewReplacer(`"`, "", "(", " ( ").Replace(line))
		switch {
		case len(words) == 0:
		case words[0] == ")":
			block = ""
		case len(words) == 2 && words[1] == "(":
			block = words[0]
		case block != "":
			m.addDirective(block, words)
		case len(words) > 1:
			m.addDirective(words[0], words[1:])
		}
	}
	return nil
}

func (m *Manifest) addDirective(directive string, words []string) {
	module := func(words []string) pkg.Spec {
		return pkg.Spec{Package: pkg.Package{Ecosystem: pkg.Go, Name: words[0], Version: strings.Join(words[1:], "")}}
	}
	switch arrow := slices.Index(words, "=>"); {
	case directive == "module":
		m.Name = words[0]
	case directive == "use":
		m.members = append(m.members, words[0])
	case directive == "require":
		m.add(module(words))
	case directive == "replace" && arrow > 0 && arrow < len(words)-1:
		replaced, replacement := module(words[:1]), module(words[arrow+1:])
		if replacement.Version != "" {
			m.addUnlocked(replacement)
		}
		// Go fetches nothing of what is replaced in all its versions.
		inAllVersions := arrow == 1 || replacement.Version == ""
		if replacement.Name != replaced.Name && inAllVersions {
			replaced.Local = true
			m.bindings = append(m.bindings, replaced)
		}
	}
}

var gemMethods = []string{"gem", "add_dependency", "add_runtime_dependency", "add_development_dependency"}

// readGemfile reads a Gemfile or a gemspec. A block of source, git or path binds the gems in it.
func readGemfile(m *Manifest, text string) error {
	blocks := []pkg.Spec{{}}
	for line := range strings.Lines(text) {
		s := files.RubyStatement(line)
		spec := blocks[len(blocks)-1]
		switch {
		case s.Method == "end" && len(blocks) > 1:
			blocks = blocks[:len(blocks)-1]
		case s.OpensBlock || slices.Contains([]string{"if", "unless", "case", "begin", "def"}, s.Method):
			blocks = append(blocks, withSource(spec, map[string]string{s.Method: s.Source()}))
		case s.Method == "name" && strings.Contains(line, "="):
			m.Name = strings.Join(files.Quoted(line), "")
		case len(s.Arguments) == 0:
		case s.Method == "eval_gemfile":
			m.includes = append(m.includes, s.Arguments[0])
		case slices.Contains(gemMethods, s.Method):
			spec.Package = pkg.Package{Ecosystem: pkg.Gem, Name: s.Arguments[0], Version: strings.Join(s.Arguments[1:], ", ")}
			// What Ruby leaves out, as under an if or for another platform, is in no lockfile.
			isConditional := len(blocks) > 1 || s.Method != "gem" || strings.Contains(line, " if ") ||
				strings.Contains(line, " unless ") || strings.Contains(line, "platform")
			m.Dependencies = append(m.Dependencies, Dependency{Spec: withSource(spec, s.Options), mayBeUnlocked: isConditional})
		}
	}
	return nil
}

func withSource(spec pkg.Spec, options map[string]string) pkg.Spec {
	spec.Registry = cmp.Or(options["source"], spec.Registry)
	spec.Address = cmp.Or(options["git"], options["github"], options["gitlab"], options["bitbucket"], spec.Address)
	spec.Local = spec.Local || options["path"] != ""
	return spec
}
