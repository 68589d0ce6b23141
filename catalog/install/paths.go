package install

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/rba/rba/catalog"
)

// isPlainPath reports whether a name stays below its folder on every system, and out of git's own.
func isPlainPath(name string) bool {
	return fs.ValidPath(name) && filepath.IsLocal(name) && !strings.ContainsAny(name, "\\\x00\r\n") &&
		!slices.Contains(strings.Split(strings.ToLower(name), "/"), ".git")
}

func inFolder(folder, name string) bool { return strings.HasPrefix(name, folder+"/") }

// parentFolders returns the folders that the files lie in, up to ".", each before the one that holds it.
func parentFolders(files []string) []string {
	seen := map[string]bool{".": true}
	for _, file := range files {
		for dir := path.Dir(file); !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
		}
	}
	delete(seen, ".")
	folders := sortedKeys(seen)
	slices.Reverse(folders)
	return append(folders, ".")
}

// readFile reads a regular file that need not exist.
func readFile(name string) (data []byte, exists bool, err error) {
	data, err = catalog.ReadPath(name)
	if isMissing(err) {
		return nil, false, nil
	}
	if pathError := (*fs.PathError)(nil); errors.As(err, &pathError) {
		err = fmt.Errorf("%s: %w", name, pathError.Err)
	}
	return data, err == nil, err
}

func isMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func isEmptyDir(dir string) bool {
	children, err := os.ReadDir(dir)
	return err == nil && len(children) == 0
}
