package saved

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rba/rba/sdk"
)

// UsualFolderMode is that of a folder whose mode a copy does not record.
const UsualFolderMode fs.FileMode = 0o755

// Save copies files as they are now, and returns the copy with its ID. It is listed whole or not at all.
// Call [Store.Prune] afterwards.
//
// A call has one copy of the same files. If another saver has made it, isNew is false.
func (s Store) Save(ctx context.Context, c Copy, files []File) (_ Copy, isNew bool, err error) {
	c.Format, c.Time = Format, time.Now()
	if repository, ok := sdk.FindRepository(string(c.Project)); ok {
		c.Repository = Path(sdk.RealPath(repository.CommonDir))
	}
	if files, err = c.describe(files); err != nil {
		return Copy{}, false, err
	}
	var earlier Copy
	if readJSON(filepath.Join(s.Folder(c), headerName), &earlier) == nil {
		isNew, c.Saver = earlier.Restored || earlier.Saver == c.Saver, earlier.Saver
		return c, isNew, s.Update(c)
	}
	part, err := s.makePart()
	if err != nil {
		return Copy{}, false, err
	}
	defer os.RemoveAll(part)
	if err := c.write(ctx, part, files); err != nil {
		return Copy{}, false, err
	}
	if err := os.Rename(part, s.Folder(c)); err != nil {
		if readJSON(filepath.Join(s.Folder(c), headerName), &earlier) == nil { // another process was quicker
			return earlier, false, nil
		}
		s.remove(c.ID) // it was killed while it was being pruned
		if err := os.Rename(part, s.Folder(c)); err != nil {
			return Copy{}, false, err
		}
	}
	return c, true, nil
}

// describe fills in what the disk says of the files, and gives the copy an ID that follows from that.
func (c *Copy) describe(files []File) ([]File, error) {
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%q %q %q", c.Project, c.Call, c.Command)
	folderModes := map[string][]fs.FileMode{}
	var present []File
	for _, f := range files {
		var changed time.Time
		size := int64(len(f.Text))
		if f.IndexMode == "" {
			info, err := os.Lstat(string(f.Path))
			if errors.Is(err, fs.ErrNotExist) {
				continue
			} else if err != nil {
				return nil, err
			}
			f.Mode, changed, size = info.Mode(), info.ModTime(), info.Size()
			f.FolderModes = c.modesOf(filepath.Dir(string(f.Path)), folderModes)
		}
		fmt.Fprintln(hash, f.Path, f.Mode, changed.UnixNano(), size, f.Staged)
		hash.Write(f.Text)
		c.Bytes, present = c.Bytes+size, append(present, f)
	}
	c.ID, c.Files = fmt.Sprintf("%016x", hash.Sum64())[8:], len(present)
	return present, nil
}

// modesOf returns the modes of a folder of the project and of those above it.
func (c *Copy) modesOf(folder string, known map[string][]fs.FileMode) []fs.FileMode {
	modes, ok := known[folder]
	if ok || len(folder) <= len(c.Project) {
		return modes
	}
	modes = c.modesOf(filepath.Dir(folder), known)
	if info, err := os.Lstat(folder); err == nil && (info.Mode().Perm() != UsualFolderMode || modes != nil) {
		modes = slices.Concat([]fs.FileMode{info.Mode().Perm()}, modes)
	}
	known[folder] = modes
	return modes
}

// makePart makes the store private, and keeps it out of a repository of the user's home folder.
func (s Store) makePart() (string, error) {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return "", err
	}
	ignore := filepath.Join(s.Dir, ".gitignore")
	if info, err := os.Stat(ignore); err != nil || info.Size() == 0 {
		if err := errors.Join(os.Chmod(s.Dir, 0o700), os.WriteFile(ignore, []byte("*\n"), 0o600)); err != nil {
			return "", err
		}
	}
	return os.MkdirTemp(s.Dir, partPrefix)
}

func (c Copy) write(ctx context.Context, dir string, files []File) error {
	made := map[string]bool{}
	for _, f := range files {
		to := filepath.Join(dir, c.place(f))
		if folder := filepath.Dir(to); !made[folder] {
			if err := os.MkdirAll(folder, 0o700); err != nil {
				return err
			}
			made[folder] = true
		}
		if err := errors.Join(ctx.Err(), f.copyTo(to)); err != nil {
			return err
		}
	}
	return errors.Join(writeJSON(filepath.Join(dir, listName), files), writeJSON(filepath.Join(dir, headerName), c))
}

func (f File) copyTo(to string) error {
	if f.IndexMode != "" {
		return os.WriteFile(to, f.Text, 0o600)
	}
	return CopyFile(string(f.Path), to, f.Mode&^0o077|0o600)
}

// CopyFile makes a new file, or a new link where the mode says so. The umask applies.
func CopyFile(from, to string, mode fs.FileMode) error {
	if mode&fs.ModeSymlink != 0 {
		target, err := os.Readlink(from)
		if err != nil {
			return err
		}
		return os.Symlink(target, to)
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	copied, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm())
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Close())
}
