package trial

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/places"
)

// A builtEntry is an entry as it would be installed, ready to be put in any number of scratch projects.
// A hook goes in the project's .claude/hooks, and a bundle is loaded as a plugin.
type builtEntry struct {
	entry    *catalog.Entry
	handlers []claude.Registration
	// own are the handlers that are on trial, as their author wrote them. They are the first of handlers.
	own []claude.Registration
	// copied are written anew for each project, so that what a hook leaves beside its scripts is seen.
	copied []catalog.File
	// shared are the bulky or prepared files and folders in filesDir, which projects link to.
	shared []string
	dir    string
	// code is the entry's commands and scripts as one text.
	code string
	// prepared is set once a command from a tests.yaml has fetched what the hooks need.
	prepared bool
	// maxWait is the longest that a handler is waited for.
	maxWait time.Duration
}

func buildEntry(ctx context.Context, entry *catalog.Entry, dir string) (*builtEntry, error) {
	b := &builtEntry{entry: entry, handlers: entry.Handlers, own: entry.OwnHandlers(), dir: dir}
	if entry.Built {
		b.own = entry.Handlers
	}
	files, err := b.assemble(ctx)
	if err != nil {
		return nil, err
	}
	const bulky = 50 // files
	byFolder := map[string][]catalog.File{}
	for _, file := range files {
		top, _, _ := strings.Cut(file.Path, "/")
		byFolder[top] = append(byFolder[top], file)
	}
	for top, files := range byFolder {
		if len(files) < bulky && top != catalog.LibexecDir {
			b.copied = append(b.copied, files...)
			continue
		}
		b.shared = append(b.shared, top)
		if err := writeFiles(b.filesDir(), files...); err != nil {
			return nil, err
		}
	}
	b.code = b.readCode()
	if err := writeFiles(b.cacheDir(), catalog.File{Path: goTelemetryDir + "/mode", Data: []byte("off")}); err != nil {
		return nil, err
	}
	return b, b.prepare(ctx)
}

func (b *builtEntry) filesDir() string { return filepath.Join(b.dir, "files") }
func (b *builtEntry) dataDir() string  { return filepath.Join(b.dir, "data") }
func (b *builtEntry) cacheDir() string { return filepath.Join(b.dir, "cache") }

func (b *builtEntry) readCode() string {
	var code strings.Builder
	for _, r := range b.own {
		fmt.Fprintln(&code, r.Handler.Command, r.Handler.Args)
	}
	for _, file := range b.copied {
		isProse := slices.Contains([]string{".md", ".json", ".yaml", ".txt"}, path.Ext(file.Path))
		isOurs := slices.Contains(catalog.LauncherParts, file.Path) || file.Path == ".gitignore"
		if !isProse && !isOurs && bytes.IndexByte(file.Data, 0) < 0 {
			code.Write(file.Data)
		}
	}
	return code.String()
}

// assemble returns the entry's files. A plugin that rba does not build is taken as the client would find it.
func (b *builtEntry) assemble(ctx context.Context) ([]catalog.File, error) {
	entry := b.entry
	if entry.Err != nil {
		return nil, entry.Err
	}
	if entry.Kind == catalog.Bundle && !entry.Built && !entry.Has(catalog.BundleMetaFile) {
		if faults := claude.LoadPlugin(entry.ReadFile).Faults; len(faults) > 0 {
			return nil, fmt.Errorf("%w; Claude Code does not load these hooks",
				jsondoc.InFile(entry.Path(faults[0].File), faults[0].Err))
		}
		return entry.Files(nil)
	}
	folder, err := build.Assemble(ctx, withConfiguredHooks(entry))
	if err == nil {
		err = endWatching(entry, folder.Files)
	}
	if err != nil {
		return nil, err
	}
	if b.handlers = folder.Handlers; entry.Kind == catalog.Hook {
		b.handlers = folder.HandlersAt(claude.ProjectDir + "/" + b.installDir())
	}
	if !folder.HasGo() {
		return folder.Files, nil
	}
	executable, err := folder.Executable(ctx, build.Host())
	if errors.Is(err, build.ErrNoGo) && folder.ID.AllIncluded() {
		executable.Data, err = ownExecutable() // under the entry's name, rba runs the hooks that it carries
	}
	files := slices.DeleteFunc(folder.Files, func(f catalog.File) bool {
		return catalog.IsSource(f) || f.Path == catalog.ArchiveFile
	})
	return append(files, executable), err
}

var ownExecutable = sync.OnceValues(func() ([]byte, error) {
	name, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.ReadFile(name)
})

func (b *builtEntry) installDir() string { return places.ProjectEntries + "/" + b.entry.Name }

// install puts the entry in a scratch project, and returns its handlers as a session there loads them.
func (b *builtEntry) install(s *scratch) ([]claude.Loaded, error) {
	root, pluginRoot := filepath.Join(s.Project, b.installDir()), ""
	if b.entry.Kind == catalog.Bundle {
		// The client keeps a plugin in a folder that is named for its version or commit.
		root = filepath.Join(s.plugins, b.entry.Name, "0a1b2c3d4e5f")
		pluginRoot = root
		s.PluginData = map[string]string{root: s.pluginData}
	}
	s.entryDir = root
	s.roots = []string{s.Project, s.Home, s.pluginData, root, filepath.Join(root, "hooks", b.entry.Name)}
	for _, name := range b.shared {
		if err := link(filepath.Join(b.filesDir(), name), filepath.Join(root, name)); err != nil {
			return nil, err
		}
	}
	data, _ := os.ReadDir(b.dataDir()) // only a prepared entry has any
	for _, child := range data {
		if err := link(filepath.Join(b.dataDir(), child.Name()), filepath.Join(s.pluginData, child.Name())); err != nil {
			return nil, err
		}
	}
	loaded := make([]claude.Loaded, len(b.handlers))
	for i, r := range b.handlers {
		loaded[i] = claude.Loaded{Registration: r, PluginRoot: pluginRoot}
	}
	return loaded, writeFiles(root, b.copied...)
}

func link(target, name string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	if os.Symlink(target, name) == nil || os.Link(target, name) == nil {
		return nil
	}
	return os.CopyFS(name, os.DirFS(target)) // Windows allows few users to link a folder
}

// writeFiles keeps processes from starting meanwhile. One that inherited a file while it was open
// for writing would make it "text file busy" to whoever executes it.
func writeFiles(dir string, files ...catalog.File) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return build.WriteFiles(dir, files...)
}
