package effect

import (
	"bytes"
	"context"
	"github.com/rba/rba/sdk/internal/porcelain"
	"os"
	"slices"
	"strings"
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
		s.beyondFiles(e)
		for _, h := range e.holdings {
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

// A claim is an effect's hold on a file or folder of today.
type claim struct {
	*Effect
	holding
	// states are those in which it takes a file of the repository at hand.
	states state
	// isVague is true where it takes files only as a precaution, or by a pick that could not be loaded.
	isVague bool
	// inTheWay is true where it takes untracked files only because a commit has them too.
	inTheWay bool
}

func (s *survey) claim(e *Effect, h holding) (claim, bool) {
	cl := claim{Effect: e, holding: h, states: anyState}
	if e.git != nil && h.origin == h.at {
		cl.states = e.git.states
	}
	if zone := s.Zone(h.origin); zone == Scratch || zone == Cache {
		// A search of the temp directory also reaches a project that lies in it.
		below, holdsProject := s.below(h.origin, s.Root())
		if cl.holding = (holding{s.Root(), join(h.at, below)}); !holdsProject {
			return cl, false
		}
	}
	if s.makerBelow(s.Root(), cl.origin) == tool {
		return cl, false
	}
	cl.isVague = !e.load(s.ctx) || e.spare
	return cl, true
}

// maxNarrowing is how many files are looked through to narrow a claim.
const maxNarrowing = 100_000

// narrowed returns a claim on each of the few files that a search finds, or else the claim as it is.
// Reading a tree's names is several times quicker than having git look at all its files.
func (s *survey) narrowed(cl claim) []claim {
	if cl.pick == nil || cl.pick.enters == nil || cl.origin != cl.Path || cl.at != cl.Path || cl.states != anyState {
		return []claim{cl}
	}
	var found []claim
	walked := 0
	isTooMuch := func() bool { return len(found) > maxPathspecs || walked > maxNarrowing }
	err := walk(s.ctx, cl.origin, func(name string, isFolder bool) direction {
		below, _ := s.below(cl.origin, name)
		base := below[strings.LastIndexByte(below, '/')+1:]
		isHistory := base == ".git" && cl.Covers(join(name, "HEAD"))
		switch walked++; {
		case isTooMuch():
			return stop
		case isFolder && maker(base) == tool:
			return skip
		case isHistory, (!isFolder || cl.Recursive) && cl.pick.match(below, isFolder) != no:
			one := cl
			one.holding = holding{name, name}
			found = append(found, one)
			return skip
		case base == ".git":
			return skip
		}
		return cl.pick.direction(below, isFolder)
	})
	if err != nil || isTooMuch() {
		return []claim{cl}
	}
	return found
}

// repositoryAround returns the top of the working tree that a claim lies in, or "".
func (s *survey) repositoryAround(cl claim, known map[string]string) string {
	if isClone(cl.origin) && !isLink(cl.origin) {
		return cl.origin
	}
	folder := s.parent(cl.origin)
	if _, ok := known[folder]; !ok {
		known[folder] = ""
		for above := range s.ancestors(folder) {
			if isClone(above) {
				known[folder] = above
				break
			}
		}
	}
	return known[folder]
}

func isLink(name string) bool {
	info, err := os.Lstat(name)
	return err == nil && formOf(info.Mode()) == link
}

// takes tells whether the effect takes a file of today that is at or below the claim's origin.
func (cl claim) takes(file string) answer {
	if cl.at == "" {
		return maybe
	}
	below, _ := cl.call.below(cl.origin, file)
	return cl.Effect.takes(join(cl.at, below))
}

// copyKept tells whether the line has put a copy of a file where it will last, before an effect.
func (c *Call) copyKept(file string, before *Effect) answer {
	kept := no
	for _, made := range c.copies {
		below, ok := c.below(made.origin, file)
		if !ok || made.effect.index >= before.index || made.effect.Command == before.Command {
			continue
		}
		at := join(made.at, below)
		if slices.ContainsFunc(c.Effects[made.effect.index+1:], func(later *Effect) bool {
			return later.Kind.Changes() && later.Covers(at)
		}) {
			continue
		}
		kept = maybe
		if made.isWhole && before.Command.Needs(made.effect.Command) && c.Zone(at) != Scratch {
			return yes
		}
	}
	return kept
}

// maxCompared is the size of the largest file that is compared with the one that replaces it.
const maxCompared = 1 << 20

// isReplacedBySame reports whether an overwrite would leave a file as it is.
func (cl claim) isReplacedBySame(file string, size int64) bool {
	if cl.Kind != Overwrite || size > maxCompared || cl.From == cl.Path { // a link can lead to itself
		return false
	}
	below, _ := cl.call.below(cl.origin, file)
	text, known := cl.content.text(below)
	if size == 0 || !known || !text.Known() || int64(len(text.Text)) != size {
		return size == 0
	}
	old, err := os.ReadFile(file)
	return err == nil && bytes.Equal(old, []byte(text.Text))
}
