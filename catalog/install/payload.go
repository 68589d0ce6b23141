package install

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
)

// A payload is an entry made ready for a scope.
type payload struct {
	name string
	// record lacks the digests of executables, which are known only once they are compiled.
	record Record
	// files are named as they lie in the scope.
	files       []catalog.File
	executables []*executable
	warnings    []string
}

// An executable is compiled only when a plan needs it and is applied.
type executable struct {
	folder   *build.Folder
	platform build.Platform
	path     string
	// committed is set on a prebuilt one, which the lock lists. Any other is only a cache.
	committed bool
	file      *catalog.File
}

// prepare checks an entry and lays it out. With no platforms, its executable is this machine's alone.
func (in *Installer) prepare(ctx context.Context, from origin, name string, prebuilt []build.Platform) (*payload, error) {
	entry, err := from.find(name)
	if err != nil {
		return nil, err
	}
	findings, err := checkEntry(entry)
	if err := cmp.Or(checkEntryName(entry.Name), err); err != nil {
		return nil, from.explain(err)
	}
	folder, err := build.Assemble(ctx, entry)
	if err != nil {
		return nil, from.explain(err)
	}
	plugin := readPlugin(entry, folder.Files)
	if err := plugin.checkPortable(entry, from); err != nil {
		return nil, err
	}
	p := &payload{name: name, warnings: slices.Concat(findings, plugin.limits(), folder.Warnings), record: Record{
		Version: folder.Version, Source: from.source, Digest: folder.Digest, Hooks: in.Scope.hooksOf(entry, folder),
	}}
	if from.source.Type == Folder && isBuiltinCopy(entry) {
		p.record.Source = Source{Type: Builtin}
	}
	p.addExecutables(in.Scope, folder, prebuilt)
	if p.files, err = plugin.flatten(in.Scope); err != nil {
		return nil, err
	}
	own := folder.Files
	if in.Scope.Name != Local {
		own = append(slices.Clone(own), entryIgnoreFile(own, len(p.record.Prebuilt) > 0))
	}
	for _, file := range own {
		file.Path = path.Join(in.Scope.folder(name), file.Path)
		p.files = append(p.files, file)
	}
	return p, p.recordFiles()
}

func (s *Scope) hooksOf(entry *catalog.Entry, folder *build.Folder) map[string]Hook {
	hooks := map[string]Hook{}
	included, _ := entry.Hooks() // Assemble has read them
	for _, hook := range included {
		hooks[hook.Name] = Hook{SideEffects: hook.Meta.SideEffects}
	}
	for _, r := range folder.HandlersAt(s.root(entry.Name)) {
		name := catalog.HookOf(r.Handler)
		if hook := hooks[name]; !slices.ContainsFunc(hook.Handlers, r.Equal) {
			hooks[name] = Hook{SideEffects: hook.SideEffects, Handlers: append(hook.Handlers, r)}
		}
	}
	return hooks
}

func (p *payload) addExecutables(s *Scope, folder *build.Folder, prebuilt []build.Platform) {
	if !folder.HasGo() {
		return
	}
	p.record.Prebuilt = nil
	for _, platform := range prebuilt {
		p.record.Prebuilt = append(p.record.Prebuilt, platform.String())
	}
	platforms := prebuilt
	if len(prebuilt) == 0 {
		platforms = []build.Platform{build.Host()}
	}
	for _, platform := range platforms {
		name := path.Join(s.folder(p.name), folder.ExecutablePath(platform))
		p.executables = append(p.executables, &executable{folder: folder, platform: platform, path: name, committed: len(prebuilt) > 0})
	}
}

func (p *payload) recordFiles() error {
	p.record.Files = map[string]string{}
	folded := map[string]string{}
	for _, file := range p.files {
		if !isPlainPath(file.Path) {
			return fmt.Errorf("%s has a file named %q, which cannot be installed on every system; rename it", p.name, file.Path)
		}
		if other, taken := folded[strings.ToLower(file.Path)]; taken {
			return fmt.Errorf("%s has both %s and %s, which are one file on macOS and Windows; rename one", p.name, other, file.Path)
		}
		p.record.Files[file.Path], folded[strings.ToLower(file.Path)] = digest(file.Data), file.Path
	}
	if _, unmarked := p.record.Hooks[""]; unmarked {
		return fmt.Errorf("%s has handlers that rba build did not write; build it again from its catalog", p.name)
	}
	return nil
}

func (p *payload) newRecord() *Record {
	record := p.record
	record.Files = maps.Clone(record.Files)
	return &record
}

// reuse returns the digest of what is in the executable's place, and whether that will do. An
// executable is named after its source, so one that is there need not be compiled again.
func (e *executable) reuse(s *Scope, old *Record) (sum string, ok bool) {
	known, listed := old.allFiles()[e.path]
	if !listed {
		info, err := os.Lstat(s.Path(e.path))
		return "", !e.committed && err == nil && info.Mode().IsRegular() && info.Size() > 0
	}
	data, exists, _ := readFile(s.Path(e.path)) // the plan reports a file that it cannot read
	if !exists {
		return "", false
	}
	sum = digest(data)
	return sum, slices.Contains(known, sum)
}

func (in *Installer) compile(ctx context.Context, executables []*executable) error {
	for _, e := range executables {
		if in.Compiling != nil && !e.folder.Prebuilt(e.platform) {
			in.Compiling(e.folder.Name, e.platform)
		}
		file, err := e.folder.Executable(ctx, e.platform)
		if err != nil {
			return err
		}
		file.Path, e.file = e.path, &file
	}
	return nil
}
