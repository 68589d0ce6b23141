package install

import (
	"cmp"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/cache"
)

// An executable is one in an entry's folder. It is compiled only when a plan needs it and is applied.
type executable struct {
	folder   *build.Folder
	platform build.Platform
	path     string
	// committed is set on a prebuilt one, which the lock lists. Any other is where launcher 1 keeps its own.
	committed bool
	file      *catalog.File
}

// A cachedExecutable is one for this machine that its cache lacks.
type cachedExecutable struct {
	folder *build.Folder
	id     buildid.ID
	// byRBA is set where it can be neither copied nor compiled.
	byRBA bool
}

// builderOf returns the origin of an entry that comes built, and so may bring its executables.
func builderOf(entry *catalog.Entry, folder *build.Folder, source Source) (buildid.Origin, error) {
	switch {
	case !entry.Built || !folder.HasGo():
		return buildid.Origin{}, nil
	case source.Type != Git:
		return buildid.Origin{Dir: source.Path}, nil
	}
	place := cmp.Or(source.URL, source.Path)
	if source.URL == "" && !filepath.IsAbs(place) && !strings.HasPrefix(place, "../") {
		place = "./" + place // which the launcher takes to start at the project
	}
	return folder.Origin(place, source.Commit, strings.TrimPrefix(path.Clean("/"+entry.Dir), "/"))
}

// addExecutables works out which executables an entry needs: those to commit, and one for this machine.
func (in *Installer) addExecutables(ctx context.Context, p *payload, folder *build.Folder, prebuilt []build.Platform) {
	if !folder.HasGo() {
		return
	}
	add := func(platform build.Platform, committed bool) {
		name := path.Join(in.Scope.folder(p.name), build.ExecutablePath(p.id, platform))
		e := &executable{folder: folder, platform: platform, path: name, committed: committed}
		p.executables = append(p.executables, e)
	}
	p.record.Prebuilt = nil
	for _, platform := range prebuilt {
		p.record.Prebuilt = append(p.record.Prebuilt, platform.String())
		add(platform, true)
	}
	switch {
	case p.id.Launcher == 1 && len(prebuilt) == 0:
		add(build.Host(), false)
	case p.id.Launcher > 1 && !slices.Contains(prebuilt, build.Host()):
		p.cached = in.missingFromCache(ctx, folder, p.id)
	}
}

func (in *Installer) missingFromCache(ctx context.Context, folder *build.Folder, id buildid.ID) *cachedExecutable {
	name := build.CachedName(id)
	if _, found := in.Scope.Cache().Find(name); found {
		return nil
	}
	byRBA := in.StandIn != nil && id.AllIncluded() && !folder.Prebuilt(build.Host()) && !build.HasGoFor(ctx, id)
	_, standsIn := in.Scope.Cache().Find(cache.StandIn(string(in.Scope.Name), name))
	if byRBA && standsIn && !build.IsOwnCode(ctx, id) {
		return nil
	}
	return &cachedExecutable{folder: folder, id: id, byRBA: byRBA}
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
		file, err := in.executableOf(ctx, e.folder, e.platform)
		if err != nil {
			return err
		}
		file.Path, e.file = e.path, &file
	}
	return nil
}

func (in *Installer) executableOf(ctx context.Context, folder *build.Folder, p build.Platform) (catalog.File, error) {
	if in.Compiling != nil && !folder.Prebuilt(p) {
		in.Compiling(folder.Name, p)
	}
	return folder.Executable(ctx, p)
}

// fillCache comes before any change to the scope, so that no handler is registered which this machine cannot run.
func (in *Installer) fillCache(ctx context.Context, missing []*cachedExecutable) error {
	for _, e := range missing {
		name := build.CachedName(e.id)
		if e.byRBA {
			if err := in.StandIn.Put(ctx, in.Scope.Cache(), string(in.Scope.Name), name, e.id); err != nil {
				return err
			}
			continue
		}
		file, err := in.executableOf(ctx, e.folder, build.Host())
		if err != nil {
			return err
		}
		if _, err := in.Scope.Cache().Put(name, file.Data); err != nil {
			return err
		}
	}
	return nil
}
