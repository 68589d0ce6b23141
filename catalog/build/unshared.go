package build

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/sdk"
)

// sharedFiles is [catalog.Entry.Files] less what the author keeps to themselves, since a built
// entry is committed whole: a .env, and whatever git ignores in the catalog. What a handler names
// stays, as does node_modules.
func (f *Folder) sharedFiles(ctx context.Context, entry *catalog.Entry, skip func(name string) bool) ([]catalog.File, error) {
	ignored := ignoredByGit(ctx, entry)
	return entry.Files(func(name string) bool {
		isEnv := path.Base(name) == ".env" || strings.HasPrefix(path.Base(name), ".env.") && catalog.IsPrivate(name)
		switch {
		case skip(name):
		case isEnv:
			f.Warnings = append(f.Warnings, fmt.Sprintf("%s is left out, since it may hold secrets; let the hook read its settings from the environment", entry.Path(name)))
		case ignored[name] && path.Base(name) != "node_modules" && !isNamed(entry, name):
			f.Warnings = append(f.Warnings, fmt.Sprintf("%s is left out, since git ignores it; commit it there if the entry needs it", entry.Path(name)))
		default:
			return false
		}
		return true
	})
}

// ignoredByGit returns the entry's files and folders that git ignores. There are none where git
// cannot tell, or ignores the entry as a whole, as it may in a cache of plugins.
func ignoredByGit(ctx context.Context, entry *catalog.Entry) map[string]bool {
	if _, inRepository := sdk.FindRepository(entry.Path(".")); entry.Catalog.Dir == "" || !inRepository {
		return nil
	}
	output, _ := git.Run(ctx, entry.Path("."), nil, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	ignored := map[string]bool{}
	for name := range strings.SplitSeq(output, "\x00") {
		ignored[strings.TrimSuffix(name, "/")] = true
	}
	defining := []string{".", catalog.HooksFile, catalog.MetaFile, catalog.PluginFile, catalog.PluginHooksFile}
	if slices.ContainsFunc(defining, func(name string) bool { return ignored[name] || ignored[path.Dir(name)] }) {
		return nil
	}
	return ignored
}

func isNamed(entry *catalog.Entry, name string) bool {
	return slices.ContainsFunc(entry.Handlers, func(r claude.Registration) bool {
		return strings.Contains(r.Handler.Command+" "+strings.Join(r.Handler.Args, " "), "/"+name)
	})
}
