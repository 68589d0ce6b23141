package install

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/buildid"
)

// A payload is an entry made ready for a scope.
type payload struct {
	name string
	// record lacks the digests of executables, which are known only once they are compiled.
	record Record
	// files are named as they lie in the scope.
	files []catalog.File
	// id is what the build-id among them says.
	id          buildid.ID
	executables []*executable
	// cached is nil unless this machine lacks the entry's executable.
	cached   *cachedExecutable
	warnings []string
}

// prepare checks an entry and lays it out. With no platforms, its executable is this machine's alone.
func (in *Installer) prepare(
	ctx context.Context, from origin, name string, prebuilt []build.Platform,
) (*payload, error) {
	entry, from, err := in.find(ctx, from, name)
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
	plugin := in.Scope.readPlugin(entry, folder, in.peers())
	p, err := layOut(plugin, name, from, len(prebuilt) > 0)
	if err != nil {
		return nil, err
	}
	p.warnings = append(findings, p.warnings...)
	in.addExecutables(ctx, p, folder, prebuilt)
	return p, nil
}

// layOut works out an entry's files and handlers in its scope. It looks at nothing but the entry.
func layOut(plugin *plugin, name string, from origin, prebuilt bool) (*payload, error) {
	entry, folder, scope := plugin.entry, plugin.folder, plugin.scope
	if err := plugin.checkPortable(from); err != nil {
		return nil, err
	}
	folder.Handlers = plugin.flatHandlers()
	p := &payload{name: name, warnings: plugin.warnings(from), record: Record{
		Version: folder.Version, Source: from.source, Digest: folder.Digest, Launcher: folder.ID.Launcher,
		Hooks: scope.hooksOf(entry, folder),
	}}
	if from.source.Type == Folder && isBuiltinCopy(entry) {
		p.record.Source = Source{Type: Builtin}
	}
	builder, err := builderOf(entry, folder, p.record.Source.ofFiles())
	if err != nil {
		return nil, from.explain(err)
	}
	var own []catalog.File
	p.id, own = folder.Installed(builder)
	if folder.HasGo() && p.id.Launcher < buildid.Launcher {
		p.warnings = append(p.warnings, name+" was built by rba 0.1.0, so its source is committed as a folder and "+
			"clones cannot fetch its executable; build its catalog again, then update")
	}
	if p.files, err = plugin.components(); err != nil {
		return nil, err
	}
	own = plugin.ownFiles(own)
	if scope.Name != Local {
		own = append(slices.Clone(own), entryIgnoreFile(own, prebuilt && folder.HasGo()))
	}
	for _, file := range own {
		file.Path = path.Join(scope.folder(name), file.Path)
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

func (p *payload) recordFiles() error {
	p.record.Files = map[string]string{}
	folded := map[string]string{}
	for _, file := range p.files {
		if !isPlainPath(file.Path) {
			return fmt.Errorf("%s has a file named %q, which cannot be installed on every system; rename it", p.name, file.Path)
		}
		if other, taken := folded[strings.ToLower(file.Path)]; taken {
			return fmt.Errorf("%s has both %s and %s, which are one file on macOS and Windows; rename one",
				p.name, other, file.Path)
		}
		p.record.Files[file.Path], folded[strings.ToLower(file.Path)] = p.record.digestOf(file), file.Path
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
