package effect

import (
	"os"
	"path"

	"github.com/rba/rba/sdk/shell"
)

// This file has the few things that any program does to files. Each writes down an effect, and
// changes the tree where the target is one known path.

// namesNothing reports whether a target is a variable that nothing can have set, so that it names nothing.
func (s *simulation) namesNothing(t target) bool { return t.unset && !s.sourced }

func (s *simulation) read(t target, recursive bool, prints func() bool) {
	if read, ok := s.reading(t, recursive); ok {
		read.prints = prints
		s.record(read)
	}
}

// reading returns the effect of reading a target, with what the line has put there.
func (s *simulation) reading(t target, recursive bool) (*Effect, bool) {
	c, ok := s.newChange(Read, t, true)
	if !ok {
		return nil, false
	}
	n := c.node()
	c.Recursive = recursive && n.form != file
	if n.form == file && n.origin != c.Path {
		c.From, c.content = n.origin, n.content
	}
	return c.Effect, true
}

// edit changes a file, or makes it. The function is given the text that it has.
func (s *simulation) edit(t target, change func(content) content) {
	c, ok := s.newChange(Edit, t, true)
	if !ok {
		return
	}
	if change != nil && !c.Picked && !c.remote {
		c.content = change(s.tree.textOf(c.node()))
	}
	edited := *c.node()
	edited.content = c.content
	if c.content == nil {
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
	c, ok := s.newChange(Overwrite, t, true)
	if !ok || s.namesNothing(t) || (c.isFolder() && !c.Picked) {
		return
	}
	c.content = text
	s.replace(c, &node{form: file, content: text})
}

// replace puts a node in the place of whatever is there.
func (s *simulation) replace(c change, n *node) {
	// A log is there to be written again, and asking git each time would slow down every test run.
	if path.Ext(c.Path) != ".log" || c.From != "" {
		c.originals = s.originals(c)
	}
	if !c.Picked && !c.remote && (!c.Exists || s.isKnownMissing(c.Path)) {
		c.Kind, c.Exists = Create, false
	}
	// Where the line has failed to take a folder away, the file lands in that.
	if info, err := os.Lstat(c.Path); c.Destroys() && !c.Picked && c.From != "" && err == nil && info.IsDir() {
		c.Recursive, c.maybe = true, true
	}
	c.Replaces, c.isPrecaution = true, c.isPrecaution || c.Guessed
	s.record(c.Effect)
	s.put(c, n)
}

func (s *simulation) remove(t target, recursive bool) {
	c, ok := s.newChange(Delete, t, false)
	isFolder := ok && c.isFolder() && !c.Picked
	if !ok || s.namesNothing(t) || (isFolder && !recursive) {
		return
	}
	c.Recursive, c.originals = recursive, s.originals(c)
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
	if c, ok := s.newChange(MakeFolder, t, true); ok && !c.Exists {
		s.record(c.Effect)
		s.put(c, &node{form: folder})
	}
}

func (s *simulation) changeMode(t target, recursive bool) {
	if c, ok := s.newChange(ChangeMode, t, true); ok {
		c.Recursive = recursive
		c.Sweeps = s.swept(t, c)
		s.record(c.Effect)
	}
}
