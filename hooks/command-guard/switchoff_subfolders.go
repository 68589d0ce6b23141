package commandguard

import (
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/internal/loosen"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/shell"
)

// A session that starts below the project's root gets its hooks from copies of the handlers: in that folder's
// own settings, or in the local settings of the repository's main checkout.

// copyMark is in the command of every copy.
const copyMark = "/" + places.Handlers

// mainCheckout returns the folder whose local settings a linked worktree loads too, or "".
func (g *guard) mainCheckout() string {
	if repo, ok := sdk.FindRepository(g.event.Root()); ok && filepath.Base(repo.CommonDir) == ".git" {
		return filepath.Dir(repo.CommonDir)
	}
	return ""
}

// subfolderControls returns the settings of the subfolders that an effect aims at. Deleting a whole package does not.
func (g *guard) subfolderControls(e *effect.Effect) []control {
	var folders []string
	if i := strings.LastIndex(e.Path+"/", "/.claude/"); i >= 0 {
		folders = append(folders, e.Path[:i])
	}
	if e.Picked {
		folders = append(folders, g.lockedSubfolders()...)
	}
	var controls []control
	for _, folder := range folders {
		scope := path.Join(folder, places.Dir)
		// Settings with other hooks than the project's are an example, or another project's.
		shared := g.call.Text(path.Join(scope, places.Settings))
		isForeign := strings.Contains(shared, `"hooks"`) && !strings.Contains(shared, copyMark)
		if g.call.Within(g.call.Root(), folder) && !isForeign {
			for _, name := range []string{places.Settings, places.LocalSettings} {
				controls = append(controls, control{path: path.Join(scope, name), loosens: &loosen.Settings, scope: scope})
			}
		}
	}
	return controls
}

func (g *guard) subfolderPatterns() []string {
	var lock struct {
		Subfolders []string `json:"subfolders"`
	}
	text := g.call.Text(path.Join(g.call.Root(), places.ProjectLock))
	_ = json.Unmarshal([]byte(text), &lock) // a broken lock has none
	return lock.Subfolders
}

// lockedSubfolders follows ** three levels down, which is as deep as packages usually lie.
func (g *guard) lockedSubfolders() (folders []string) {
	project := os.DirFS(g.call.Root())
	for _, pattern := range g.subfolderPatterns() {
		for _, levels := range []string{"*", "*/*", "*/*/*"} {
			found, _ := fs.Glob(project, strings.ReplaceAll(pattern, "**", levels)+"/.claude") // a bad one matches none
			for _, scope := range found {
				folders = append(folders, path.Join(g.call.Root(), path.Dir(scope)))
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// narrowsSubfolders reports whether rba's --subfolders would leave out a folder that the lock has.
func (g *guard) narrowsSubfolders(args shell.Arguments) bool {
	if !args.Has("--subfolders") || args.Has("--dry-run", "-h", "--help") {
		return false
	}
	var given []string
	for _, word := range args.Values("--subfolders") {
		given = append(given, word.Text)
	}
	locked := g.subfolderPatterns()
	isDropped := func(pattern string) bool { return !strings.HasPrefix(pattern, "!") && !slices.Contains(given, pattern) }
	excludesMore := func(pattern string) bool {
		return strings.HasPrefix(pattern, "!") && !slices.Contains(locked, pattern)
	}
	return slices.ContainsFunc(locked, isDropped) || (len(locked) > 0 && slices.ContainsFunc(given, excludesMore))
}
