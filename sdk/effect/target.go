package effect

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/wildcard"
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
	if arg = s.fill(c, arg); arg.Text == "" || len(arg.Text) > maxPath || s.isPipe(arg) || !s.mayGoOn() {
		return nil
	}
	word := arg
	if !startsWithGap(arg) && !s.isRooted(c, arg.Text) {
		word = concat(s.dirOf(c), plain("/"), arg)
	}
	depth := strings.Count(word.Text, "/")
	if s.tree.visited += depth / 4; depth > maxDepth {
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
	if slices.Contains(s.places.scratch, at.path) {
		return
	}
	s.places.scratch = append(s.places.scratch, at.path)
	made := &node{form: file, made: true}
	if w.Gaps[0].From.Arguments().Has("-d", "--directory") {
		made.form = folder
	}
	s.tree.put(at, made)
}

// isPipe reports whether an argument is written <(...) or >(...).
func (s *simulation) isPipe(arg shell.Word) bool {
	return !arg.Known() && strings.HasPrefix(arg.Text, "<(")
}

func (s *simulation) isRooted(c *shell.Command, name string) bool {
	return s.isAbsolute(name) || (c.Place != shell.Local && strings.HasPrefix(name+"/", "~/"))
}

// fill closes the gaps whose values the line does not show, but that are known or do not matter.
func (s *simulation) fill(c *shell.Command, w shell.Word) shell.Word {
	return filled(w, func(gap shell.Gap, label string) (string, bool) {
		if value := s.inheritedPath(c, gap, label); value != "" {
			return value, true
		}
		if gap.Unset && s.supposing.empty != "" {
			return "", true
		}
		return label, isFreshName(gap, label)
	})
}

// inheritedPath returns a variable of Claude Code's environment, if that holds a path.
func (s *simulation) inheritedPath(c *shell.Command, gap shell.Gap, label string) string {
	name := strings.TrimPrefix(label, "$")
	onlyForHooks := slices.ContainsFunc([]string{"CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_", "RBA_"}, func(start string) bool {
		return strings.HasPrefix(name, start)
	})
	if !gap.Inherited || onlyForHooks || c.Place != shell.Local || !s.isAbsolute(s.event.Getenv(name)) {
		return ""
	}
	return s.spell(s.event.Getenv(name))
}

// isFreshName reports whether a gap is made to give a name that no file has yet.
func isFreshName(gap shell.Gap, label string) bool {
	if gap.From == nil || gap.Altered {
		return slices.Contains([]string{"$$", "$RANDOM", "$BASHPID"}, label)
	}
	if gap.From.Name() == "date" && len(gap.From.Args) == 1 {
		inFormat := func(field string) bool { return strings.Contains(gap.From.Args[0].Text, field) }
		return slices.ContainsFunc([]string{"%s", "%S", "%T", "%N"}, inFormat)
	}
	return gap.From.Name() == "mktemp" || gap.From.Name() == "uuidgen"
}

// openTargets returns what a path with unknown parts could name. Each may be several folders.
func (s *simulation) openTargets(c *shell.Command, word shell.Word) []target {
	known := word.Text[:word.Gaps[0].Start]
	if i := strings.IndexAny(known, "*?["); i >= 0 && word.Glob {
		known = known[:i]
	}
	t := target{path: known[:strings.LastIndexByte(known, '/')+1], spelled: word.Text, varies: true}
	rest, _ := word.CutPrefix(t.path)
	t.pick = patternPick(gapsAsWildcards(rest))
	if t.path != "" {
		t.path = s.spell(t.path)
		return []target{t}
	}
	t.path, t.guessed, t.unset = s.reach(c), true, word.Gaps[0].Inherited
	relative, top := t.pick.match, t.path
	t.pick.match = func(below string, isFolder bool) answer { // the unknown start may be all of a folder's path
		return max(relative(below, isFolder), min(answerOf(below != ""), relative(join(top, below), isFolder)))
	}
	targets := []target{t}
	// What a program makes of a listing, as awk or dirname do, is likely to lie where that does.
	for _, origin := range s.listedBehind(word.Gaps[0].From) {
		if real := s.tree.find(origin.path, false); !s.within(t.path, real.path) {
			origin.maybe, origin.sweeps, origin.varies = true, "", true
			targets = append(targets, origin)
		}
	}
	return targets
}

// reach returns the folder in which a command that names no place is taken to act.
func (s *simulation) reach(c *shell.Command) string {
	dir := s.dirOf(c)
	if !dir.Known() || dir.Glob {
		return s.Root()
	}
	if real := s.tree.find(s.spell(dir.Text), true).path; !s.within(s.Root(), real) {
		return real
	}
	return s.Root()
}

func gapsAsWildcards(w shell.Word) string {
	var pattern strings.Builder
	done := 0
	for _, gap := range append(slices.Clip(w.Gaps), shell.Gap{Start: len(w.Text), End: len(w.Text)}) {
		if text := w.Text[done:gap.Start]; w.Glob {
			pattern.WriteString(text)
		} else {
			pattern.WriteString(wildcard.Escape(text))
		}
		if done = gap.End; gap.End > gap.Start {
			pattern.WriteByte('*')
		}
	}
	return pattern.String()
}

// patternPick may take what fits a pattern in which * crosses folders, and may also stand for none.
func patternPick(pattern string) *pick {
	if strings.Contains(pattern, "..") {
		return anyFile()
	}
	pattern = strings.ReplaceAll(strings.ReplaceAll(path.Clean(pattern), "**", "*"), "*/", "*")
	return &pick{
		match:     func(below string, _ bool) answer { return min(maybe, answerOf(below != ""), matches(pattern, below)) },
		generated: maker(strings.TrimLeft(path.Base(pattern), "*")) == tool,
	}
}

// maxGlobbed is how many entries a glob is matched against, before it is kept as a pattern.
const maxGlobbed = 50_000

// expand matches a glob against the tree. As for a shell, one that matches nothing stands for itself.
func (s *simulation) expand(name string, isGlob bool) []target {
	if !isGlob || !hasWildcard(name) {
		return []target{{path: name}}
	}
	root, rest := s.split(name)
	found := []target{{path: root, varies: true}}
	parts := strings.Split(rest, "/")
	limit := s.tree.visited + maxGlobbed
	for i, part := range parts {
		var next []target
		for _, t := range found {
			// zsh, and Bash with globstar, take ** for any folders.
			if crosses := part == "**" && i+1 < len(parts); t.pick == nil && (crosses || s.tree.visited > limit) {
				t.pick, t.spelled = patternPick(strings.Join(parts[i:], "/")), name
				if t.sweeps = t.path; slices.ContainsFunc(parts[i:], narrows) {
					t.sweeps = ""
				}
			}
			if t.pick != nil {
				next = append(next, t)
			} else {
				next = append(next, s.matching(t, part, i == len(parts)-1)...)
			}
		}
		found = next
	}
	if len(found) == 0 {
		return []target{{path: name, sweeps: sweptFolder(name), varies: true}}
	}
	return found
}

func narrows(part string) bool { return part != "" && !matchesEverything(part) }

// matching takes a glob one part further.
func (s *simulation) matching(t target, part string, isLast bool) []target {
	dir := s.tree.find(t.path, true)
	switch {
	case dir.node().form != folder:
		return nil
	case part == "" || part == "." || part == "..":
		t.path += "/" + part
		return []target{t}
	case s.tree.child(dir.node(), part).form != absent: // such as a folder named [id]
		t.path, t.sweeps = join(t.path, part), ""
		return []target{t}
	case !hasWildcard(part):
		return nil
	}
	if !matchesEverything(part) {
		t.sweeps = ""
	} else if t.sweeps == "" {
		t.sweeps = dir.path
	}
	var found []target
	for _, child := range s.tree.list(dir.node()) {
		hidden := child.name[0] == '.' && part[0] != '.' && !s.globsHidden
		pattern, name := part, child.name
		if s.command != nil && s.command.LooseGlobs {
			hidden, pattern, name = false, strings.ToLower(part), strings.ToLower(name)
		}
		if fits := globMatches(pattern, name); fits != no && !hidden && (isLast || child.form != file) {
			match := t
			match.path, match.maybe = join(t.path, child.name), t.maybe || fits == maybe
			found = append(found, match)
		}
	}
	return found
}

// sweptFolder returns DIR for DIR/*, and "" for any other glob.
func sweptFolder(glob string) string {
	dir := path.Clean(glob)
	for matchesEverything(path.Base(dir)) {
		dir = path.Dir(dir)
	}
	if dir == path.Clean(glob) {
		return ""
	}
	return dir
}
