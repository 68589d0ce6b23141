package install

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// A DriftKind is a way in which a scope can differ from its lock.
type DriftKind int

// The kinds of drift.
const (
	intact DriftKind = iota
	MissingFile
	EditedFile
	// ConvertedFile has CRLF line endings, where those keep it from running.
	ConvertedFile
	// OutdatedFile is a handlers file that rba wrote from another lock, as after a merge.
	OutdatedFile
	// StrayFile is not in the lock, yet would run as the entry's executable or be compiled into it.
	StrayFile
	MissingHandler
	EditedHandler
	// SurplusHandler is registered though its hook is disabled, or is another entry's to run.
	SurplusHandler
	// Unfinished is an entry whose update was interrupted.
	Unfinished
	// Moved is an entry whose handlers name the place where its scope used to be.
	Moved
)

// A Drift is one difference between a scope and its lock.
type Drift struct {
	Kind  DriftKind
	Entry string
	// Path is the absolute path of the file concerned, and Position the place in it, if there is one.
	Path string
	jsondoc.Position
	// Hooks and Event are set for the kinds that concern a handler.
	Hooks []string
	Event sdk.EventName
}

// Drift compares the scope with its lock. Executables that are not prebuilt are no part of that,
// so a fresh clone has no drift. Nor are handlers, in settings that do not parse.
func (s *Scope) Drift(lock *Lock) []Drift {
	var drift []Drift
	neighbours := s.neighbours()
	for _, name := range lock.Names() {
		record := lock.Entries[name]
		if record.Superseded != nil {
			drift = append(drift, Drift{Kind: Unfinished, Entry: name, Path: s.LockPath()})
			continue
		}
		if s.hasMoved(name, record) {
			drift = append(drift, Drift{Kind: Moved, Entry: name, Path: s.SettingsPath()})
		}
		for _, file := range sortedKeys(record.Files) {
			isNeighbours := s.Name == Local && neighbours[file] != ""
			if _, kind := s.inspect(record, file); kind != intact && !isNeighbours {
				drift = append(drift, Drift{Kind: kind, Entry: name, Path: s.Path(file)})
			}
		}
		for _, file := range slices.Concat(s.straySource(name, record), s.strayExecutables(name, record)) {
			drift = append(drift, Drift{Kind: StrayFile, Entry: name, Path: s.Path(file)})
		}
	}
	drift = append(drift, s.handlersFileDrift(lock)...)
	if settings, err := s.readSettings(); err == nil {
		drift = append(drift, s.handlerDrift(lock, settings)...)
	}
	return append(drift, s.agentDrift(lock)...)
}

func (s *Scope) inspect(record *Record, file string) ([]byte, DriftKind) {
	data, exists, _ := readFile(s.Path(file)) // one that cannot be read is as good as missing
	switch {
	case !exists:
		return nil, MissingFile
	case !s.isUnedited(record, file, data, record.Files[file]):
		return data, EditedFile
	case path.Dir(path.Dir(file)) == s.entries && bytes.Contains(data, []byte("\r\n")) &&
		slices.Contains(catalog.LauncherParts, path.Base(file)):
		return data, ConvertedFile
	}
	return data, intact
}

// strayExecutables returns those that the launcher would take for prebuilt ones.
func (s *Scope) strayExecutables(name string, record *Record) []string {
	data, _, _ := readFile(s.Path(path.Join(s.folder(name), catalog.BuildIDFile))) // it is reported if it is missing
	id := buildid.Parse(data)
	if id.Archive == "" {
		return nil
	}
	var stray []string
	for _, platform := range build.AllPlatforms {
		file := path.Join(s.folder(name), build.ExecutablePath(id, platform))
		if _, err := os.Lstat(s.Path(file)); err == nil && record.Files[file] == "" {
			stray = append(stray, file)
		}
	}
	return stray
}

// straySource returns the further files in the source folder that goes with launcher 1.
func (s *Scope) straySource(name string, record *Record) []string {
	source := path.Join(s.folder(name), catalog.SourceDir)
	if record.Files[source+"/go.mod"] == "" {
		return nil
	}
	var stray []string
	_ = fs.WalkDir(os.DirFS(s.Dir), source, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && record.Files[file] == "" {
			stray = append(stray, file)
		}
		return nil // a folder that cannot be read shows as missing files
	})
	return stray
}

func (s *Scope) hasMoved(name string, record *Record) bool {
	return slices.ContainsFunc(record.allHandlers(), func(r claude.Registration) bool {
		_, launches := catalog.ParseLaunch(r.Handler)
		namesFolder := strings.Contains(bareLine(r.Handler), "/"+places.Dir+"/"+s.folder(name)+"/")
		isLocalScript := namesFolder && s.Name == Local
		return (launches || isLocalScript) && !s.runsIn(name, r.Handler)
	})
}

func (s *Scope) handlerDrift(lock *Lock, settings settings) []Drift {
	var drift []Drift
	wanted := lock.Registered()
	missing := slices.Clone(wanted)
	for _, l := range settings.handlers() {
		if slices.ContainsFunc(wanted, l.Equal) {
			missing = slices.DeleteFunc(missing, l.Equal)
			continue
		}
		kind, hooks := SurplusHandler, catalog.HooksOf(l.Handler)
		if !lock.knows(l.Registration) {
			kind, hooks = EditedHandler, s.lockedHooksOf(lock, l.Handler)
			missing = slices.DeleteFunc(missing, func(r claude.Registration) bool {
				return r.Event == l.Event && overlaps(catalog.HooksOf(r.Handler), hooks)
			})
		}
		if len(hooks) > 0 {
			d := s.driftOf(kind, lock, l.Event, hooks)
			d.Position = settings.doc.Position(l.Node.Start)
			drift = append(drift, d)
		}
	}
	for _, r := range missing {
		drift = append(drift, s.driftOf(MissingHandler, lock, r.Event, catalog.HooksOf(r.Handler)))
	}
	return drift
}

func (s *Scope) driftOf(kind DriftKind, lock *Lock, event sdk.EventName, hooks []string) Drift {
	return Drift{Kind: kind, Entry: lock.Owner(hooks[0]), Path: s.SettingsPath(), Hooks: hooks, Event: event}
}

func (s *Scope) lockedHooksOf(lock *Lock, h claude.Handler) []string {
	for name, record := range lock.Entries {
		if hooks := s.hooksRunBy(name, record, h); slices.ContainsFunc(hooks, record.has) {
			return hooks
		}
	}
	return nil
}
