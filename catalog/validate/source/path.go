package source

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/internal/places"
)

// IsPersonal reports whether a path lies in some particular person's home folder.
func IsPersonal(file string) bool {
	file = strings.ReplaceAll(file, `\`, "/")
	if hasDrive(file) {
		file = file[2:]
	}
	for _, homes := range []string{"/Users/", "/home/"} {
		if rest, ok := strings.CutPrefix(file, homes); ok {
			user, _, _ := strings.Cut(rest, "/")
			return user != "" && user != "Shared" && user != "linuxbrew" && !strings.ContainsAny(user, hole+"…*$")
		}
	}
	return strings.HasPrefix(file, "/root/")
}

// ownCopy returns the repository's copy of a script whose path starts in a home folder, or in one that
// is not known. That is the longest end of the path that the repository has, or "".
func (m *machine) ownCopy(marked string) string {
	rest := strings.ReplaceAll(marked, `\`, "/")
	if !IsPersonal(rest) && !strings.HasPrefix(rest, homeDir+"/") && !strings.HasPrefix(rest, hole+"/") {
		return ""
	}
	for strings.Count(rest, "/") > 1 { // a file's name alone is too weak a likeness
		_, rest, _ = strings.Cut(rest, "/")
		if candidate := m.root() + "/" + rest; m.hasFile(candidate) {
			return candidate
		}
	}
	return ""
}

// isProjectFile holds for a file that the hook would judge, as opposed to one of its own.
func isProjectFile(file *value) bool {
	marked := file.firstKnown().asText()
	if strings.Contains(marked, places.Dir+"/") || strings.HasPrefix(marked, hole) || marked == "" {
		return false
	}
	return strings.HasPrefix(marked, projectDir+"/") || !isRooted(marked)
}

// cleanPath tidies a path, and keeps a .. that climbs out of the folder it starts with.
func cleanPath(marked string) string {
	if root, rest, found := strings.Cut(marked, "/"); found && strings.HasPrefix(root, folderMark) {
		return strings.TrimSuffix(root+"/"+path.Clean("./"+rest), "/.")
	}
	if strings.Contains(marked, hole+"/..") {
		return hole // what is unknown may hold any number of folders
	}
	return path.Clean(marked)
}

func parentOf(marked string) string {
	if strings.HasSuffix(marked, hole) {
		return marked
	}
	return cleanPath(marked + "/..")
}

func isRooted(marked string) bool {
	return strings.HasPrefix(marked, "/") || strings.HasPrefix(marked, folderMark) || hasDrive(marked)
}

func hasDrive(file string) bool { return len(file) > 2 && file[1] == ':' }

func isWindowsPath(text string) bool { return hasDrive(text) && (text[2] == '/' || text[2] == '\\') }

func expandHome(marked string) string {
	if marked == "~" || strings.HasPrefix(marked, "~/") {
		return homeDir + marked[1:]
	}
	return marked
}

// FolderVariables are those in which the client gives a hook its folders.
var FolderVariables = []string{"CLAUDE_PLUGIN_ROOT", "CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_DATA"}

func isFolderVariable(name string) bool { return slices.Contains(FolderVariables, name) }

// joinPath starts again at a part that is a folder's variable, as Python and Node do at an absolute one.
func joinPath(parts ...*value) *value {
	for i, part := range slices.Backward(parts) {
		if strings.HasPrefix(part.text, folderMark) {
			parts = parts[i:]
			break
		}
	}
	return joinWith("/", parts).mapText(cleanPath)
}
