package effect

import (
	"os"
	"strings"
)

func isClone(folder string) bool { return existsToday(join(folder, ".git")) }

// A claim is an effect's hold on a file or folder of today.
type claim struct {
	*Effect
	original
	// states are those in which it takes a file of the repository at hand.
	states state
	// isUnlikely is true where it takes files only as a precaution, or by a pick that could not be loaded.
	isUnlikely bool
	// inTheWay is true where it takes untracked files only because a commit has them too.
	inTheWay bool
}

func (s *survey) claim(e *Effect, h original) (claim, bool) {
	cl := claim{Effect: e, original: h, states: anyState}
	if e.git != nil && h.origin == h.at {
		cl.states = e.git.states
	}
	if zone := s.Zone(h.origin); zone == Scratch || zone == Cache {
		// A search of the temp directory also reaches a project that lies in it.
		below, holdsProject := s.below(h.origin, s.Root())
		cl.original = original{s.Root(), join(h.at, below)}
		if !holdsProject {
			return cl, false
		}
	}
	if s.makerBelow(s.Root(), cl.origin) == tool {
		return cl, false
	}
	cl.isUnlikely = !e.load(s.ctx) || e.isPrecaution
	return cl, true
}

// maxNarrowing is how many files are looked through to narrow a claim.
const maxNarrowing = 100_000

// narrowed returns a claim on each of the few files that a search finds, or else the claim as it is.
// Reading a tree's names is several times quicker than having git look at all its files.
func (s *survey) narrowed(cl claim) []claim {
	if cl.git != nil && cl.git.onlyInTheWay {
		return s.filesInTheWay(cl)
	}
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
		walked++
		switch {
		case isTooMuch():
			return stop
		case isFolder && makerOf(base) == tool:
			return skip
		case isHistory, (!isFolder || cl.Recursive) && cl.pick.match(below, isFolder) != no:
			one := cl
			one.original = original{name, name}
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
