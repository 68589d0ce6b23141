package cwdguard

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
)

// An area is where Claude may write.
type area struct {
	event *sdk.Event
	root  string
	allow []string
}

// contains takes a real path. The checks that read files come last, since few writes get that far.
func (a area) contains(path string) bool {
	return sdk.Within(a.root, path) || a.inTemp(path) || a.inClaudesFolders(path) || a.inAny(a.allow, path) ||
		a.inWorktree(path) || a.inAny(a.additionalDirectories(), path)
}

// isStream reports whether a path is a device that holds no file, such as /dev/null.
func isStream(path string) bool {
	device, ok := strings.CutPrefix(filepath.ToSlash(filepath.Clean(path)), "/dev/")
	folder, _, _ := strings.Cut(device, "/")
	return ok && slices.Contains([]string{"null", "zero", "stdin", "stdout", "stderr", "tty", "fd", "pts", "tcp", "udp"}, folder) ||
		strings.HasPrefix(filepath.Clean(path), "/proc/self/fd/")
}

func (a area) temps() []string {
	var temps []string
	for _, temp := range []string{"/tmp", "/var/tmp", "/dev/shm", a.event.Getenv("TMPDIR"), a.event.Getenv("TEMP"), a.event.Getenv("CLAUDE_CODE_TMPDIR")} {
		if temp != "" {
			temps = append(temps, sdk.RealPath(filepath.Clean(temp)))
		}
	}
	return temps
}

// inTemp does not count a temp directory that holds the project, whose neighbours are there too.
// Claude Code's scratch folder and what mktemp makes are open even then.
func (a area) inTemp(path string) bool {
	home := sdk.RealPath(a.event.Home())
	return slices.ContainsFunc(a.temps(), func(temp string) bool {
		if !sdk.Within(temp, path) || sdk.Within(temp, home) && sdk.Within(home, path) {
			return false
		}
		if !sdk.Within(temp, a.root) {
			return true
		}
		rest, _ := filepath.Rel(temp, path) // path is within temp
		top, _, _ := strings.Cut(rest, string(filepath.Separator))
		return isScratchName(top) && !sdk.Within(filepath.Join(temp, top), a.root)
	})
}

func isScratchName(name string) bool {
	user, ok := strings.CutPrefix(name, "claude")
	return ok && strings.Trim(user, "-0123456789") == "" || strings.HasSuffix(name, "XXXXXX")
}

// inClaudesFolders covers plans and memories, but not the settings beside them.
func (a area) inClaudesFolders(path string) bool {
	config := a.event.ConfigDir()
	if config == "" {
		return false
	}
	folders := []string{filepath.Join(config, "plans"), filepath.Join(config, "agent-memory")}
	projects := sdk.RealPath(filepath.Join(config, "projects"))
	if rest, err := filepath.Rel(projects, path); err == nil && filepath.IsLocal(rest) {
		project, _, _ := strings.Cut(rest, string(filepath.Separator))
		folders = append(folders, filepath.Join(projects, project, "memory"))
	}
	return a.inAny(folders, path)
}

// inWorktree reports whether the path is in the project as another worktree of its repository has it.
func (a area) inWorktree(path string) bool {
	own, ok := sdk.FindRepository(a.root)
	if !ok {
		return false
	}
	other, ok := sdk.FindRepository(path)
	folder, _ := filepath.Rel(own.Root, a.root) // own.Root is an ancestor of the project
	return ok && other.SharesHistory(own) && sdk.Within(filepath.Join(other.Root, folder), path)
}

// inAny takes folders as users write them: absolute, from ~, or from the project.
func (a area) inAny(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		if folder == "~" || strings.HasPrefix(folder, "~/") {
			folder = a.event.Home() + folder[1:]
		} else if !filepath.IsAbs(folder) {
			folder = filepath.Join(a.root, folder)
		}
		return sdk.Within(sdk.RealPath(filepath.Clean(folder)), path)
	})
}

// additionalDirectories returns the folders that Claude Code's settings add to the project.
func (a area) additionalDirectories() []string {
	files := []string{filepath.Join(a.event.ConfigDir(), "settings.json"), filepath.Join(a.root, ".claude", "settings.local.json")}
	// What a repository commits cannot loosen a guard that the user installed for themselves.
	if !a.event.InstalledForUser() {
		files = append(files, filepath.Join(a.root, ".claude", "settings.json"))
	}
	var folders []string
	for _, file := range files {
		var settings struct {
			Permissions struct {
				AdditionalDirectories []string `json:"additionalDirectories"`
			} `json:"permissions"`
		}
		// Claude Code takes no folders from a file that is missing or broken either.
		if data, err := os.ReadFile(file); err == nil && json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &settings) == nil {
			folders = append(folders, settings.Permissions.AdditionalDirectories...)
		}
	}
	return folders
}
