package effect

import (
	"context"
	"slices"

	"github.com/rba/rba/sdk/internal/porcelain"
)

// A Loss is work that an effect would destroy, and that git could not bring back.
type Loss struct {
	Effect *Effect
	What   Work
	Risk   Risk
	// Path is where the file is today, and Size its length. For other work, Path is the effect's.
	Path string
	Size int64
	// Staged is true for a file that is staged just as it is, where the effect unstages it too.
	Staged bool
	// Version is set for a [StagedVersion].
	Version Version
}

// Work is a kind of thing that can be lost.
type Work int

const (
	// File is changed, untracked, or ignored and not generated. In a nested clone with commits that
	// are on no remote, every file counts, and so do those of its .git.
	File Work = iota
	// StagedVersion is the text that was staged for a file which has been changed since.
	StagedVersion
	// Stash is one that is dropped, or popped and then discarded.
	Stash
	// Commits are those that only the deleted branch of a worktree has.
	Commits
	// Unseen stands for whatever is unsaved in a working tree that cannot be looked at.
	Unseen
)

// A Risk is how sure it is that something worth keeping is lost.
type Risk int

const (
	// Output is for what is likely to be generated, such as a dist that git does not ignore.
	Output Risk = iota
	// Slight is for what is unlikely to be taken, as by an archive whose names are not known.
	Slight
	// Possible is for a file that the command may not pick, or that the line may have saved.
	Possible
	Certain
)

// A Version is a file in a repository's index.
type Version struct{ Repository, Mode, Object string }

// Read returns the version's bytes.
func (v Version) Read(ctx context.Context) ([]byte, error) {
	text, err := porcelain.Run(ctx, v.Repository, "cat-file", "blob", v.Object)
	return []byte(text), err
}

// MaxLosses is how many losses are listed, apart from slight ones, before [Call.Losses] stops looking.
const MaxLosses = 20_000

// Losses tells what some of the call's effects would cost. It leaves out what is committed and
// unchanged, generated, scratch, or kept earlier on the line. git is started only for effects that
// [Effect.Destroys]. An error comes with the losses that were found.
func (c *Call) Losses(ctx context.Context, effects []*Effect) ([]Loss, error) {
	s := &survey{Call: c, ctx: ctx, surveyed: map[string]bool{}}
	byRepository := map[string][]claim{}
	repositories := map[string]string{}
	var roots []string
	for _, e := range effects {
		s.surveyHistory(e)
		for _, h := range e.originals {
			claim, ok := s.claim(e, h)
			if !ok {
				continue
			}
			for _, claim := range s.narrowed(claim) {
				root := s.repositoryAround(claim, repositories)
				if byRepository[root] == nil {
					roots = append(roots, root)
				}
				byRepository[root] = append(byRepository[root], claim)
			}
		}
	}
	for _, root := range roots {
		s.repository(root, byRepository[root])
	}
	lossy := map[*Effect]bool{}
	for _, loss := range s.losses {
		lossy[loss.Effect] = true
	}
	return slices.DeleteFunc(s.losses, func(l Loss) bool {
		return l.Effect.companion != nil && !lossy[l.Effect.companion]
	}), s.err
}
