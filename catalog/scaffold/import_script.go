package scaffold

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/internal/places"
)

var (
	scriptName = lazy.Regexp(`\.((ba|z)?sh|fish|py|[cm]?[jt]s|rb|pl|php|ps1)$`)
	stateName  = lazy.Regexp(`(?i)(^|[._-])(logs?|audit|history|state|cache|tmp|jsonl|db|sqlite|pyc|pid)($|[._-])`)
)

func isScript(file catalog.File) bool {
	isText := bytes.IndexByte(file.Data, 0) < 0
	return isText && (scriptName().MatchString(file.Path) || bytes.HasPrefix(file.Data, []byte("#!")))
}

// isScriptAt is isScript for a file on disk.
func isScriptAt(name string) bool {
	data, err := catalog.ReadPath(name)
	return err == nil && isScript(catalog.File{Path: name, Data: data})
}

// isOwnScript tells a script that was written as a hook or a chore from a program that was installed,
// and from a part of the project itself, such as manage.py or gradlew.
func (o Origin) isOwnScript(file string) bool {
	shown := o.show(file)
	if file == "" || filepath.IsAbs(shown) {
		return false
	}
	isOwn := path.Ext(file) == ".sh"
	for dir := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(shown)), "/") {
		switch dir {
		case places.Dir, ".config", ".github", "hooks", "scripts", "script", "bin", "tools":
			isOwn = true
		case "node_modules", "vendor", "venv":
			return false
		default:
			// Another tool's folder, unless it keeps hooks that several agents share.
			if dir != "." && strings.HasPrefix(dir, ".") && !strings.Contains(filepath.ToSlash(shown), dir+"/hooks/") {
				return false
			}
		}
	}
	return isOwn && isScriptAt(file)
}

// isState holds for what a hook or its tools write as they run, which is no part of the hook.
func isState(name string) bool {
	base := filepath.Base(name)
	if slices.Contains([]string{"__pycache__", "node_modules", ".venv", "venv", ".git", ".DS_Store"}, base) {
		return true
	}
	if !stateName().MatchString(base) {
		return false
	}
	return !isScriptAt(name) && !slices.ContainsFunc(entriesOf(name), scriptName().MatchString)
}

func entriesOf(dir string) (names []string) {
	all, _ := os.ReadDir(dir) // a file has none
	for _, entry := range all {
		names = append(names, entry.Name())
	}
	return names
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// children returns what is in a folder, less logs and caches.
func children(dir string) []string {
	var paths []string
	all, _ := os.ReadDir(dir) // a script can be readable in a folder that cannot be listed
	for _, child := range all {
		if name := filepath.Join(dir, child.Name()); !isState(name) {
			paths = append(paths, name)
		}
	}
	return paths
}
