package effect

import (
	"bytes"
	"os"
	"slices"
	"strings"
)

func isClone(folder string) bool { return existsToday(join(folder, ".git")) }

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
