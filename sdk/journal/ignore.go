package journal

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/rba/rba/sdk"
)

// ignoreHeader tells our .gitignore files from the user's.
const ignoreHeader = "# Written by rba hooks, to keep their logs out of git.\n"

// hideFromGit lists the file in a .gitignore beside it, which also serves a project that becomes
// a repository later. Where that name is the user's to write, it uses .git/info/exclude. Either way
// it names files one by one, so that nothing of the user's is hidden with them.
func (f *File) hideFromGit() error {
	folder := filepath.Dir(f.Path)
	beside := filepath.Join(folder, ".gitignore")
	if folder != f.root && sdk.Within(f.root, folder) && !isUsersOwn(beside) {
		return addPatterns(beside, ignoreHeader, folder, beside, f.Path, Older(f.Path))
	}
	repo, ok := sdk.FindRepository(folder)
	if !ok {
		return nil
	}
	exclude := filepath.Join(repo.CommonDir, "info", "exclude")
	if err := os.MkdirAll(filepath.Dir(exclude), 0o755); err != nil {
		return err
	}
	return addPatterns(exclude, "", repo.Root, f.Path, Older(f.Path))
}

func isUsersOwn(ignoreFile string) bool {
	file, err := openRegular(ignoreFile, os.O_RDONLY)
	if err != nil {
		return !os.IsNotExist(err)
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(ignoreHeader))))
	// An empty one may be ours, which another hook has only just created.
	return err != nil || len(start) > 0 && string(start) != ignoreHeader
}

// addPatterns makes an ignore file, whose patterns start at base, name each of the paths.
func addPatterns(ignoreFile, header, base string, paths ...string) error {
	return withLock(ignoreFile, os.O_RDWR|os.O_CREATE, func(file *os.File) error {
		present, offset, err := readTail(file, DefaultMaxSize)
		if err != nil {
			return err
		}
		var missing []byte
		for _, path := range paths {
			if line := pattern(base, path) + "\n"; !bytes.Contains(present, []byte("\n"+line)) && !bytes.HasPrefix(present, []byte(line)) {
				missing = append(missing, line...)
			}
		}
		if len(missing) == 0 {
			return nil
		}
		if len(present) > 0 {
			header = missingNewline(present)
		}
		_, err = file.WriteAt(append([]byte(header), missing...), offset+int64(len(present)))
		return err
	})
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
