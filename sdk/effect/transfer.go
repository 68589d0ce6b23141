package effect

import (
	"context"
	"path"
	"slices"
	"strings"
	"time"
)

// A transfer is the way in which a command copies or moves files.
type transfer struct {
	moves, recursive bool
	// keeps leaves a file that is at the destination already.
	keeps bool
	// intoFolder takes the destination for a folder, and onto never does. Otherwise the disk tells.
	intoFolder, onto bool
	// slashMeansContents copies what is in dir/, and not the folder itself.
	slashMeansContents bool
	// throughLinks writes to where a link at the destination leads, in place of replacing the link.
	throughLinks bool
	// partial is true where some files may be left out, and excluded lists globs for some that are.
	partial  bool
	excluded []string
}

func (s *simulation) transfer(how transfer, sources, destinations []target) {
	each := s.eachOf(sources, how.moves || how.recursive)
	if !s.isFoundAgain(sources, each, destinations) {
		sources = each
	}
	for _, destination := range destinations {
		for _, source := range sources {
			// An earlier source of a loop may have made the destination a folder.
			to, into := destination, s.takesFiles(how, destination)
			if into {
				to = s.inside(destination, source, how)
			}
			// In a loop, which of the names a file gets is not known.
			isKnown := to.pick == nil && source.pick == nil && (into || !destination.varies)
			if s.withinLimit() {
				s.transferOne(how, source, to, isKnown)
			}
		}
	}
}

// isFoundAgain reports whether a search puts folders where it is yet to look, so that it may pick more than is listed.
func (s *simulation) isFoundAgain(searches, found, destinations []target) bool {
	for _, search := range searches {
		holds := func(t target) bool { return s.within(s.clean(search.path), s.clean(t.path)) }
		if search.pick != nil && slices.ContainsFunc(destinations, holds) {
			return slices.ContainsFunc(found, s.mayBeFolder)
		}
	}
	return false
}

func (s *simulation) takesFiles(how transfer, destination target) bool {
	switch {
	case how.onto || destination.pick != nil:
		return false
	case how.intoFolder || strings.HasSuffix(destination.path, "/"):
		return true
	}
	return !destination.remote && s.tree.find(destination.path, true).isFolder()
}

// inside returns what a source becomes in a folder.
func (s *simulation) inside(folder, source target, how transfer) target {
	switch {
	case source.pick != nil, source.remote && hasWildcard(source.path):
		folder.pick, folder.guessed = anyFile(), source.guessed && s.within(s.Root(), s.clean(folder.path))
	case !how.slashMeansContents || !strings.HasSuffix(source.path, "/"):
		folder.path = join(folder.path, path.Base(source.path))
	}
	folder.sweeps = ""
	return folder
}

// What a pick holds is searched for only so long, and so far.
const (
	maxListed  = 2_000
	maxListing = 300 * time.Millisecond
)

// eachOf puts in the place of a pick the files that it takes, since those decide the names of their copies.
func (s *simulation) eachOf(sources []target, takesFolders bool) []target {
	var each []target
	for _, source := range sources {
		if source.pick == nil || source.guessed || source.pick.match == nil {
			each = append(each, source)
		} else if found, ok := s.picked(source, takesFolders); ok {
			each = append(each, found...)
		} else {
			each = append(each, source)
		}
	}
	return each
}

func (s *simulation) picked(source target, takesFolders bool) ([]target, bool) {
	ctx, cancel := context.WithTimeout(context.Background(), maxListing)
	defer cancel()
	top := s.tree.find(source.path, true)
	if top.node().origin != top.path {
		return nil, false
	}
	var found []target
	err := walk(ctx, top.path, func(name string, isFolder bool) direction {
		below, _ := s.below(top.path, name)
		if taken := source.pick.match(below, isFolder); taken != no && (takesFolders || !isFolder) {
			found = append(found, target{path: name, maybe: source.maybe || taken == maybe || source.pick.states != 0})
			return skip
		}
		if len(found) > maxListed {
			return stop
		}
		return source.pick.direction(below, isFolder)
	})
	return found, err == nil && len(found) <= maxListed
}

func (s *simulation) transferOne(how transfer, source, to target, isKnown bool) {
	kind := Read
	if how.moves {
		kind = Move
	}
	from, isFile := s.newChange(kind, source, !how.moves && !how.recursive)
	if !isFile { // as in cp /dev/null file
		s.overwrite(to, fixedText(plain("")))
		return
	}
	from.Recursive = from.node().form != file && (how.moves || how.recursive)
	if from.isFolder() && !from.Recursive && !from.Picked {
		return
	}
	dest, isToFile := s.newChange(Overwrite, to, how.throughLinks)
	if !isToFile && !how.moves {
		from.prints = func() bool { return to.path != "/dev/null" }
	}
	isItself := isToFile && isKnown && s.same(dest.Path, from.Path) && dest.remote == from.remote
	if isItself || (isToFile && how.keeps && dest.Exists && dest.node().form != folder) {
		return
	}
	var held []original
	if how.moves {
		held = s.originals(from)
	}
	// A move destroys nothing as long as the tree can tell where its files are.
	if how.moves && !s.namesNothing(source) {
		isThrownAway := s.throwsAway(from, dest)
		if isThrownAway || !isToFile || dest.remote || !isKnown {
			from.originals, from.isPrecaution = held, !isKnown && !isThrownAway
		}
	}
	s.record(from.Effect)
	if isToFile && !s.namesNothing(to) {
		dest.maybe = dest.maybe || source.maybe || !isKnown
		s.place(how, from, dest, held, isKnown)
	}
	if how.moves && isKnown && !source.maybe {
		s.put(from, &node{})
	}
}

// throwsAway reports whether a move takes files to where they will be cleared away.
func (s *simulation) throwsAway(from, dest change) bool {
	return dest.Effect == nil || (dest.Zone() == Scratch && from.Zone() != Scratch)
}

// place puts a source at its destination. It is given the files of today that the source holds.
func (s *simulation) place(how transfer, from, dest change, held []original, isKnown bool) {
	n := s.tree.clone(from.node(), !how.moves, dest.isNew())
	if !from.remote {
		dest.From = from.Path
	}
	if n.form == absent || from.Picked { // another program may make it
		n = &node{form: file}
		if how.recursive && dest.node().form == folder {
			n.form = folder
		}
	}
	dest.content, dest.Recursive = s.tree.textOf(n), n.form == folder && !dest.Picked
	merges := n.form == folder && dest.isFolder() && !dest.Picked
	switch {
	case dest.Picked:
		dest.pick, dest.content = orNamedIn(dest.pick, path.Base(from.Path)), nil
	case merges:
		dest.pick, dest.Picked, dest.Recursive = s.filesOf(n, how.excluded), true, false
		dest.isPrecaution = n.origin == ""
	case dest.isFolder():
		return // no program puts a file in the place of a folder
	}
	if merges && how.keeps {
		dest.Kind = Create
		s.record(dest.Effect)
	} else {
		s.replace(dest, n)
	}
	s.noteTransfer(how, from, dest, held, isKnown && !merges)
}

// noteTransfer keeps track of where today's files have got to.
func (s *simulation) noteTransfer(how transfer, from, dest change, held []original, isInTree bool) {
	if s.supposing.holds() || dest.remote {
		return
	}
	if how.moves && dest.Destroys() && !from.Destroys() { // so that undoing the one does not lose the other
		from.originals, from.isPrecaution, from.companion = held, true, dest.Effect
	}
	if how.moves && !isInTree {
		folder := dest.Path
		if !dest.Picked {
			folder = s.parent(folder)
		}
		for _, h := range held {
			s.movedToUnknown = append(s.movedToUnknown, original{h.origin, folder})
		}
	}
	if origin := from.node().origin; origin != "" && !from.Picked && !dest.maybe {
		s.copies = append(s.copies, lineCopy{original{origin, dest.Path}, dest.Effect, !how.partial && !how.keeps})
	}
}

// filesOf picks the files that a folder has, in another folder.
func (s *simulation) filesOf(source *node, excluded []string) *pick {
	return &pick{match: func(below string, isFolder bool) answer {
		switch {
		case isFolder || fitsAnyGlob(excluded, below):
			return no
		case s.tree.lookUp(source, below).form != absent:
			return yes
		}
		return min(maybe, answerOf(source.origin == "")) // other programs may have filled it
	}}
}

// orNamedIn adds to a pick the files of one name in the folders that it takes.
func orNamedIn(p *pick, name string) *pick {
	if p.match == nil {
		return p
	}
	return &pick{match: func(below string, isFolder bool) answer {
		if path.Base(below) == name {
			return max(p.match(below, isFolder), p.match(folderOf(below), true))
		}
		return p.match(below, isFolder)
	}}
}

// A lineCopy is a copy or a move that the line makes of a file or folder of today.
type lineCopy struct {
	original
	effect *Effect
	// isWhole is false where files may have been left out.
	isWhole bool
}
