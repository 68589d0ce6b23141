package effect

import (
	"path"
	"strings"

	"github.com/rba/rba/sdk/internal/paths"
)

// A system is a way of spelling paths. All that compares them is in this file. It is that of the
// event's folder, so that Windows' rules can be tested on any other.
type system paths.System

// Within reports whether a path is the folder or lies below it, as this system compares names.
func (c *Call) Within(folder, path string) bool { return c.within(c.spell(folder), c.spell(path)) }

func systemOf(folder string) system { return system(paths.Of(folder)) }

func (s system) spell(name string) string { return paths.System(s).Spell(name) }

func (s system) split(name string) (root, rest string) { return paths.System(s).Split(name) }

func (s system) isAbsolute(name string) bool { return paths.System(s).IsAbsolute(name) }

func (s system) clean(name string) string { return paths.System(s).Clean(name) }

func (s system) parent(name string) string { return paths.System(s).Parent(name) }

// absolute leaves any ".." in place, since its meaning depends on links.
func (s system) absolute(dir, name string) string {
	if s.isAbsolute(name) {
		return s.spell(name)
	}
	return join(s.spell(dir), s.spell(name))
}

// ancestors yields a clean path and then each folder above it.
func (s system) ancestors(name string) func(func(string) bool) {
	return func(yield func(string) bool) {
		for yield(name) && s.parent(name) != name {
			name = s.parent(name)
		}
	}
}

// key is the same for all spellings of one name.
func (s system) key(name string) string {
	if s.CaseBlind {
		return strings.ToLower(name)
	}
	return name
}

func (s system) same(a, b string) bool { return a == b || (s.CaseBlind && strings.EqualFold(a, b)) }

// below returns a clean path from a folder that holds it, which is "" for the folder itself.
func (s system) below(folder, name string) (rest string, ok bool) {
	if folder == "" || len(name) < len(folder) || !s.same(name[:len(folder)], folder) {
		return "", false
	}
	rest = name[len(folder):]
	if rest == "" || strings.HasSuffix(folder, "/") {
		return rest, true
	}
	return strings.CutPrefix(rest, "/")
}

func (s system) within(folder, name string) bool {
	_, ok := s.below(folder, name)
	return ok
}

func (s system) overlap(a, b string) bool { return s.within(a, b) || s.within(b, a) }

func join(folder, name string) string {
	if name == "" || folder == "" || strings.HasSuffix(folder, "/") {
		return folder + name
	}
	return folder + "/" + name
}

// isStream reports whether a clean path is a device that holds no file, such as /dev/null.
func (s system) isStream(name string) bool {
	if s.Windows && strings.EqualFold(path.Base(name), "nul") {
		return true
	}
	device, ok := strings.CutPrefix(name, "/dev/")
	switch folder, _, _ := strings.Cut(device, "/"); folder {
	case "null", "zero", "random", "urandom", "stdin", "stdout", "stderr", "tty", "fd", "pts", "tcp", "udp":
		return ok
	}
	return strings.HasPrefix(name, "/proc/self/fd/")
}

func folderOf(below string) string { return below[:max(strings.LastIndexByte(below, '/'), 0)] }

func depthOf(below string) int {
	if below == "" {
		return 0
	}
	return 1 + strings.Count(below, "/")
}
