package build

import (
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/claude"
)

// CommandAt returns a plugin's command line as it runs where the client knows of no plugin, and the
// plugin's folder is at root.
func CommandAt(command, root string) string {
	if !strings.HasPrefix(root, claude.ProjectDir) {
		root = escapeInQuotes(root)
	}
	const export = `export CLAUDE_PLUGIN_ROOT="` + claude.PluginRoot + `"; `
	return replaceRoot(root)(export + quotePlaceholders(canonicalRoot(command)))
}

// WithScriptsOf returns some of a folder's files, with a build-id that lists no script that is not
// among them. The launcher would try to mend each missing one at every call.
func WithScriptsOf(files []catalog.File) []catalog.File {
	tree := catalog.TreeOf(files)
	for i, file := range files {
		if file.Path != catalog.BuildIDFile {
			continue
		}
		if id := buildid.Parse(file.Data); id.Launcher == buildid.Launcher {
			id.Scripts = slices.DeleteFunc(id.Scripts, func(name string) bool { return !tree.Has(name) })
			files[i].Data = id.Text()
		}
	}
	return files
}
