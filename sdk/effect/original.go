package effect

import (
	"os"
)

// originals returns the files of today that are at or below a location. Those that the line has moved
// away or deleted count too, since that may fail or lie on another branch.
func (s *simulation) originals(c change) []original {
	if c.remote || (c.Picked && c.pick.generated) {
		return nil
	}
	held := s.tree.movedIn(c.node(), c.Path, c.Path)
	if s.same(c.node().origin, c.Path) || (!c.Made && existsToday(c.Path)) {
		held = append(held, original{c.Path, c.Path})
	}
	for _, moved := range s.movedToUnknown {
		if s.withinLimit() && s.overlap(moved.at, c.Path) {
			held = append(held, original{origin: moved.origin})
		}
	}
	if len(held) > 0 && s.isKnownMissing(c.Path) {
		return nil
	}
	return held
}

// isFolder is false where the line has put a folder in the place of today's file, since that may have failed.
func (p location) isFolder() bool {
	if n := p.node(); n.form != folder || n.made || n.origin == p.path {
		return n.form == folder
	}
	info, err := os.Lstat(p.path)
	return err != nil || info.IsDir()
}

func existsToday(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// An original is a file or folder of today, and the path that it has by the time of an effect. That
// is "" where it was moved to a name that is not known.
type original struct{ origin, at string }

// isKnownMissing reports whether a command runs only where a test has found no file at a path, as
// in [ -f .env ] || cp .env.example .env.
func (s *simulation) isKnownMissing(path string) bool {
	if s.command == nil {
		return false
	}
	for condition := s.command.If; condition != nil && s.withinLimit(); condition = condition.Earlier {
		test := condition.Command
		if test.Program.Text != "[" && test.Program.Text != "test" {
			continue
		}
		args, exists := test.Args, condition.Succeeded
		if len(args) > 0 && args[len(args)-1].Text == "]" {
			args = args[:len(args)-1]
		}
		if len(args) == 3 && args[0].Text == "!" {
			args, exists = args[1:], !exists
		}
		if len(args) != 2 || exists || !args[1].Known() || !test.Dir.Known() {
			continue
		}
		tested := s.tree.find(s.absolute(test.Dir.Text, args[1].Text), true)
		if s.same(tested.path, path) && testFinds(args[0].Text, tested.node().form) {
			return true
		}
	}
	return false
}

// testFinds reports whether a test such as -f holds for whatever of some form is worth keeping.
func testFinds(operator string, f form) bool {
	switch operator {
	case "-d":
		return f == folder
	case "-f", "-s", "-r":
		return f == file
	}
	return operator == "-e"
}
