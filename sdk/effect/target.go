package effect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// A target is what an argument names: one path, or some of the files below one.
type target struct {
	// path is absolute. Its links are not yet followed, and it may end in a slash.
	path string
	pick *pick
	// spelled is the pattern behind a pick.
	spelled string
	// sweeps is the folder of which a glob or a listing names every entry.
	sweeps string
	// maybe is true where the argument may also name something else.
	maybe, guessed, remote bool
	// unset is true for a guess that rests on a variable which nothing sets.
	unset bool
	// varies is true where the name comes from a glob or a gap, and so may be one of many.
	varies bool
}

const (
	// maxPath is the length of the longest path that a system takes, so a longer argument names no file.
	maxPath = 4096
	// maxDepth is how many folders a path may have.
	maxDepth = 256
)

// maxHops is how many commands are followed back to learn what an argument names.
const maxHops = 8

func (s *simulation) allTargets(c *shell.Command, args []shell.Word) []target {
	var targets []target
	for _, arg := range args {
		targets = append(targets, s.targets(c, arg)...)
	}
	return targets
}

// targets returns what an argument of a command names.
func (s *simulation) targets(c *shell.Command, arg shell.Word) []target {
	s.noteScratch(c.Dir)
	s.noteScratch(arg)
	arg = s.fill(c, arg)
	namesNoFile := arg.Text == "" || len(arg.Text) > maxPath || isPipe(arg)
	if namesNoFile || !s.withinLimit() {
		return nil
	}
	word := arg
	if !startsWithGap(arg) && !s.isRooted(c, arg.Text) {
		word = shell.Concat(s.dirOf(c), plain("/"), arg)
	}
	depth := strings.Count(word.Text, "/")
	s.tree.visited += depth / 4
	if depth > maxDepth {
		s.Err = fmt.Errorf("%w: it has a path of more than %d folders", shell.ErrLimit, maxDepth)
		return nil
	}
	switch c.Place {
	case shell.Remote:
		return []target{remoteTarget(word)}
	case shell.NewContainer:
		return s.mountedTargets(c, word)
	}
	if word.Known() {
		return s.expand(s.spell(word.Text), word.Glob)
	}
	s.hops++
	defer func() { s.hops-- }()
	if targets, ok := s.listedTargets(c, word); ok {
		return targets
	}
	if c.Caller != nil { // in a stored script, such a path is as a rule of its own making
		return nil
	}
	return s.openTargets(c, word)
}

// noteScratch makes the start of a path a scratch one, wherever it lies, if mktemp has chosen that.
func (s *simulation) noteScratch(w shell.Word) {
	if w.Known() || w.Gaps[0].From == nil || w.Gaps[0].From.Name() != "mktemp" || !s.isAbsolute(w.Text) {
		return
	}
	at := s.tree.find(s.spell(w.Text[:w.Gaps[0].End]), true)
	if slices.Contains(s.folders.scratch, at.path) {
		return
	}
	s.folders.scratch = append(s.folders.scratch, at.path)
	made := &node{form: file, made: true}
	if w.Gaps[0].From.Arguments().Has("-d", "--directory") {
		made.form = folder
	}
	s.tree.put(at, made)
}

// isPipe reports whether an argument is written <(...) or >(...).
func isPipe(arg shell.Word) bool {
	return !arg.Known() && strings.HasPrefix(arg.Text, "<(")
}

func (s *simulation) isRooted(c *shell.Command, name string) bool {
	return s.isAbsolute(name) || (c.Place != shell.Local && strings.HasPrefix(name+"/", "~/"))
}

func (s *simulation) isThere(t target) bool {
	return t.pick != nil || t.remote || s.tree.find(t.path, false).node().form != absent
}
