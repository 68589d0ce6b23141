package effect

import (
	"os"
	"path"

	"github.com/rba/rba/sdk/shell"
)

// This file has the few things that any program does to files. Each writes down an effect, and
// changes the tree where the target is one known path.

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

// isIdle reports whether a target is a variable that nothing can have set, so that it names nothing.
func (s *simulation) isIdle(t target) bool { return t.unset && !s.sourced }

func (s *simulation) read(t target, recursive bool, prints func() bool) {
	if read, ok := s.reading(t, recursive); ok {
		read.prints = prints
		s.record(read)
	}
}

// reading returns the effect of reading a target, with what the line has put there.
func (s *simulation) reading(t target, recursive bool) (*Effect, bool) {
	c, ok := s.begin(Read, t, true)
	if !ok {
		return nil, false
	}
	n := c.node()
	if c.Recursive = recursive && n.form != file; n.form == file && n.origin != c.Path {
		c.From, c.content = n.origin, n.content
	}
	return c.Effect, true
}

// edit changes a file, or makes it. The function is given the text that it has.
func (s *simulation) edit(t target, change func(content) content) {
	c, ok := s.begin(Edit, t, true)
	if !ok {
		return
	}
	if change != nil && !c.Picked && !c.remote {
		c.content = change(s.tree.textOf(c.node()))
	}
	edited := *c.node()
	if edited.content = c.content; c.content == nil {
		edited.content = func(string) (shell.Word, bool) { return shell.Word{}, false }
	}
	if !c.Exists && !c.Picked {
		c.Kind, edited.form = Create, file
	}
	s.record(c.Effect)
	s.put(c, &edited)
}

func (s *simulation) appendTo(t target, text shell.Word) {
	defer s.noteWritten(len(s.Effects), text)
	s.edit(t, func(old content) content { return old.followedBy(text) })
}

func (s *simulation) overwriteWith(t target, text shell.Word) {
	defer s.noteWritten(len(s.Effects), text)
	s.overwrite(t, fixedText(text))
}

// noteWritten gives the effects from an index on the text that they write.
func (s *simulation) noteWritten(from int, text shell.Word) {
	for _, e := range s.Effects[from:] {
		e.written = &text
	}
}

// overwrite writes a file through any link, whatever it holds.
func (s *simulation) overwrite(t target, text content) {
	c, ok := s.begin(Overwrite, t, true)
	if !ok || s.isIdle(t) || (c.isFolder() && !c.Picked) {
		return
	}
	c.content = text
	s.replace(c, &node{form: file, content: text})
}

// replace puts a node in the place of whatever is there.
func (s *simulation) replace(c change, n *node) {
	// A log is there to be written again, and asking git each time would slow down every test run.
	if path.Ext(c.Path) != ".log" || c.From != "" {
		c.holdings = s.holdings(c)
	}
	if !c.Picked && !c.remote && (!c.Exists || s.isKnownMissing(c.Path)) {
		c.Kind, c.Exists = Create, false
	}
	// Where the line has failed to take a folder away, the file lands in that.
	if info, err := os.Lstat(c.Path); c.Destroys() && !c.Picked && c.From != "" && err == nil && info.IsDir() {
		c.Recursive, c.maybe = true, true
	}
	c.Replaces, c.spare = true, c.spare || c.Guessed
	s.record(c.Effect)
	s.put(c, n)
}

func (s *simulation) remove(t target, recursive bool) {
	c, ok := s.begin(Delete, t, false)
	isFolder := ok && c.isFolder() && !c.Picked
	if !ok || s.isIdle(t) || (isFolder && !recursive) {
		return
	}
	c.Recursive, c.holdings = recursive, s.holdings(c)
	c.Sweeps = s.swept(t, c)
	if c.Picked && c.pick.states != 0 { // what git has listed
		root, _ := s.repositoryOf(c.Path)
		c.git = &gitScope{root: root, states: c.pick.states, entersClones: recursive}
		c.Total, c.Sweeps = s.isTotal(c.Sweeps, root, c.pick.states), ""
	}
	s.record(c.Effect)
	if !t.maybe {
		s.put(c, &node{})
	}
}

// swept returns the folder that an effect empties, or "".
func (s *simulation) swept(t target, c change) string {
	switch {
	case t.maybe:
		return ""
	case c.Picked && c.pick.takesAnyName(c.Recursive):
		return c.Path
	case !c.Recursive:
		return ""
	case t.sweeps != "" && t.remote:
		return t.sweeps
	case t.sweeps != "":
		return s.tree.find(t.sweeps, true).path
	case !c.Picked && (c.node().form == folder || c.node().form == absent):
		return c.Path
	}
	return ""
}

func (s *simulation) makeFolder(t target) {
	if c, ok := s.begin(MakeFolder, t, true); ok && !c.Exists {
		s.record(c.Effect)
		s.put(c, &node{form: folder})
	}
}

func (s *simulation) changeMode(t target, recursive bool) {
	if c, ok := s.begin(ChangeMode, t, true); ok {
		c.Recursive = recursive
		c.Sweeps = s.swept(t, c)
		s.record(c.Effect)
	}
}
