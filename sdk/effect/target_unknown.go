package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/globtext"
	"github.com/rba/rba/sdk/shell"
)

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
			pattern.WriteString(globtext.Escape(text))
		}
		done = gap.End
		if gap.End > gap.Start {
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
		generated: makerOf(strings.TrimLeft(path.Base(pattern), "*")) == tool,
	}
}
