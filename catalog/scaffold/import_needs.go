package scaffold

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/sdk"
)

var (
	// relativeWord may name a file in the working folder.
	relativeWord = lazy.Regexp(`[\w.@-][\w./@-]*`)
	// otherClaudeScript is a script in a project's .claude, outside its hooks folder.
	otherClaudeScript = lazy.Regexp(`\.claude/[\w./-]+\.(?:sh|py|[cm]?[jt]s|rb)\b`)
)

// needsOf returns the files and folders that a script uses and that must move with it. Its error
// says where it uses something that cannot.
func (m *movingFiles) needsOf(script, text string, area area) ([]string, error) {
	code := withoutComments(text)
	needs := m.origin.namedInHooksFolder(code)
	searched := []string{filepath.Dir(script)}
	seen := map[pathUse]bool{}
	for _, use := range m.paths.uses(script, text) {
		anywhere := use
		if anywhere.line = 0; seen[anywhere] {
			continue
		}
		seen[anywhere] = true
		used, err := m.filesAt(use, script, code, area)
		if err != nil {
			return nil, fmt.Errorf("%s:%d %w", m.origin.show(script), use.line, err)
		}
		if use.searched {
			m.searched = append(m.searched, filepath.FromSlash(use.path))
		}
		needs = append(needs, used...)
	}
	m.noteProjectScripts(script, code)
	if filepath.Ext(script) == ".py" || isPython(text) {
		return append(needs, pythonModules(script, code, append(searched, m.searched...))...), nil
	}
	if isShellScript(script) && !isNode(text) {
		return needs, nil
	}
	modules, err := m.modulesOf(script, code, area)
	return append(needs, modules...), err
}

// filesAt returns what there is to copy at a path that a script uses.
func (m *movingFiles) filesAt(use pathUse, script, code string, area area) ([]string, error) {
	const remedy = "Start that path at $CLAUDE_PROJECT_DIR, and import again"
	name, here := filepath.FromSlash(use.path), filepath.Dir(script)
	if use.viaProject {
		area.own = m.origin.hooksFolder()
	}
	found := matching(name)
	isOwn := name == script || m.origin.isHooksOwn(area.own, name) || m.origin.isHooksOwn(here, name)
	isNearby := name != area.shared && sdk.Within(area.shared, name)
	isLibrary := isNearby && len(found) > 0 && !slices.ContainsFunc(found, isData)
	isUnfollowed := use.climbsOn && !use.viaProject && (name == here || name == script)
	switch {
	case use.viaProject && !isOwn:
		return nil, nil
	case use.searched && (isOwn || isLibrary):
		found = slices.DeleteFunc(found, func(file string) bool { return !isFile(file) })
	case !isOwn && !isLibrary:
		return nil, fmt.Errorf("reaches %s from its own folder, and a copy would reach somewhere else. %s",
			m.origin.showFolder(name), remedy)
	case isUnfollowed:
		return nil, fmt.Errorf("goes up from its own folder in a way that rba cannot follow. %s", remedy)
	case use.entered, name == here, name == area.own: // the rest of such a folder is other hooks
		found = namedIn(name, code)
	}
	found = slices.DeleteFunc(found, func(file string) bool { return file == script || isState(file) })
	if use.viaProject && len(found) > 0 {
		m.usesHooksFolder[script] = true
	}
	return found, nil
}

// modulesOf returns the files that a JavaScript or Ruby script imports, and its package.json.
func (m *movingFiles) modulesOf(script, code string, area area) ([]string, error) {
	files, packages := importedModules(script, code)
	for _, file := range files {
		if !sdk.Within(area.shared, file) {
			return nil, fmt.Errorf("%s imports %s, which is a part of the project. "+
				"Move what it needs beside it, and import again",
				m.origin.show(script), m.origin.show(file))
		}
	}
	manifest, listed := packageAround(script)
	isOwn := manifest != "" && sdk.Within(area.shared, manifest) && filepath.Dir(manifest) != m.origin.Project
	for _, name := range packages {
		if _, installed := listed[name]; installed && isOwn {
			return nil, fmt.Errorf("%s imports the package %s from %s, which an install would not have. "+
				"Bundle it into the script, and import again",
				m.origin.show(script), name, m.origin.show(filepath.Join(filepath.Dir(manifest), "node_modules")))
		} else if installed {
			m.notef("it imports the package %s, which each project that installs it must have", name)
		}
	}
	if isOwn && slices.Contains([]string{".js", ".ts"}, filepath.Ext(script)) {
		files = append(files, manifest)
	}
	return files, nil
}

// noteProjectScripts tells of the scripts elsewhere in .claude that a script names from the project's top.
func (m *movingFiles) noteProjectScripts(script, code string) {
	for _, name := range otherClaudeScript().FindAllString(code, -1) {
		file := filepath.Join(m.origin.Project, name)
		if file != script && m.origin.hooksFolderOf(file) == "" && isFile(file) {
			m.notef("it names %s, which is not copied, so each project that installs it must have that", name)
		}
	}
}

// matching returns what is at a path, in which a * may stand for anything.
func matching(name string) []string {
	if _, err := os.Stat(name); err == nil {
		return []string{name}
	}
	escaped := strings.NewReplacer("[", "[[]", "?", "[?]").Replace(name)
	found, _ := filepath.Glob(escaped) // a name that is no pattern matches nothing
	return slices.DeleteFunc(found, func(file string) bool { return strings.HasPrefix(filepath.Base(file), ".") })
}

// namedIn returns the files below a folder that some word of the code names.
func namedIn(dir, code string) []string {
	var files []string
	seen := map[string]bool{}
	for _, word := range relativeWord().FindAllString(code, -1) {
		if file := filepath.Join(dir, word); !seen[word] && sdk.Within(dir, file) && isFile(file) {
			files = append(files, file)
		}
		seen[word] = true
	}
	return files
}

func withoutComments(text string) string {
	var code strings.Builder
	for line := range strings.Lines(text) {
		if !comment().MatchString(line) {
			code.WriteString(line)
		}
	}
	return code.String()
}

// isData holds for a file that is no script, and for a folder with none in it.
func isData(name string) bool {
	return !isScriptAt(name) && !slices.ContainsFunc(children(name), isScriptAt)
}

func isPython(text string) bool { return shebangHas(text, "python") || shebangHas(text, "uv ") }
func isNode(text string) bool   { return shebangHas(text, "node") || shebangHas(text, "bun") }

func shebangHas(text, program string) bool {
	first, _, _ := strings.Cut(text, "\n")
	return strings.HasPrefix(first, "#!") && strings.Contains(first, program)
}
