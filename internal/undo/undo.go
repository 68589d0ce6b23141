// Package undo puts saved copies back.
package undo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/internal/saved"
	"github.com/rba/rba/sdk"
)

// A Project is one with saved copies.
type Project struct {
	Store saved.Store
	// Root is a real path.
	Root string
}

// Copies returns those that were saved in the project, in a folder of it, or in another worktree of
// its repository. The latest is first.
func (p Project) Copies() []saved.Copy {
	p.Store.Prune()
	repository, _ := sdk.FindRepository(p.Root)
	return slices.DeleteFunc(p.Store.List(), func(c saved.Copy) bool {
		sameRepository := c.Repository != "" && string(c.Repository) == sdk.RealPath(repository.CommonDir)
		inPlainFolder := repository.Root == "" && sdk.Within(string(c.Project), p.Root)
		return !sameRepository && !inPlainFolder && string(c.Project) != p.Root
	})
}

// A Standing is what has become of a copy's files.
type Standing string

const (
	// Changed files are gone or differ, since the call ran.
	Changed Standing = "changed"
	// Intact files are still there: the call never ran, or did not touch them.
	Intact Standing = "intact"
	// Restored is a copy that has been put back.
	Restored Standing = "restored"
	// Replaced is a copy of what an undo replaced.
	Replaced Standing = "replaced"
)

// Standing tells whether there is anything to undo. A copy is saved before the user has allowed its
// call, so that may never have run, and what has happened to its files since is not its doing.
func (p Project) Standing(ctx context.Context, c saved.Copy) (Standing, error) {
	switch {
	case c.Restored:
		return Restored, nil
	case c.ByUndo:
		return Replaced, nil
	}
	files, err := p.Store.Files(c)
	if err != nil {
		return "", err
	}
	shows := func(f saved.File) bool { return p.showsTheCall(ctx, c, f) }
	if slices.ContainsFunc(files, shows) && !wasDenied(c) {
		return Changed, nil
	}
	return Intact, nil
}

// showsTheCall reports whether a file is as the call could have left it.
func (p Project) showsTheCall(ctx context.Context, c saved.Copy, f saved.File) bool {
	if f.IndexMode != "" {
		return !p.isStaged(ctx, c, f)
	}
	if _, err := os.Lstat(string(f.Path)); err != nil {
		return true
	}
	if f.Deleted && (f.Unsure || bornBefore(string(f.Path), c.Time)) {
		return false
	}
	return p.differs(c, f)
}

func (p Project) differs(c saved.Copy, f saved.File) bool {
	place, name := p.Store.Place(c, f), string(f.Path)
	now, err := os.Lstat(name)
	if err != nil || now.Mode() != f.Mode {
		return true
	}
	if f.Mode&fs.ModeSymlink != 0 {
		was, _ := os.Readlink(place) // a copy that cannot be read fails when it is put back
		is, err := os.Readlink(name)
		return err != nil || is != was
	}
	if then, err := os.Lstat(place); err != nil || then.Size() != now.Size() {
		return true
	}
	was, errWas := os.ReadFile(place)
	is, errIs := os.ReadFile(name)
	return errWas != nil || errIs != nil || !bytes.Equal(was, is)
}

// ErrNothing is the error of a project with no call to undo.
var ErrNothing = errors.New("there is nothing to undo")

// Latest returns the copy of the latest call that has changed its files, and has not been undone.
func (p Project) Latest(ctx context.Context) (saved.Copy, error) {
	for _, c := range p.Copies() {
		if standing, err := p.Standing(ctx, c); err != nil || standing == Changed {
			return c, err
		}
	}
	return saved.Copy{}, ErrNothing
}

// Find returns the copy that is named by its ID, the start of that, or its folder, whichever project it is of.
func (p Project) Find(name string) (saved.Copy, error) {
	copies := slices.DeleteFunc(p.Store.List(), func(c saved.Copy) bool {
		return !strings.HasPrefix(c.ID, filepath.Base(name))
	})
	switch len(copies) {
	case 0:
		return saved.Copy{}, fmt.Errorf("there is no copy %q; see rba undo --list", name)
	case 1:
		return copies[0], nil
	}
	return saved.Copy{}, fmt.Errorf("the IDs of %d copies start with %q; see rba undo --list", len(copies), name)
}

// bornBefore reports whether a file is known to be older than a moment, and so not to have been
// deleted since. The clock of files lags a little.
func bornBefore(name string, moment time.Time) bool {
	born, known := birth(name)
	return known && born.Before(moment.Add(-10*time.Millisecond))
}
