package effect

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A tree is the disk as a line has left it so far. It reads the real disk as it is asked, and
// changes only itself.
type tree struct {
	system
	// project is set where names have no case. Those in it are given as the disk has them, since git minds.
	project string
	roots   map[string]*node
	// visited counts the nodes that have been made or looked through, which bounds the work.
	visited int
}

// A node is a file, a folder, a link, or the lack of one.
type node struct {
	name string
	form form
	// origin is the real path that has this content today, or "" if the line made it.
	origin string
	// isCopy is true where that path keeps its content too.
	isCopy bool
	// made is true where nothing of today's is at or below the node, since the line made its place.
	made    bool
	link    string
	content content

	children map[string]*node
	listed   bool
}

type form int

const (
	absent form = iota
	file
	folder
	link
)

func formOf(mode fs.FileMode) form {
	switch {
	case mode&(fs.ModeSymlink|fs.ModeIrregular) != 0: // a junction is irregular
		return link
	case mode.IsDir():
		return folder
	}
	return file
}

func (t *tree) root(name string) *node {
	if t.roots[name] == nil {
		if t.roots == nil {
			t.roots = map[string]*node{}
		}
		t.roots[name] = &node{form: folder, origin: name}
	}
	return t.roots[name]
}

func (t *tree) child(parent *node, name string) *node {
	if known := parent.children[t.key(name)]; known != nil {
		return known
	}
	if parent.form == folder && parent.origin != "" && !parent.listed {
		if info, err := os.Lstat(join(parent.origin, name)); err == nil {
			return t.addFromDisk(parent, name, info.Mode())
		}
	}
	return t.add(parent, &node{name: name, made: parent.made})
}

func (t *tree) addFromDisk(parent *node, name string, mode fs.FileMode) *node {
	n := &node{name: name, form: formOf(mode), origin: join(parent.origin, name), isCopy: parent.isCopy, made: parent.made}
	if n.form == link {
		var err error
		if n.link, err = os.Readlink(n.origin); err != nil {
			n.form = file
		}
	}
	return t.add(parent, n)
}

func (t *tree) add(parent, n *node) *node {
	if parent.children == nil {
		parent.children = map[string]*node{}
	}
	t.visited++
	parent.children[t.key(n.name)] = n
	return n
}

// lookUp returns the node at a path below another, and follows no link.
func (t *tree) lookUp(n *node, below string) *node {
	for name := range strings.SplitSeq(below, "/") {
		if name != "" {
			n = t.child(n, name)
		}
	}
	return n
}

func (t *tree) readFolder(n *node) {
	if n.form == folder && n.origin != "" && !n.listed {
		entries, _ := os.ReadDir(n.origin) // a command cannot list what the hook cannot
		for _, entry := range entries {
			if n.children[t.key(entry.Name())] == nil {
				t.addFromDisk(n, entry.Name(), entry.Type())
			}
		}
		n.listed = true
	}
}

// list returns what a folder holds, by name.
func (t *tree) list(n *node) []*node {
	t.readFolder(n)
	t.visited += len(n.children)
	children := slices.DeleteFunc(slices.Collect(maps.Values(n.children)), func(n *node) bool { return n.form == absent })
	slices.SortFunc(children, func(a, b *node) int { return strings.Compare(a.name, b.name) })
	return children
}

// A location is a real path, with its node and the nodes above that.
type location struct {
	path  string
	trail []*node
}

func (p location) node() *node { return p.trail[len(p.trail)-1] }

// maxLinks is how many links Linux follows in one path.
const maxLinks = 40

// find follows links as the system does, and applies each ".." to the folder that it has really
// reached. A link at the very end is followed only on request, or before a slash.
func (t *tree) find(name string, followLast bool) location {
	root, rest := t.split(name)
	at := location{root, append(make([]*node, 0, 12), t.root(root))}
	for links := 0; rest != ""; {
		part, after, hasSlash := strings.Cut(rest, "/")
		rest = after
		if part == "" || part == "." {
			continue
		}
		if part == ".." {
			at = location{t.parent(at.path), at.trail[:max(len(at.trail)-1, 1)]}
			continue
		}
		if t.CaseBlind {
			part = t.trueName(at, part)
		}
		n := t.child(at.node(), part)
		follows := hasSlash || followLast
		if n.form != link || !follows || links == maxLinks {
			at = location{join(at.path, part), append(at.trail, n)}
			continue
		}
		links++
		root, target := t.split(t.spell(n.link))
		if root != "" {
			at = location{root, append(at.trail[:0], t.root(root))}
		}
		rest = target + "/" + rest
	}
	return at
}

// trueName returns the name by which a folder has an entry, for one in another case or a short one such as PROGRA~1.
func (t *tree) trueName(in location, name string) string {
	if next, ok := t.below(in.path, t.project); ok && next != "" {
		next, _, _ = strings.Cut(next, "/")
		if t.same(next, name) {
			return next
		}
	}
	if t.Windows && strings.Contains(name, "~") && t.child(in.node(), name).form != link {
		if long, err := filepath.EvalSymlinks(join(in.path, name)); err == nil {
			return filepath.Base(long)
		}
	}
	if t.within(t.project, in.path) {
		t.readFolder(in.node())
		return t.child(in.node(), name).name
	}
	return name
}

// put sets what is at a location, and makes the folders above it.
func (t *tree) put(p location, n *node) {
	last := len(p.trail) - 1
	if last == 0 {
		return
	}
	for _, above := range p.trail[:last] {
		if above.form == absent && n.form != absent {
			above.form, above.made = folder, true
		}
	}
	n.name = p.node().name
	t.add(p.trail[last-1], n)
}

// clone returns a node with all that is known below it, for a copy or a move.
func (t *tree) clone(n *node, isCopy, made bool) *node {
	twin := *n
	twin.isCopy, twin.made, twin.children = n.isCopy || isCopy, made, nil
	for _, child := range n.children {
		t.add(&twin, t.clone(child, isCopy, made))
	}
	return &twin
}

// movedIn lists what the line has moved to a path or below it.
func (t *tree) movedIn(n *node, at, expectedOrigin string) []original {
	var moved []original
	if n.origin != "" && !n.isCopy && !t.same(n.origin, expectedOrigin) {
		moved = append(moved, original{n.origin, at})
	}
	t.visited += len(n.children)
	for _, child := range n.children {
		if child.form != absent {
			moved = append(moved, t.movedIn(child, join(at, child.name), join(n.origin, child.name))...)
		}
	}
	return moved
}

// realPath resolves a path on the disk as it is today.
func (c *Call) realPath(name string) string {
	if !c.isAbsolute(name) {
		return name
	}
	return c.today.find(c.spell(name), true).path
}
