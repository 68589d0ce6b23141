package effect

import (
	"bytes"
	"io/fs"
	"os"
	"slices"
)

func (r *repositorySurvey) visitTracked(entry statusEntry) {
	if r.makerBelow(r.root, entry.path) != tool && !r.isDone() {
		r.noteLosses(r.claimsOn(entry.path), entry, person, false)
	}
}

// noteLosses writes down a loss for each of the claims that takes a file.
func (r *repositorySurvey) noteLosses(claims []claim, entry statusEntry, made madeBy, inFolder bool) {
	for _, cl := range claims {
		isSpared := inFolder && cl.git != nil && cl.git.sparesFolders && r.parent(entry.path) != cl.Path
		if taken := cl.takes(entry.path); taken != no && !isSpared {
			r.noteLoss(cl, entry, made, taken)
		}
	}
}

func (r *repositorySurvey) noteLoss(cl claim, entry statusEntry, made madeBy, taken answer) {
	history := r.historyOf(entry.path, entry.state, cl.Effect)
	dropsIndex := cl.git != nil && cl.git.dropsIndex
	if dropsIndex && entry.object != "" && history.kept != yes {
		version := Version{r.root, entry.mode, entry.object}
		r.add(Loss{Effect: cl.Effect, What: StagedVersion, Risk: Possible, Path: entry.path, Version: version})
	}
	if history.state&cl.states == 0 {
		return
	}
	kept := max(history.kept, r.copyKept(entry.path, cl.Effect))
	info, err := os.Lstat(entry.path)
	holdsText := err == nil && (info.Mode().IsRegular() || info.Mode()&fs.ModeSymlink != 0)
	if kept == yes || !holdsText || cl.isReplacedBySame(entry.path, info.Size()) {
		return
	}
	loss := Loss{Effect: cl.Effect, Risk: Certain, Path: entry.path, Size: info.Size()}
	loss.Staged = dropsIndex && entry.state&(staged|added) != 0 && entry.object == ""
	switch {
	case made == likelyTool:
		loss.Risk = Output
	case cl.isUnlikely:
		loss.Risk = Slight
	case taken == maybe, kept == maybe, cl.inTheWay, entry.state == conflicted:
		loss.Risk = Possible
	}
	r.add(loss)
}

func (s *survey) add(loss Loss) {
	if loss.Risk > Slight {
		s.serious++
	} else {
		s.slight++
	}
	if loss.Risk > Slight || s.slight <= MaxLosses {
		s.losses = append(s.losses, loss)
	}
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
