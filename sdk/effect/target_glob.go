package effect

import (
	"path"
	"slices"
	"strings"
)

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
				t.sweeps = t.path
				if slices.ContainsFunc(parts[i:], narrows) {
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
