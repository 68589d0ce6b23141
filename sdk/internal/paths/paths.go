// Package paths spells and takes apart paths by the rules of any system, on any other.
//
// A spelled path has forward slashes. An absolute one starts with a root that ends in a slash: /, C:/
// or //host/share/.
package paths

import (
	"path"
	"runtime"
	"strings"
)

// A System is a way of spelling paths. The zero value is that of Linux.
type System struct {
	// Windows has drive letters, shares, backslashes, and Git Bash's /c/.
	Windows bool
	// CaseBlind takes names that differ only in case for the same.
	CaseBlind bool
}

// Of returns the system that has a folder: Windows if the folder is on a drive or a share, and else
// the one that runs this program.
func Of(folder string) System {
	windows := runtime.GOOS == "windows" || HasDrive(folder) || strings.HasPrefix(folder, `\\`)
	return System{Windows: windows, CaseBlind: windows || runtime.GOOS == "darwin"}
}

// HasDrive reports whether a path starts at the root of a drive, with either slash.
func HasDrive(name string) bool {
	return len(name) >= 3 && isLetter(name[0]) && name[1] == ':' && (name[2] == '/' || name[2] == '\\')
}

func isLetter(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' }

// driveFolders are where WSL, Cygwin, a share of this machine and Git Bash show the drives.
var driveFolders = [...]string{"/mnt/", "/cygdrive/", "//localhost/", "/"}

// Spell gives a path the one form that the other methods expect. Away from Windows, a drive is where
// WSL has it, since only there can a command reach one.
func (s System) Spell(name string) string {
	if !s.Windows {
		if HasDrive(name) && name[2] == '/' {
			return "/mnt/" + strings.ToLower(name[:1]) + name[2:]
		}
		return name
	}
	name = withoutDevicePrefix(strings.ReplaceAll(name, `\`, "/"))
	if HasDrive(name) {
		return strings.ToUpper(name[:1]) + name[1:]
	}
	for _, folder := range driveFolders {
		below, ok := strings.CutPrefix(name, folder)
		drive, rest, _ := strings.Cut(below, "/")
		drive = strings.TrimSuffix(drive, "$")
		if ok && len(drive) == 1 && isLetter(drive[0]) {
			return strings.ToUpper(drive) + ":/" + rest
		}
	}
	return name
}

// withoutDevicePrefix turns //?/C:/a into C:/a, and //?/UNC/host/share into //host/share.
func withoutDevicePrefix(name string) string {
	if !strings.HasPrefix(name, "//?/") && !strings.HasPrefix(name, "//./") {
		return name
	}
	switch rest := name[len("//?/"):]; {
	case HasDrive(rest):
		return rest
	case strings.HasPrefix(strings.ToUpper(rest), "UNC/"):
		return "//" + rest[len("UNC/"):]
	}
	return name
}

// Split returns a spelled path's root, which is "" for a relative one, and the rest.
func (s System) Split(name string) (root, rest string) {
	if s.Windows && HasDrive(name) {
		return name[:3], name[3:]
	}
	if share, ok := strings.CutPrefix(name, "//"); ok && s.Windows {
		if parts := strings.SplitN(share+"/", "/", 3); len(parts) == 3 && parts[0] != "" {
			return "//" + parts[0] + "/" + parts[1] + "/", strings.TrimSuffix(parts[2], "/")
		}
	}
	if rest, ok := strings.CutPrefix(name, "/"); ok {
		return "/", rest
	}
	return "", name
}

// IsAbsolute takes a path in any spelling.
func (s System) IsAbsolute(name string) bool {
	root, _ := s.Split(s.Spell(name))
	return root != ""
}

// Clean spells a path and takes out each "." and "..". It never climbs above a drive or a share.
func (s System) Clean(name string) string {
	root, rest := s.Split(s.Spell(name))
	if root == "" {
		return path.Clean(rest)
	}
	return root + path.Clean("/" + rest)[1:]
}

// Parent returns the folder above a clean path. That of a root is the root.
func (s System) Parent(name string) string {
	root, rest := s.Split(name)
	return root + rest[:max(strings.LastIndexByte(rest, '/'), 0)]
}
