package conflict

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/internal/newline"
)

// A Worktree is any folder of one. Outside a repository, or without git, it knows nothing of any file.
type Worktree struct{ Dir string }

// HasUnmerged reports whether git is waiting for any conflict to be resolved.
func (w Worktree) HasUnmerged(ctx context.Context) bool {
	unmerged, _ := git.Run(ctx, w.Dir, nil, "ls-files", "--unmerged", "--", ":/") // it fails outside a repository
	return unmerged != ""
}

// Stages are the versions of a file that git could not merge. One is nil where there was no such file.
type Stages struct{ Base, Ours, Theirs []byte }

// Stages returns those of a file that is unmerged, or that was until someone ran git add.
func (w Worktree) Stages(ctx context.Context, file string) (stages Stages, ok bool) {
	var listed string
	for _, state := range []string{"--unmerged", "--resolve-undo"} {
		if listed == "" {
			listed, _ = git.Run(ctx, w.Dir, nil, "--literal-pathspecs", "ls-files", state, "--", w.name(file))
		}
	}
	byNumber := map[string]*[]byte{"1": &stages.Base, "2": &stages.Ours, "3": &stages.Theirs}
	for line := range strings.Lines(listed) {
		fields := strings.Fields(line) // mode, object, stage, name
		if len(fields) < 4 || byNumber[fields[2]] == nil {
			return Stages{}, false
		}
		blobs := git.Blobs(ctx, w.Dir, fields[1])
		if len(blobs) == 0 {
			return Stages{}, false
		}
		*byNumber[fields[2]] = blobs[0]
	}
	return stages, listed != ""
}

// commits are those that the content of a merged file may come from. The parents of HEAD serve where a conflict has
// been committed, and the index's stages where git names no commit, as for a squash or a stash.
var (
	commits     = []string{"HEAD", "MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD^", "HEAD^1", "HEAD^2"}
	indexStages = []string{":1", ":2", ":3"}
)

// Versions returns what the sides that are being merged have in a file's place.
func (w Worktree) Versions(ctx context.Context, file string) [][]byte {
	return w.versionsIn(ctx, file, slices.Concat(indexStages, commits)...)
}

func (w Worktree) versionsIn(ctx context.Context, file string, places ...string) [][]byte {
	var objects []string
	for _, place := range places {
		objects = append(objects, place+":"+w.name(file))
	}
	return git.Blobs(ctx, w.Dir, objects...)
}

// IsUntouched reports whether a file's content is what the merge wrote. Before 2.34, git keeps no note of that.
func (w Worktree) IsUntouched(ctx context.Context, file string, content []byte) bool {
	return w.isIn(ctx, file, content, "AUTO_MERGE")
}

// IsMergedFromBoth reports whether the merge wrote a file's content, and did not just take it from one of the commits.
func (w Worktree) IsMergedFromBoth(ctx context.Context, file string, content []byte) bool {
	return w.IsUntouched(ctx, file, content) && !w.isIn(ctx, file, content, commits...)
}

func (w Worktree) isIn(ctx context.Context, file string, content []byte, places ...string) bool {
	isSame := func(version []byte) bool { return bytes.Equal(newline.ToLF(version), newline.ToLF(content)) }
	return slices.ContainsFunc(w.versionsIn(ctx, file, places...), isSame)
}

// name spells an absolute path so that git takes it from the folder, and not from the top.
func (w Worktree) name(file string) string {
	relative, _ := filepath.Rel(w.Dir, file) // both are absolute
	return "./" + filepath.ToSlash(relative)
}

// Merge has git merge three texts. What both sides have changed stands between markers in the result.
func Merge(ctx context.Context, s Stages) ([]byte, error) {
	dir, err := os.MkdirTemp("", "rba-merge-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(dir) }() // the system clears its temporary files in the end
	for name, text := range map[string][]byte{"base": s.Base, "ours": s.Ours, "theirs": s.Theirs} {
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o600); err != nil {
			return nil, err
		}
	}
	merged, err := git.Output(ctx, dir, nil, "merge-file", "--stdout", "--quiet", "ours", "base", "theirs")
	if _, counted := errors.AsType[*exec.ExitError](err); counted && HasMarkers(merged) {
		return merged, nil // it exits with the number of conflicts
	}
	return merged, err
}
