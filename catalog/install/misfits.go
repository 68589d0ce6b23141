package install

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/layout"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/sdk"
)

// A ModuleConflict is an installed script that Node refuses to load, because of a package.json that is not its entry's.
type ModuleConflict struct {
	// Script and Manifest are absolute paths.
	Script, Manifest string
	Written, ReadAs  layout.ModuleType
	// InHook is set where a handler needs the script, and not only a skill.
	InHook bool
}

var otherRuntime = lazy.Regexp(`\b(bun|deno|tsx)\b`)

// ModuleConflicts examines an entry that has no package.json of its own, as rba 0.1.0 installed it.
func (s *Scope) ModuleConflicts(name string, record *Record) []ModuleConflict {
	var conflicts []ModuleConflict
	for _, file := range sortedKeys(record.Files) {
		if extension := path.Ext(file); extension != ".js" && extension != "" {
			continue
		}
		manifest, readAs := s.foreignModuleType(file, record)
		if readAs != layout.CommonJS && readAs != layout.ESModule {
			continue
		}
		data, _, _ := readFile(s.Path(file)) // drift tells of a file that cannot be read
		if written := layout.WrittenAs(data); layout.RunsInNode(file, data) && written != "" && written != readAs {
			conflicts = append(conflicts, ModuleConflict{Script: file, Manifest: manifest, Written: written, ReadAs: readAs})
		}
	}
	if len(conflicts) == 0 {
		return nil
	}
	var found []ModuleConflict
	inHooks := s.usedByHandlers(name, record)
	for _, c := range conflicts {
		if c.InHook = inHooks[layout.Within(s.folder(name), c.Script)]; c.InHook || isComponent(c.Script) {
			c.Script = s.Path(c.Script)
			found = append(found, c)
		}
	}
	return found
}

// foreignModuleType returns the package.json that Node finds for a file, and its type, unless it is the entry's own.
func (s *Scope) foreignModuleType(file string, record *Record) (manifest string, readAs layout.ModuleType) {
	for dir := path.Dir(file); dir != "."; dir = path.Dir(dir) {
		if record.Files[path.Join(dir, packageFile)] != "" {
			return "", ""
		}
	}
	for dir := sdk.RealPath(s.Path(file)); dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		manifest = filepath.Join(dir, packageFile)
		if data, exists, _ := readFile(manifest); exists {
			return manifest, layout.ModuleType(jsonOf(data).Get("type").Str())
		}
	}
	return "", ""
}

// usedByHandlers returns the files of an entry's folder that Node may load for its handlers.
func (s *Scope) usedByHandlers(name string, record *Record) map[string]bool {
	var commands []string
	for _, r := range record.allHandlers() {
		command := r.Handler.Command + " " + strings.Join(r.Handler.Args, " ")
		if command = strings.ReplaceAll(command, s.root(name), claude.PluginRoot); !otherRuntime().MatchString(command) {
			commands = append(commands, command)
		}
	}
	tree := layout.Tree{Read: func(file string) []byte {
		data, _, _ := readFile(s.Path(path.Join(s.folder(name), file))) // drift tells of a file that cannot be read
		return data
	}}
	for _, file := range sortedKeys(record.Files) {
		if own := layout.Within(s.folder(name), file); own != file && !isLauncherPart(catalog.File{Path: own}) {
			tree.Paths = append(tree.Paths, own)
		}
	}
	return layout.Read(name, tree, nil).Uses(commands, false).ByHooks
}

// A DeadName is a name such as kit:review, which the client does not know since kit is installed flat.
type DeadName struct {
	// Path is absolute. It is that of the settings, for a name in a handler.
	Path string
	Line int
}

// DeadNames finds the skills, commands, agents and handlers of an entry that use such a name. rba 0.1.0
// left them, and an entry has them for another that was installed after it.
func (s *Scope) DeadNames(lock *Lock, name string) []DeadName {
	var dead []DeadName
	names, record := flatNamesOf(lock.Entries), lock.Entries[name]
	for _, file := range sortedKeys(record.Files) {
		if !isComponent(file) || path.Ext(file) != ".md" {
			continue
		}
		data, _, _ := readFile(s.Path(file)) // drift tells of a file that cannot be read
		if text, flat := string(data), names.rewrite(string(data)); text != flat {
			dead = append(dead, DeadName{Path: s.Path(file), Line: firstDifference(text, flat)})
		}
	}
	for _, r := range record.allHandlers() {
		if flat := names.rewriteHandler(r); flat.Matcher != r.Matcher || flat.Handler.If != r.Handler.If {
			dead = append(dead, DeadName{Path: s.SettingsPath()})
		}
	}
	return dead
}

// firstDifference returns the number of the first line in which two texts differ.
func firstDifference(a, b string) int {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return 1 + strings.Count(a[:same], "\n")
}
