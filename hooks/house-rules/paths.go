package houserules

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/rba/rba/sdk/edited"
	"github.com/rba/rba/sdk/effect"
)

func (j judge) changes(r rule) ([]breach, error) {
	return j.pathBreaches(r, "change", r.Change, func(e *effect.Effect) bool {
		// Putting a whole tree back, as git stash does, is not aimed at any one file.
		wholeTree := e.Kind == effect.Discard && j.call.Within(e.Path, j.call.Root()) && e.Sweeps != ""
		return e.Kind.Changes() && !wholeTree && !e.OnlyUnstages()
	})
}

func (j judge) reads(r rule) ([]breach, error) {
	r.Existing = false
	return j.pathBreaches(r, "read", r.Read, func(e *effect.Effect) bool {
		// A file that is moved can be read under its new name.
		return e.Kind == effect.Read || e.Kind == effect.Move
	})
}

// pathBreaches gives one breach for each effect that counts and that reaches a path of the rule's.
func (j judge) pathBreaches(r rule, deed string, globs []string, counts func(*effect.Effect) bool) ([]breach, error) {
	if _, err := edited.Match("", globs...); err != nil {
		return nil, err
	}
	var breaches []breach
	for _, e := range j.call.Effects {
		if len(globs) == 0 || !counts(e) {
			continue
		}
		for _, glob := range globs {
			name, err := j.reached(r, e, fromRoot(glob))
			if err != nil {
				return breaches, err
			}
			if name != "" {
				breaches = append(breaches, breach{deed: deed, object: name, subject: j.sweeper(e), unsure: e.Guessed})
				break
			}
		}
	}
	return breaches, nil
}

// sweeper names the command or the tool behind an effect that takes several files, and else returns "".
func (j judge) sweeper(e *effect.Effect) string {
	switch {
	case !e.Picked && !e.Recursive:
		return ""
	case e.Command == nil:
		return j.event.ToolName + " " + j.call.Name(e.Path)
	}
	return e.Command.Typed().String()
}

// fromRoot puts a glob in the form of [effect.Call.Name].
func fromRoot(glob string) string {
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"), "/")
}

// reached returns the name of a file of the glob's that an effect takes, or "".
func (j judge) reached(r rule, e *effect.Effect, glob string) (string, error) {
	if e.Zone() == effect.Remote {
		return "", nil
	}
	takesSeveral := e.Picked || e.Recursive || e.Guessed
	// Behind a link a file has two names, and the glob may use either.
	for _, name := range []string{j.call.Name(e.Path), j.call.Name(e.Spelled)} {
		if !j.holdsFor(r, glob, name) {
			continue
		}
		switch {
		case !r.Existing:
			return name, nil
		case !e.Exists:
			j.noteAdded(e.Path)
		case takesSeveral && e.Sweeps == "": // only its files can tell
		case !e.Made && !j.wasAdded(e.Path):
			return name, nil
		}
	}
	// What a guess could reach is the whole project, so it would break every rule.
	if !takesSeveral || e.Guessed || j.isQuietSearch(e) {
		return "", nil
	}
	return j.reachedBelow(r, e, glob)
}

// isQuietSearch holds for a search of a folder that shows no file's text, such as grep -rl.
func (j judge) isQuietSearch(e *effect.Effect) bool {
	isCopied := slices.ContainsFunc(j.call.Effects, func(other *effect.Effect) bool {
		return other.Command == e.Command && other.Kind.Writes()
	})
	return e.Kind == effect.Read && !e.Shown() && !isCopied
}

// reachedBelow searches the files of today, in the part of the effect's folder that the glob can match.
func (j judge) reachedBelow(r rule, e *effect.Effect, glob string) (string, error) {
	base, _ := doublestar.SplitPattern(glob)
	area := j.areaOf(e, base)
	// A glob that starts with ** does not mean what lies in node_modules or dist.
	isBuildOutput := func(folder string) bool { return base == "." && j.call.Generated(folder) }
	if area == "" || isBuildOutput(e.Path) {
		return "", nil
	}
	for file, err := range e.Files(j.event.Context(), area) {
		if err != nil {
			return "", err
		}
		name := j.call.Name(file)
		if !j.holdsFor(r, glob, name) || isBuildOutput(path.Dir(file)) {
			continue
		}
		if !r.Existing || !j.wasAdded(file) {
			return name, nil
		}
	}
	return "", nil
}

// areaOf returns the folder in which an effect and a glob with this fixed start overlap, or "".
func (j judge) areaOf(e *effect.Effect, base string) string {
	name := j.call.Name(e.Path)
	inProject := e.Zone() == effect.Project
	switch {
	case inProject && name == ".":
		return path.Join(e.Path, base)
	case inProject && base == ".", isBelow(name, base):
		return e.Path
	case isBelow(base, name):
		return path.Join(e.Path, strings.TrimPrefix(base, name))
	case j.call.Within(e.Path, j.call.Resolve(base)): // a folder above the project
		return j.call.Resolve(base)
	}
	return ""
}

func isBelow(name, folder string) bool { return strings.HasPrefix(name+"/", folder+"/") }

// covers reports whether a glob matches a path or a folder above it. Only a glob that starts with ~
// reaches outside the project.
func covers(glob, name string) bool {
	outside := strings.HasPrefix(name, "~") || path.IsAbs(name) || strings.HasPrefix(name[min(1, len(name)):], ":/")
	if outside && !strings.HasPrefix(glob, "~") {
		return false
	}
	matches := func(name string) bool { return doublestar.MatchUnvalidated(glob, strings.TrimSuffix(name, "/")) }
	return slices.ContainsFunc(withFolders(name), matches)
}

// holdsFor reports whether a glob covers a path for which the rule has no exception. An exception may start
// with ./, and one that ends in a slash is for all of a folder.
func (j judge) holdsFor(r rule, glob, name string) bool {
	isExcepted := func(name string) bool { return j.event.Excepts(r.Name, name) || j.event.Excepts(r.Name, "./"+name) }
	return covers(glob, name) && !slices.ContainsFunc(withFolders(name), isExcepted)
}

// withFolders returns a path, and each folder above it with its slash: a/b/c, a/ and a/b/.
func withFolders(name string) []string {
	names := []string{name}
	for i := range name {
		if name[i] == '/' {
			names = append(names, name[:i+1])
		}
	}
	return names
}
