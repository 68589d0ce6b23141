package effect

import (
	"os"
	"strings"
)

// isKnownMissing reports whether a command runs only where a test has found no file at a path, as
// in [ -f .env ] || cp .env.example .env.
func (s *simulation) isKnownMissing(path string) bool {
	if s.command == nil {
		return false
	}
	for condition := s.command.If; condition != nil && s.mayGoOn(); condition = condition.Earlier {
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
	return operator == "-e" || (f == folder && operator == "-d") || (f == file && strings.Contains("-f -s -r", operator))
}

// A change is an effect that is being made, with the spot that it acts on.
type change struct {
	*Effect
	spot
}

// begin returns the effect of acting on a target, and false where that holds no file.
func (s *simulation) begin(kind Kind, t target, followLast bool) (change, bool) {
	e := &Effect{
		Kind: kind, Path: t.path, Spelled: t.spelled, Picked: t.pick != nil, Guessed: t.guessed || s.supposing.isAstray(),
		IfEmpty: s.supposing.empty, Command: s.command, call: s.Call, remote: t.remote, pick: t.pick, maybe: t.maybe,
	}
	if e.Spelled == "" {
		e.Spelled = s.clean(t.path)
	}
	if s.isStream(e.Spelled) {
		return change{}, false
	}
	if t.remote {
		e.Exists = true
		return change{e, spot{t.path, []*node{{}}}}, true
	}
	at := s.tree.find(t.path, followLast || t.pick != nil)
	e.Path, e.Exists, e.Made = at.path, at.node().form != absent, at.node().made
	return change{e, at}, !s.isStream(at.path)
}

// record keeps an effect, unless it adds nothing under the supposition at hand.
func (s *simulation) record(e *Effect) {
	if s.supposing.empty != "" && e.Kind != Delete {
		return
	}
	if s.supposing.isAstray() && !e.Destroys() {
		return
	}
	if e.InScript() && !s.countsInScript(e) {
		return
	}
	e.maybe = e.maybe || e.Optional()
	for _, usual := range s.supposing.usual {
		if !s.mayGoOn() || (usual.Kind == e.Kind && usual.Path == e.Path && usual.Picked == e.Picked) {
			return
		}
	}
	e.index = len(s.Effects)
	s.Effects = append(s.Effects, e)
}

// put changes the tree, where it is known how.
func (s *simulation) put(c change, n *node) {
	if !c.Picked && !c.remote && !s.supposing.holds() {
		n.made = c.isNew()
		s.tree.put(c.spot, n)
	}
}

// isNew reports whether nothing of today's is at the spot.
func (c change) isNew() bool { return c.Made || (c.node().form == absent && !existsToday(c.Path)) }

// holdings returns the files of today that are at or below a spot. Those that the line has moved
// away or deleted count too, since that may fail or lie on another branch.
func (s *simulation) holdings(c change) []holding {
	if c.remote || (c.Picked && c.pick.generated) {
		return nil
	}
	held := s.tree.movedIn(c.node(), c.Path, c.Path)
	if s.same(c.node().origin, c.Path) || (!c.Made && existsToday(c.Path)) {
		held = append(held, holding{c.Path, c.Path})
	}
	for _, stray := range s.strays {
		if s.mayGoOn() && s.overlap(stray.at, c.Path) {
			held = append(held, holding{origin: stray.origin})
		}
	}
	if len(held) > 0 && s.isKnownMissing(c.Path) {
		return nil
	}
	return held
}

// isFolder is false where the line has put a folder in the place of today's file, since that may have failed.
func (p spot) isFolder() bool {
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

// A holding is a file or folder of today, and the path that it has by the time of an effect. That
// is "" where it was moved to a name that is not known.
type holding struct{ origin, at string }
