package install

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/conflict"
	"github.com/rba/rba/internal/newline"
)

// A settingsFile is one of the user's in which rba keeps handlers: the scope's, a subfolder's or another agent's.
type settingsFile struct {
	path string
	// isRBAs recognises the handlers that rba wrote, on any side. Wanted are those of the merged lock.
	isRBAs func(claude.Registration) bool
	wanted []claude.Registration
	found  Found
}

// settingsFiles returns all in which these locks have handlers.
func (r *resolver) settingsFiles(ctx context.Context, locks []*Lock) ([]settingsFile, error) {
	s, found := r.scope, r.merged.Found
	isKnown := func(h claude.Registration) bool {
		return slices.ContainsFunc(locks, func(lock *Lock) bool { return lock.knows(h) })
	}
	files := []settingsFile{{s.SettingsPath(), isKnown, r.merged.Registered(), found}}
	var agentNames, patterns []string
	for _, lock := range locks {
		agentNames, patterns = append(agentNames, lock.Agents()...), append(patterns, lock.Subfolders...)
	}
	for _, name := range sortedSet(agentNames) {
		files = append(files, r.agentFile(agents.Named(name), namesIn(locks)))
	}
	if len(patterns) == 0 {
		return files, nil
	}
	subfolders, err := s.subfolders(ctx, r.merged)
	for _, sub := range subfolders {
		if name := sub.scope.SettingsPath(); !samePlace(name, s.SettingsPath()) {
			files = append(files, settingsFile{name, copiesIn(locks...), sub.wanted, found.ofSubfolder(sub.name)})
		}
	}
	return files, err
}

func (r *resolver) agentFile(a *agents.Agent, entries []string) settingsFile {
	f := settingsFile{path: r.scope.AgentFile(a), found: r.merged.Found.Agents[a.Name]}
	var possible []claude.Registration
	for _, entry := range entries {
		possible = append(possible, r.scope.possibleHandlers(a, entry)...)
		f.wanted = append(f.wanted, r.scope.agentHandlers(a, entry, r.merged.Entries[entry])...)
	}
	f.isRBAs = func(h claude.Registration) bool { return slices.ContainsFunc(possible, h.Equal) }
	return f
}

func (r *resolver) planSettings(ctx context.Context) error {
	files, err := r.settingsFiles(ctx, r.known)
	faults := []error{err}
	for _, f := range files {
		if r.scope.Name == User || r.scope.inProject(f.path) {
			faults = append(faults, r.planSettingsFile(ctx, f))
		}
	}
	if err := errors.Join(faults...); err != nil {
		return fmt.Errorf("%w\nSettle that, and run %s again. You may leave the markers around rba's handlers; "+
			"rba has changed nothing", err, r.scope.Command("install"))
	}
	return nil
}

// planSettingsFile rids a file of its markers, and of the handlers that the merged lock does not call for.
func (r *resolver) planSettingsFile(ctx context.Context, f settingsFile) error {
	stored, exists, err := readFile(f.path)
	if err != nil || !exists {
		return err
	}
	text := claude.SettingsText(stored)
	sound, _ := parseSide(text)
	switch {
	case conflict.HasMarkers(text):
		if sound, err = r.mergeSettings(ctx, f, text); err != nil {
			return fmt.Errorf("%s: %w", f.path, err)
		}
	case sound.doc == nil:
		return nil // restoring says what is wrong with it
	}
	if sound, err = f.withoutRepeats(sound); err != nil {
		return err
	}
	after, err := sound.unregister(without(f.handlersIn(sound), f.wanted), f.found)
	if err != nil || bytes.Equal(after.data, text) {
		return err
	}
	r.resolves(f.path, func(d Disk) error {
		if after.exists {
			return d.Edit(f.path, claude.SettingsBytes(after.data, stored))
		}
		if slices.Contains(f.found.EmptyFolders, ".") {
			return d.Remove(f.path)
		}
		return d.Remove(f.path, filepath.Dir(f.path))
	})
	return nil
}

// parseSide reads one version of a settings file. It allows comments, as some agents do.
func parseSide(text []byte) (settings, error) {
	side := settings{exists: true, data: text}
	if claude.IsBlank(text) {
		text = []byte(newSettings)
	}
	doc, err := jsondoc.ParseLoose(text)
	side.doc = doc
	return side, err
}

func (f settingsFile) handlersIn(s settings) (handlers []claude.Registration) {
	for _, l := range s.handlers() {
		if f.isRBAs(l.Registration) {
			handlers = append(handlers, l.Registration)
		}
	}
	return handlers
}

// usersPart returns a version of the file as it would be had rba never been there.
func (f settingsFile) usersPart(text []byte) ([]byte, error) {
	side, err := parseSide(newline.ToLF(text))
	if err != nil {
		return nil, err
	}
	if side, err = f.withoutRepeats(side); err != nil {
		return nil, err
	}
	edit := agentEdit{after: side, found: f.found}
	if err := edit.closeVacancies(false); err != nil {
		return nil, err
	}
	side, err = edit.after.unregister(f.handlersIn(side), f.found)
	return side.doc.Data, err
}

// mergeSettings has git merge the user's parts alone, so that what conflicts then is theirs to settle.
func (r *resolver) mergeSettings(ctx context.Context, f settingsFile, text []byte) (settings, error) {
	sides, isBaseKnown := r.git.Stages(ctx, f.path)
	if !isBaseKnown || !r.git.IsUntouched(ctx, f.path, text) { // then only the file has what the user has settled
		var closed bool
		if sides.Ours, sides.Theirs, closed = conflict.Split(text); !closed {
			return settings{}, errors.New("a conflict in it lacks its last marker")
		}
	}
	ours, ourFault := f.usersPart(sides.Ours)
	theirs, theirFault := f.usersPart(sides.Theirs)
	if err := cmp.Or(ourFault, theirFault); err != nil {
		return settings{}, fmt.Errorf("with one side of each conflict it is not JSON (%w)", err)
	}
	base, err := f.usersPart(sides.Base)
	if err != nil || !isBaseKnown {
		base = nil
	}
	merged, err := mergeUsersParts(ctx, conflict.Stages{Base: base, Ours: ours, Theirs: theirs})
	if err != nil {
		return settings{}, err
	}
	if bytes.Equal(merged, ours) {
		merged = sides.Ours // its handlers keep their places, which Codex goes by
	}
	if merged = newline.ToLF(merged); bytes.Contains(text, []byte("\r\n")) {
		merged = bytes.ReplaceAll(merged, []byte("\n"), []byte("\r\n"))
	}
	return parseSide(merged)
}

// mergeUsersParts takes a nil base for one that is not known, and then allows no difference.
func mergeUsersParts(ctx context.Context, s conflict.Stages) ([]byte, error) {
	switch {
	case saySame(s.Theirs, s.Ours), saySame(s.Theirs, s.Base):
		return s.Ours, nil
	case saySame(s.Ours, s.Base):
		return s.Theirs, nil
	case s.Base == nil:
		return nil, usersConflict(s.Ours, s.Theirs)
	}
	merged, err := conflict.Merge(ctx, s)
	if err != nil || !conflict.HasMarkers(merged) {
		return merged, err
	}
	ours, theirs, _ := conflict.Split(merged) // git has closed them
	return nil, usersConflict(ours, theirs)
}

// saySame reports whether two texts differ at most in the space between their values.
func saySame(a, b []byte) bool {
	var compactA, compactB bytes.Buffer
	if json.Compact(&compactA, a) != nil || json.Compact(&compactB, b) != nil {
		return bytes.Equal(a, b)
	}
	return bytes.Equal(compactA.Bytes(), compactB.Bytes())
}

func usersConflict(ours, theirs []byte) error {
	const message = "the two sides conflict in settings of your own"
	our, ourFault := jsondoc.ParseLoose(ours)
	their, theirFault := jsondoc.ParseLoose(theirs)
	if cmp.Or(ourFault, theirFault) != nil {
		return errors.New(message)
	}
	if places := differences(our.Root, their.Root, ""); len(places) > 0 {
		return fmt.Errorf("%s: %s", message, strings.Join(places, ", "))
	}
	return errors.New(message)
}

// differences names the members in which two values differ, as permissions.allow.
func differences(ours, theirs *jsondoc.Node, place string) (places []string) {
	if !ours.Is(jsondoc.Object) || !theirs.Is(jsondoc.Object) {
		if ours != nil && theirs != nil && reflect.DeepEqual(ours.Value(), theirs.Value()) {
			return nil
		}
		return []string{strings.TrimPrefix(place, ".")}
	}
	var keys []string
	for _, member := range slices.Concat(ours.Members(), theirs.Members()) {
		keys = append(keys, member.Key.Text)
	}
	for _, key := range sortedSet(keys) {
		places = append(places, differences(ours.Get(key), theirs.Get(key), place+"."+key)...)
	}
	return places
}
