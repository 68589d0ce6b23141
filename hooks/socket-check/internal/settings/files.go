package settings

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/sdk"
)

// maxFiles bounds the files of one source, which may include each other.
const maxFiles = 100

func (l *loader) readFiles(s source) (all Settings) {
	var queue []include
	var seen []string
	enqueue := func(paths []string, format format) {
		for _, path := range paths {
			queue = append(queue, include{path, format})
		}
	}
	for _, pattern := range s.files {
		enqueue(l.paths(pattern, s.ofProject), s.format)
	}
	for ; len(queue) > 0 && len(seen) < maxFiles; queue = queue[1:] {
		path := queue[0].path
		texts, err := l.versionsOf(path)
		if (len(texts) == 0 && err == nil) || slices.Contains(seen, path) {
			continue
		}
		seen = append(seen, path)
		if l.sources++; err != nil {
			all.Merge(unreadable(path, err))
		}
		overrides := slices.Contains(s.overrides, l.Manager) && l.isOwnProject(filepath.Dir(path))
		for _, text := range texts {
			settings := l.read(queue[0].format, text, path, overrides)
			for _, included := range settings.includes {
				enqueue(l.expand(included.path, filepath.Dir(path)), included.format)
			}
			all.Merge(settings)
		}
	}
	return all
}

// versionsOf returns a file's text as the line would leave it, and as it is: a write may be skipped.
func (l *loader) versionsOf(path string) (texts []string, err error) {
	views := []files.View{l.Files}
	if l.Files.Writes() > 0 {
		views = append(views, files.View{})
	}
	for _, view := range views {
		text, readErr := view.Read(path)
		if readErr == nil {
			texts = append(texts, text)
		} else if !errors.Is(readErr, fs.ErrNotExist) {
			err = readErr
		}
	}
	return slices.Compact(texts), err
}

// isOwnProject reports whether npm and its kin are certain to take a folder for the project, and so
// to read its settings. That is plain only where it has the one package.json in reach.
func (l *loader) isOwnProject(folder string) bool {
	var projects []string
	for dir := range files.Upwards(l.Dir) {
		if l.Files.Exists(filepath.Join(dir, "package.json")) {
			projects = append(projects, dir)
		}
	}
	return !l.Global && slices.Equal(projects, []string{folder})
}

// paths returns the files that a pattern stands for. The places of every system are tried on all,
// since those of another are simply not there. A pattern may hold wildcards, and starts with one of:
//
//	/ or ~/       the root or the home folder
//	$NAME         each folder or file in a variable, or its default; nothing if it has neither
//	--flag        each value of a flag
//	<node>        the folder that holds a program; <> for the programs that the line names
//	anything else the command's folder; if upwards is set, also each above it and the run's Members
func (l *loader) paths(pattern string, upwards bool) (paths []string) {
	start, rest, _ := strings.Cut(pattern, "/")
	var starts []string
	switch {
	case strings.HasPrefix(start, "-"):
		for _, value := range l.Flags.Values(start) {
			starts = append(starts, files.From(l.Cwd, value.Text), files.From(l.Dir, value.Text))
		}
	case strings.HasPrefix(start, "<"):
		starts = l.foldersOf(strings.Trim(start, "<>"))
	case upwards:
		for _, dir := range slices.AppendSeq(slices.Clone(l.Members), files.Upwards(l.Dir)) {
			paths = append(paths, l.expand(pattern, dir)...)
		}
		return paths
	default:
		return l.expand(pattern, l.Dir)
	}
	return l.below(starts, rest)
}

// expand is like paths, for the patterns that a file of settings may hold too.
func (l *loader) expand(pattern, dir string) []string {
	start, rest, _ := strings.Cut(filepath.ToSlash(pattern), "/")
	switch {
	case start == "~" && l.Home == "":
		return nil
	case start == "~":
		return l.Files.Glob(l.Home, rest)
	case strings.HasPrefix(start, "$"):
		return l.below(l.pathsIn(strings.Trim(start, "${}")), rest)
	case start == "" || filepath.IsAbs(pattern):
		return l.Files.Glob(start+string(filepath.Separator), rest)
	}
	return l.Files.Glob(dir, filepath.ToSlash(pattern))
}

func (l *loader) below(starts []string, pattern string) (paths []string) {
	for _, start := range starts {
		paths = append(paths, l.Files.Glob(start, pattern)...)
	}
	return paths
}

// defaultFolders stand in for variables that are not set.
var defaultFolders = []struct{ variable, pattern string }{
	{"HOME", "~"},
	{"XDG_CONFIG_HOME", "~/.config"},
	{"XDG_CONFIG_DIRS", "/etc/xdg"},
	{"APPDATA", "~/AppData/Roaming"},
	{"LOCALAPPDATA", "~/AppData/Local"},
	{"CARGO_HOME", "~/.cargo"},
	{"RYE_HOME", "~/.rye"},
	{"PYENV_ROOT", "~/.pyenv"},
	{"BUNDLE_USER_HOME", "~/.bundle"},
}

func (l *loader) pathsIn(variable string) (paths []string) {
	for _, name := range l.spellings([]string{variable}) {
		for _, value := range l.values(name) {
			for _, path := range filepath.SplitList(value) {
				if rest, ok := strings.CutPrefix(path, "~/"); ok {
					path = filepath.Join(l.Home, rest)
				}
				paths = append(paths, files.From(l.Cwd, path))
			}
		}
	}
	for _, fallback := range defaultFolders {
		if fallback.variable == variable && l.Getenv(variable) == "" {
			paths = append(paths, l.expand(fallback.pattern, l.Dir)...)
		}
	}
	return paths
}

// foldersOf returns where a program lies on the PATH, both as it is found and behind its links.
func (l *loader) foldersOf(program string) (folders []string) {
	paths := l.Programs
	if program != "" {
		paths = l.onPath(program)
	}
	for _, path := range paths {
		folders = append(folders, filepath.Dir(path), filepath.Dir(sdk.RealPath(path)))
	}
	return slices.Compact(folders)
}

func (l *loader) onPath(program string) (paths []string) {
	for _, dir := range l.pathsIn("PATH") {
		for _, ending := range []string{"", ".exe", ".cmd"} {
			if _, err := os.Stat(filepath.Join(dir, program+ending)); err == nil {
				return []string{filepath.Join(dir, program+ending)}
			}
		}
	}
	return nil
}
