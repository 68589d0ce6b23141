package checkbeforestop

import (
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/edited"
	"github.com/rba/rba/sdk/git"
	"github.com/rba/rba/sdk/journal"
)

const (
	// maxHashed is the size past which a file is known by its size and time, and not read.
	maxHashed = 4 << 20
	// maxWalked is how many files a project without git may have.
	maxWalked = 200_000
)

// notWalked are the folders that a project without git would be expected to ignore.
var notWalked = []string{places.Dir, ".git", ".venv", "__pycache__", "node_modules"}

// fingerprint changes when a file that the globs match does, whichever tool changed it. In a
// repository it goes by content, so that neither a commit nor an edit that was taken back counts.
func fingerprint(e *sdk.Event, globs []string) (string, error) {
	root := e.Root()
	if _, ok := sdk.FindRepository(root); !ok {
		files, err := walk(root)
		return digest(files, globs), err
	}
	files, err := git.StagedFiles(e.Context(), root)
	if err != nil {
		return "", err
	}
	unstaged, err := git.UnstagedNames(e.Context(), root)
	for _, name := range unstaged {
		if delete(files, name); matches(name, globs) {
			if hash, exists := contentHash(filepath.Join(root, name)); exists {
				files[name] = hash
			}
		}
	}
	return digest(files, globs), err
}

// committedFingerprint is the fingerprint that the files have in the last commit.
func committedFingerprint(e *sdk.Event, globs []string) (string, error) {
	files, err := git.CommittedFiles(e.Context(), e.Root())
	return digest(files, globs), err
}

func digest(files map[string]string, globs []string) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if matches(name, globs) {
			parts = append(parts, name, files[name])
		}
	}
	return journal.ID(parts...)
}

func matches(name string, globs []string) bool {
	matched, _ := edited.Match(name, globs...) // check.Distinct has checked the globs
	return matched
}

// contentHash returns the name that git would give a file's content.
func contentHash(path string) (hash string, exists bool) {
	info, err := os.Lstat(path)
	if err != nil {
		return "", false
	}
	if !info.Mode().IsRegular() || info.Size() > maxHashed {
		return sizeAndTime(info), true
	}
	file, err := os.Open(path)
	if err != nil {
		return sizeAndTime(info), true
	}
	defer file.Close()
	sum := sha1.New()
	fmt.Fprintf(sum, "blob %d\x00", info.Size())
	_, _ = io.Copy(sum, file) // a part of the content still differs from what git has
	return hex.EncodeToString(sum.Sum(nil)), true
}

func sizeAndTime(info fs.FileInfo) string { return fmt.Sprint(info.Size(), info.ModTime().UnixNano()) }

func walk(root string) (map[string]string, error) {
	files := map[string]string{}
	return files, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return fs.SkipDir // what cannot be read is the same each time
		case entry.IsDir() && slices.Contains(notWalked, entry.Name()):
			return fs.SkipDir
		case len(files) == maxWalked:
			return fmt.Errorf("a project without git may have at most %d files", maxWalked)
		}
		if info, err := entry.Info(); err == nil && !entry.IsDir() {
			files[name] = sizeAndTime(info)
		}
		return nil
	})
}
