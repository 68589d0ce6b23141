package logfile

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// ignoreHeader tells our .gitignore files from the user's.
const ignoreHeader = "# Written by rba hooks, to keep their logs out of git.\n"

// hideFromGit lists the file in a .gitignore beside it, which also serves a project that becomes
// a repository later. Where that name is the user's to write, it uses .git/info/exclude. Either way
// it names files one by one, so that nothing of the user's is hidden with them.
func (f *File) hideFromGit() error {
	folder := filepath.Dir(f.Path)
	beside := filepath.Join(folder, ".gitignore")
	if isBelow(f.Project, folder) {
		if present, ours := claimIgnoreFile(beside); ours {
			return addPatterns(beside, present, folder, beside, f.Path, older(f.Path))
		}
	}
	repo := f.Repository
	if repo.Root == "" {
		return nil
	}
	exclude := filepath.Join(repo.CommonDir, "info", "exclude")
	if err := os.MkdirAll(filepath.Dir(exclude), 0o755); err != nil {
		return err
	}
	return addPatterns(exclude, nil, repo.Root, f.Path, older(f.Path))
}

func isBelow(project, folder string) bool {
	relative, err := filepath.Rel(project, folder)
	return err == nil && relative != "." && filepath.IsLocal(relative)
}

// claimIgnoreFile returns the text of a .gitignore that is ours, and creates it if there is none.
// An empty one is the user's, who may keep a folder in git with it.
func claimIgnoreFile(path string) (text []byte, ours bool) {
	file, err := openRegular(path, os.O_RDONLY)
	if os.IsNotExist(err) {
		if createWhole(path, ignoreHeader) == nil {
			return nil, true
		}
		file, err = openRegular(path, os.O_RDONLY) // another hook may have been quicker
	}
	if err != nil {
		return nil, false
	}
	defer file.Close()
	text, _, err = readTail(file, DefaultMaxSize)
	return text, err == nil && bytes.HasPrefix(text, []byte(ignoreHeader))
}

// createWhole makes a new file that nobody can see empty. It fails if the name is taken.
func createWhole(path, text string) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".rba-")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_, err = draft.WriteString(text)
	if err := errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Link(draft.Name(), path)
}

// addPatterns makes an ignore file, whose patterns start at base, name each of the paths.
// It has nothing to do if what was seen of the file names them all.
func addPatterns(ignoreFile string, seen []byte, base string, paths ...string) error {
	if missingPatterns(seen, base, paths) == "" {
		return nil
	}
	return withLock(ignoreFile, os.O_RDWR|os.O_CREATE, func(file *os.File) error {
		present, offset, err := readTail(file, DefaultMaxSize)
		if missing := missingPatterns(present, base, paths); err == nil && missing != "" {
			_, err = file.WriteAt([]byte(missingNewline(present)+missing), offset+int64(len(present)))
		}
		return err
	})
}

func missingPatterns(present []byte, base string, paths []string) (missing string) {
	for _, path := range paths {
		if line := pattern(base, path) + "\n"; !strings.Contains("\n"+string(present), "\n"+line) {
			missing += line
		}
	}
	return missing
}

// pattern returns the gitignore line that matches just one path below base.
func pattern(base, path string) string {
	relative, _ := filepath.Rel(base, path) // both are absolute
	var line strings.Builder
	for _, r := range "/" + filepath.ToSlash(relative) {
		switch r {
		case '\\', '*', '?', '[', ' ':
			line.WriteByte('\\')
		case '\n', '\r':
			r = '?'
		}
		line.WriteRune(r)
	}
	return line.String()
}
