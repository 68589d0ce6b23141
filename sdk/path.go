package sdk

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// maxLinks is how many symbolic links Linux follows in one path.
const maxLinks = 40

// RealPath returns where the system would read or write an absolute path. It follows symbolic
// links as far as the path exists, a link to a file that is yet to be made included, and applies
// each ".." to the folder that it has really reached.
func RealPath(path string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	reached, rest := splitVolume(path)
	for links := 0; rest != ""; {
		var name string
		if name, rest, _ = strings.Cut(rest, string(filepath.Separator)); name == "" {
			continue
		}
		next := filepath.Join(reached, name)
		info, err := os.Lstat(next)
		if err != nil && !strings.Contains(rest, "..") {
			return filepath.Join(next, rest)
		}
		if err != nil || info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) == 0 || links == maxLinks {
			reached = next
			continue
		}
		target, err := os.Readlink(next)
		if err != nil {
			reached = next
			continue
		}
		links++
		if filepath.IsAbs(target) {
			reached, target = splitVolume(target)
		}
		rest = filepath.FromSlash(target) + string(filepath.Separator) + rest
	}
	return reached
}

func splitVolume(path string) (root, rest string) {
	path = filepath.FromSlash(path)
	volume := filepath.VolumeName(path)
	return volume + string(filepath.Separator), path[len(volume):]
}

// Within reports whether path is dir or lies below it, going by their names: /app-other is not
// within /app. Pass both through [RealPath] to learn where a write would land.
func Within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && dir != "" && rel != ".." && !strings.HasPrefix(rel, ".."+string(filepath.Separator))
}

// A Path is an option that names a file or folder that the hook reads or writes. A project's
// options can give only a path inside the project; the user's own may be absolute or start with ~/.
type Path string

// Locate returns the absolute form of a path. A relative one starts at [Event.Root] and must stay
// inside it, symbolic links included, so that a cloned repository cannot aim a hook elsewhere.
func (e *Event) Locate(p Path) (string, error) {
	if rest, ok := strings.CutPrefix(string(p), "~/"); ok && e.Home() != "" {
		return filepath.Join(e.Home(), rest), nil
	}
	if filepath.IsAbs(string(p)) {
		return filepath.Clean(string(p)), nil
	}
	root := e.Root()
	path := filepath.Join(root, string(p))
	if !Within(RealPath(root), RealPath(path)) {
		return "", fmt.Errorf("%s leads outside the project", p)
	}
	return path, nil
}

func (p Path) insideProject() bool {
	isRelative := filepath.IsLocal(string(p)) && !strings.HasPrefix(string(p), "~/")
	return p == "" || isRelative
}
