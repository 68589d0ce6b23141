// Package atomicfile replaces files so that a reader sees the old content or the new, never a part.
package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rba/rba/sdk"
)

// Write puts a file with this content and mode at path, making its folders. A symbolic link at
// path is replaced, not followed.
func Write(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".rba-*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	if err = errors.Join(err, temp.Chmod(mode), temp.Close()); err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the first error is the one to report
	}
	return err
}

// Edit replaces the content of a file that belongs to the user. The file keeps its mode, and a
// symbolic link stays a link.
func Edit(path string, data []byte) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	path = sdk.RealPath(path)
	mode := fs.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	}
	return Write(path, data, mode)
}

// IsTemporary reports whether a file's name is one that [Write] uses on the way, and leaves behind
// when its process is killed.
func IsTemporary(name string) bool {
	matched, _ := filepath.Match(".*.rba-[0-9]*", name) // the pattern is valid
	return matched
}
