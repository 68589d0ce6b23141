package undo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rba/rba/internal/saved"
)

// A Plan is what putting a copy back would do.
type Plan struct {
	Copy saved.Copy
	// Restore are the files to put back, and Stage those to put in git's index.
	Restore, Stage []saved.File
	// Leave are files that differ, but that the call is not known to have touched.
	Leave []saved.File
	// Replace are the files that are in the way.
	Replace []string
	// FromGit are the tracked files that the call deleted too.
	FromGit []string
}

// Plan reads only.
func (p Project) Plan(ctx context.Context, c saved.Copy) (Plan, error) {
	files, err := p.Store.Files(c)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{Copy: c, FromGit: missingFromGit(ctx, c, files)}
	for _, f := range files {
		if !filepath.IsAbs(string(f.Path)) {
			return Plan{}, fmt.Errorf("copy %s is damaged; take its files from %s", c.ID, p.Store.Folder(c))
		}
		_, err := os.Lstat(string(f.Path))
		switch isThere := err == nil; {
		case f.IndexMode != "":
			if !p.isStaged(ctx, c, f) {
				plan.Stage = append(plan.Stage, f)
			}
		case !p.differs(c, f):
		case isThere && f.Deleted && f.Unsure:
			plan.Leave = append(plan.Leave, f)
		default:
			plan.Restore, plan.Replace = append(plan.Restore, f), append(plan.Replace, inTheWay(string(f.Path))...)
			if f.Staged {
				plan.Stage = append(plan.Stage, f)
			}
		}
	}
	slices.Sort(plan.Replace)
	plan.Replace = slices.Compact(plan.Replace)
	return plan, nil
}

// inTheWay returns the files at or below a path, or else the file or link that stands where a
// folder above it must be. The path was a real one, so no link belongs there.
func inTheWay(name string) []string {
	if above := obstacleAbove(name); above != "" {
		return []string{above}
	}
	var files []string
	// What is not there is not in the way.
	_ = filepath.WalkDir(name, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && (entry.Type().IsRegular() || entry.Type()&fs.ModeSymlink != 0) {
			files = append(files, file)
		}
		return nil
	})
	return files
}

func obstacleAbove(name string) string {
	folder := filepath.Dir(name)
	if folder == name {
		return ""
	}
	if above := obstacleAbove(folder); above != "" {
		return above
	}
	if info, err := os.Lstat(folder); err == nil && !info.IsDir() {
		return folder
	}
	return ""
}

// A Result is what a plan did.
type Result struct {
	// Replaced is the copy of what was in the way. It has no ID where nothing was.
	Replaced saved.Copy
	// Unstaged are the files whose staged text was left out of the index, since that has other changes now.
	Unstaged []saved.File
}

// Apply first saves what it replaces, and changes nothing if it cannot.
func (p Project) Apply(ctx context.Context, plan Plan) (Result, error) {
	var result Result
	var err error
	c := plan.Copy
	if len(plan.Replace) > 0 {
		var files []saved.File
		for _, name := range plan.Replace {
			files = append(files, saved.File{Path: saved.Path(name)})
		}
		replaced := saved.Copy{Project: c.Project, Command: "rba undo " + c.ID, ByUndo: true}
		if result.Replaced, _, err = p.Store.Save(ctx, replaced, files); err != nil {
			return result, fmt.Errorf("nothing was restored, since the files that it would replace could not be saved: %w", err)
		}
	}
	var failures []error
	for _, f := range plan.Restore {
		failures = append(failures, restore(p.Store.Place(c, f), f))
	}
	if err := errors.Join(failures...); err != nil {
		return result, fmt.Errorf("some files were not restored, and are still in %s: %w", p.Store.Folder(c), err)
	}
	if result.Unstaged, err = p.stage(ctx, c, plan.Stage); err != nil {
		return result, fmt.Errorf("the files are back, but could not be staged again: %w", err)
	}
	if err := checkOut(ctx, c, plan.FromGit); err != nil {
		return result, fmt.Errorf("the saved files are back, but not those that git has: %w", err)
	}
	c.Restored = true
	defer p.Store.Prune()
	return result, p.Store.Update(c)
}

// restore puts a file in place by a rename, so that it is never there in part.
func restore(from string, f saved.File) error {
	name := string(f.Path)
	if above := obstacleAbove(name); above != "" {
		if err := os.Remove(above); err != nil {
			return err
		}
	}
	if err := makeFolder(filepath.Dir(name), f.FolderModes); err != nil {
		return err
	}
	temp := filepath.Join(filepath.Dir(name), fmt.Sprintf(".undo.rba-%d", os.Getpid()))
	defer os.Remove(temp)
	if err := saved.CopyFile(from, temp, f.Mode&^0o077); err != nil {
		return err
	}
	if f.Mode.IsRegular() { // it keeps the present time, or a build would not notice it
		if err := os.Chmod(temp, f.Mode); err != nil {
			return err
		}
	}
	if info, err := os.Lstat(name); err == nil && info.IsDir() {
		if err := os.RemoveAll(name); err != nil {
			return err
		}
	}
	return os.Rename(temp, name)
}

func makeFolder(folder string, modes []fs.FileMode) error {
	if _, err := os.Lstat(folder); err == nil || folder == filepath.Dir(folder) {
		return nil
	}
	mode := saved.UsualFolderMode
	if len(modes) > 0 {
		mode, modes = modes[0]|0o700, modes[1:]
	}
	if err := makeFolder(filepath.Dir(folder), modes); err != nil {
		return err
	}
	return errors.Join(os.Mkdir(folder, mode), os.Chmod(folder, mode))
}
