package effect

import (
	"path"
	"runtime"
	"strings"
)

// A system is a way of spelling paths. All that compares or takes apart a path is in this file, so
// that any system's rules can be tested on any other.
//
// An absolute path starts with a root that ends in a slash: /, C:/ or //host/share/.
type system struct {
	// windows has drive letters, shares, backslashes, and Git Bash's /c/.
	windows bool
	// caseBlind takes names that differ only in case for the same.
	caseBlind bool
}

var thisSystem = system{
	windows:   runtime.GOOS == "windows",
	caseBlind: runtime.GOOS == "windows" || runtime.GOOS == "darwin",
}

// Within reports whether a path is the folder or lies below it, as this system compares names.
func (c *Call) Within(folder, path string) bool { return c.within(c.spell(folder), c.spell(path)) }

// spell gives a path forward slashes, and a capital drive letter.
func (s system) spell(name string) string {
	if !s.windows {
		return name
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if len(name) >= 2 && name[0] == '/' && isLetter(name[1]) && (len(name) == 2 || name[2] == '/') {
		return strings.ToUpper(name[1:2]) + ":/" + name[min(3, len(name)):]
	}
	if hasDrive(name) {
		return strings.ToUpper(name[:1]) + name[1:]
	}
	return name
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

func hasDrive(name string) bool { return len(name) >= 3 && isLetter(name[0]) && name[1:3] == ":/" }

// split returns a path's root, which is "" for a relative one, and the rest.
func (s system) split(name string) (root, rest string) {
	if s.windows && hasDrive(name) {
		return name[:3], name[3:]
	}
	if share, ok := strings.CutPrefix(name, "//"); ok && s.windows {
		if parts := strings.SplitN(share+"/", "/", 3); len(parts) == 3 {
			return "//" + parts[0] + "/" + parts[1] + "/", strings.TrimSuffix(parts[2], "/")
		}
	}
	if rest, ok := strings.CutPrefix(name, "/"); ok {
		return "/", rest
	}
	return "", name
}

func (s system) isAbsolute(name string) bool {
	root, _ := s.split(s.spell(name))
	return root != ""
}

// absolute leaves any ".." in place, since its meaning depends on links.
func (s system) absolute(dir, name string) string {
	if s.isAbsolute(name) {
		return s.spell(name)
	}
	return join(s.spell(dir), s.spell(name))
}

func (s system) clean(name string) string {
	root, rest := s.split(s.spell(name))
	if root == "" {
		return path.Clean(rest)
	}
	return root + path.Clean("/" + rest)[1:]
}

// parent returns the folder above a clean path. That of a root is the root.
func (s system) parent(name string) string {
	root, rest := s.split(name)
	return root + rest[:max(strings.LastIndexByte(rest, '/'), 0)]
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
	if s.caseBlind {
		return strings.ToLower(name)
	}
	return name
}

func (s system) same(a, b string) bool { return a == b || (s.caseBlind && strings.EqualFold(a, b)) }

// below returns a clean path from a folder that holds it, which is "" for the folder itself.
func (s system) below(folder, name string) (rest string, ok bool) {
	if folder == "" || len(name) < len(folder) || !s.same(name[:len(folder)], folder) {
		return "", false
	}
	if rest = name[len(folder):]; rest == "" || strings.HasSuffix(folder, "/") {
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
	if s.windows && strings.EqualFold(path.Base(name), "nul") {
		return true
	}
	device, ok := strings.CutPrefix(name, "/dev/")
	switch folder, _, _ := strings.Cut(device, "/"); folder {
	case "null", "zero", "random", "urandom", "stdin", "stdout", "stderr", "tty", "fd", "pts", "tcp", "udp":
		return ok
	}
	return strings.HasPrefix(name, "/proc/self/fd/")
}
