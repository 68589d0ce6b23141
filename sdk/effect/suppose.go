package effect

import (
	"slices"

	"github.com/rba/rba/sdk/shell"
)

// A supposition leaves the tree as it is, and keeps only the effects that destroy something.
type supposition struct {
	// empty is a variable that the line never sets.
	empty string
	// meant is the folder that a cd was to lead to, and actual the one that the shell is in instead.
	meant  string
	actual shell.Word
	// usual are the effects that the command has without the supposition.
	usual []*Effect
}

func (s supposition) holds() bool { return s.empty != "" || s.isAfterFailedCd() }

func (s supposition) isAfterFailedCd() bool { return s.actual.Text != "" }

// dirOf returns a command's folder under the supposition at hand.
func (s *simulation) dirOf(c *shell.Command) shell.Word {
	if s.supposing.isAfterFailedCd() && c.Dir.Text == s.supposing.meant {
		return s.fill(c, s.supposing.actual)
	}
	return s.fill(c, c.Dir)
}

// suppose follows a command as it is meant, and then as it goes when a cd has failed or a variable
// is empty, which are the classic ways to delete the wrong thing.
func (s *simulation) suppose(c *shell.Command) {
	before := len(s.Effects)
	s.run(c)
	if c.Optional {
		return
	}
	usual := s.Effects[before:]
	for _, dir := range s.otherDirs(c) {
		s.supposing = supposition{meant: c.Dir.Text, actual: dir, usual: usual}
		s.run(c)
	}
	if name := s.unsetVariable(c); name != "" {
		s.supposing = supposition{empty: name, usual: usual}
		if cd := inShell(c).MovedBy; cd != nil && s.fill(c, c.Dir).Text == "" {
			c = withDir(c, cd.Dir) // cd "" goes nowhere
		}
		s.run(c)
	}
	s.supposing = supposition{}
}

func withDir(c *shell.Command, dir shell.Word) *shell.Command {
	moved := *c
	moved.Dir = dir
	return &moved
}

// inShell returns the command of the line's own shell that has this one's folder: itself, or a launcher.
func inShell(c *shell.Command) *shell.Command {
	for c.MovedBy == nil && c.Launcher != nil && c.Launcher.Dir.Text == c.Dir.Text {
		c = c.Launcher
	}
	return c
}

// maxOtherDirs is how many cds in a row are supposed to have failed.
const maxOtherDirs = 4

// otherDirs returns where a command runs if the cds before it fail, or are skipped, without stopping it.
func (s *simulation) otherDirs(c *shell.Command) []shell.Word {
	var dirs []shell.Word
	if other := inShell(c).OtherDir; other.Text != "" {
		dirs = append(dirs, other)
	}
	for cd := inShell(c).MovedBy; cd != nil && len(dirs) < maxOtherDirs; cd = inShell(cd).MovedBy {
		if s.hasWorked(cd, c) {
			break
		}
		dirs = append(dirs, cd.Dir)
	}
	return dirs
}

// hasWorked reports whether a cd has led to its folder whenever a later command runs.
func (s *simulation) hasWorked(cd, c *shell.Command) bool {
	for condition := c.If; condition != nil && s.withinLimit(); condition = condition.Earlier {
		if condition.Command == cd {
			return condition.Succeeded
		}
		if condition == cd.If {
			return !s.failedCds[cd]
		}
	}
	return cd.If == nil && !s.failedCds[cd]
}

// unsetVariable returns the first that a command uses, or the find that feeds it.
func (s *simulation) unsetVariable(c *shell.Command) string {
	words := append([]shell.Word{c.Dir}, c.Args...)
	isFed := func(w shell.Word) bool { return startsWithGap(w) && w.Gaps[0].From != nil }
	if i := slices.IndexFunc(c.Args, isFed); i >= 0 {
		words = append(words, c.Args[i].Gaps[0].From.Args...)
	}
	for _, w := range words {
		for _, gap := range w.Gaps {
			if label := w.Text[gap.Start:gap.End]; gap.Unset && s.inheritedPath(c, gap, label) == "" {
				return label
			}
		}
	}
	return ""
}
