package install

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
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
	// StrayFile lies in an entry's src/, and so would be compiled into its executable.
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
	// Hook and Event are set for the kinds that concern a handler.
	Hook  string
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
			if _, kind := s.inspect(file, record.Files[file]); kind != intact && (s.Name != Local || neighbours[file] == "") {
				drift = append(drift, Drift{Kind: kind, Entry: name, Path: s.Path(file)})
			}
		}
		for _, file := range s.straySource(name, record) {
			drift = append(drift, Drift{Kind: StrayFile, Entry: name, Path: s.Path(file)})
		}
	}
	if settings, err := s.readSettings(); err == nil {
		drift = append(drift, s.handlerDrift(lock, settings)...)
	}
	return drift
}

func (s *Scope) inspect(file, sum string) ([]byte, DriftKind) {
	data, exists, _ := readFile(s.Path(file)) // one that cannot be read is as good as missing
	switch {
	case !exists:
		return nil, MissingFile
	case digest(data) != sum:
		return data, EditedFile
	case path.Dir(path.Dir(file)) == s.entries && bytes.Contains(data, []byte("\r\n")) &&
		(path.Base(file) == catalog.LauncherFile || path.Base(file) == catalog.BuildIDFile):
		return data, ConvertedFile
	}
	return data, intact
}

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
		return launches && !s.runsIn(name, r.Handler)
	})
}

func (s *Scope) handlerDrift(lock *Lock, settings settings) []Drift {
	var drift []Drift
	var missing []claude.Registration
	for _, hook := range lock.HookNames() {
		missing = append(missing, lock.Handlers(hook)...)
	}
	for _, l := range settings.handlers() {
		hook := catalog.HookOf(l.Handler)
		d := Drift{Kind: SurplusHandler, Entry: lock.Owner(hook), Path: s.SettingsPath(), Position: settings.doc.Position(l.Node.Start), Hook: hook, Event: l.Event}
		if slices.ContainsFunc(lock.Handlers(hook), l.Equal) {
			missing = slices.DeleteFunc(missing, l.Equal)
			continue
		}
		if !lock.knows(l.Registration) {
			if hook = s.lockedHookOf(lock, l.Handler); hook == "" {
				continue
			}
			d.Kind, d.Entry, d.Hook = EditedHandler, lock.Owner(hook), hook
			missing = slices.DeleteFunc(missing, func(r claude.Registration) bool { return r.Event == l.Event && catalog.HookOf(r.Handler) == hook })
		}
		drift = append(drift, d)
	}
	for _, r := range missing {
		hook := catalog.HookOf(r.Handler)
		drift = append(drift, Drift{Kind: MissingHandler, Entry: lock.Owner(hook), Path: s.SettingsPath(), Hook: hook, Event: r.Event})
	}
	return drift
}

func (s *Scope) lockedHookOf(lock *Lock, h claude.Handler) string {
	for name, record := range lock.Entries {
		if hook := s.hookOf(name, record, h); record.has(hook) {
			return hook
		}
	}
	return ""
}
