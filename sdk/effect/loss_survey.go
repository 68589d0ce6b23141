package effect

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
)

// A survey looks for the unsaved files that claims take.
type survey struct {
	*Call
	ctx    context.Context
	losses []Loss
	err    error
	// serious and slight count the losses by their risk, and walked the files that have been looked at.
	serious, slight, walked int
	// surveyed holds the nested repositories that have been entered.
	surveyed map[string]bool
	// popped are the files that the latest stash changes.
	popped []string
}

// A site is the survey in one repository, or outside any.
type site struct {
	*survey
	root   string
	claims []claim
	// byOrigin finds the claims on a path, and above holds the folders that have one further down.
	byOrigin map[string][]claim
	above    map[string]bool
	// listed are the paths that git has given a state.
	listed map[string]bool
	// keepsAll is true in a clone that is saved whole.
	keepsAll bool
}

func (s *survey) repository(root string, claims []claim) {
	at := &site{survey: s, root: root, claims: claims, byOrigin: map[string][]claim{}, above: map[string]bool{}}
	var paths []string
	var wanted state
	for _, cl := range claims {
		at.byOrigin[s.key(cl.origin)] = append(at.byOrigin[s.key(cl.origin)], cl)
		for folder := range s.ancestors(s.parent(cl.origin)) {
			at.above[s.key(folder)] = true
		}
		paths, wanted = append(paths, cl.origin), wanted|cl.states|s.statesToAsk(cl.Effect)
	}
	if root == "" {
		at.visitAll(paths)
		return
	}
	if at.history() {
		return
	}
	entries, err := s.status(s.ctx, root, paths, wanted)
	if err != nil {
		at.withoutGit(paths, err)
		return
	}
	at.listed = map[string]bool{}
	for _, entry := range entries {
		at.listed[entry.path] = true
	}
	for _, entry := range entries {
		if entry.state&tracked != 0 {
			at.offer(entry)
		} else if entry.state&wanted != 0 {
			at.visit(entry.path, entry.state)
		}
	}
	at.untrackedInTheWay(entries)
	for _, submodule := range s.submodulesOf(root) {
		at.enter(submodule, func(scope *gitScope) bool { return scope.entersSubmodules }, false)
	}
}

// visitAll takes every file for unsaved, since no repository has a copy.
func (at *site) visitAll(paths []string) {
	slices.Sort(paths)
	for _, name := range slices.Compact(paths) {
		if len(at.claimsOn(at.parent(name))) == 0 || at.parent(name) == name {
			at.visit(name, untracked)
		}
	}
}

// withoutGit goes on as in a plain folder, except for a discard, of whose files only git knows.
func (at *site) withoutGit(paths []string, err error) {
	if slices.ContainsFunc(at.claims, func(cl claim) bool { return cl.states != anyState }) {
		at.err = cmp.Or(at.err, err)
		return
	}
	at.visitAll(paths)
}

// history looks at the .git folder, and reports whether the whole clone has been taken for unsaved.
func (at *site) history() bool {
	dotGit := join(at.root, ".git")
	if info, err := os.Lstat(dotGit); err != nil || !info.IsDir() {
		return false
	}
	takesAll := slices.ContainsFunc(at.claimsOn(dotGit), func(cl claim) bool {
		// That the project's own history could be among some unknown files is too far-fetched.
		farFetched := cl.Picked && at.within(at.root, at.Root())
		return cl.states == anyState && !farFetched && cl.takes(join(dotGit, "HEAD")) != no
	})
	if takesAll && at.hasUnpushedCommits(at.root) {
		at.keepsAll = true
		at.visit(at.root, untracked)
		return true
	}
	for _, cl := range at.claims {
		if !takesAll && at.within(dotGit, cl.origin) && cl.git == nil && path.Ext(cl.origin) != ".lock" {
			at.visit(cl.origin, untracked)
		}
	}
	return false
}

// claimsOn returns the claims on a path and on the folders above it.
func (at *site) claimsOn(name string) []claim {
	var claims []claim
	for folder := range at.ancestors(name) {
		claims = append(claims, at.byOrigin[at.key(folder)]...)
	}
	return claims
}

func (at *site) isDone() bool {
	if at.walked > maxWalked {
		at.err = cmp.Or(at.err, ErrTooMany)
	}
	at.err = cmp.Or(at.err, at.ctx.Err())
	return at.serious > MaxLosses || at.walked > maxWalked || at.ctx.Err() != nil
}

// visit offers a file, or the files in a folder, which git has one state for.
func (at *site) visit(name string, st state) {
	if info, err := os.Lstat(name); err == nil {
		at.visitAs(name, info.Mode(), st, at.makerBelow(cmp.Or(at.root, at.Root()), at.parent(name)+"/"), false)
	}
}

func (at *site) visitAs(name string, mode fs.FileMode, st state, made madeBy, inFolder bool) {
	claims := at.claimsOn(name)
	if at.walked++; (len(claims) == 0 && !at.above[at.key(name)]) || at.isDone() {
		return
	}
	made = max(made, maker(path.Base(name)))
	if at.keepsAll && made == likelyTool { // git may track it, and its own logs are not output
		made = person
	}
	if made == tool || (made == likelyTool && (st == ignored || at.slight > MaxLosses)) {
		return
	}
	if !mode.IsDir() {
		at.offerTo(claims, statusEntry{path: name, state: st}, made, inFolder)
		return
	}
	if !at.above[at.key(name)] && !slices.ContainsFunc(claims, func(cl claim) bool { return at.enters(cl, name, st) }) {
		return
	}
	entries, _ := os.ReadDir(name) // nor can the command get at what is in it
	if isMarkedGenerated(entries) {
		return
	}
	hasDotGit := slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == ".git" })
	if hasDotGit && name != at.root && !at.keepsAll {
		at.enter(name, func(scope *gitScope) bool { return scope.entersClones && scope.states&st != 0 }, true)
		return
	}
	for _, entry := range entries {
		child := join(name, entry.Name())
		if !at.listed[child] && (entry.Name() != ".git" || at.keepsAll) {
			at.visitAs(child, entry.Type(), st, made, true)
		}
	}
}

func (at *site) enters(cl claim, folder string, st state) bool {
	below, _ := at.below(cl.origin, folder)
	switch {
	case cl.states&st == 0 && at.statesToAsk(cl.Effect)&st == 0:
		return false
	case cl.isVague && at.slight > MaxLosses:
		return false
	}
	return cl.at == "" || cl.enters(join(cl.at, below))
}

// enter surveys a repository within this one. An effect of git's gets in only if it passes the test,
// and then either takes all that it finds or keeps to its states.
func (at *site) enter(root string, getsIn func(*gitScope) bool, takesAll bool) {
	var inner []claim
	for _, cl := range at.claims {
		if !at.overlap(cl.origin, root) || (cl.states != anyState && !getsIn(cl.git)) {
			continue
		}
		if below, isAbove := at.below(cl.origin, root); isAbove && cl.at != "" {
			cl.holding = holding{root, join(cl.at, below)}
		} else if isAbove {
			cl.origin = root
		}
		if takesAll {
			cl.states = anyState
		}
		inner = append(inner, cl)
	}
	if len(inner) > 0 && !at.surveyed[root] {
		at.surveyed[root] = true
		at.repository(root, inner)
	}
}

// untrackedInTheWay finds the files that git does not track now, but that a commit which it puts in place has.
func (at *site) untrackedInTheWay(entries []statusEntry) {
	for _, cl := range at.claims {
		scope := cl.git
		if scope == nil || scope.revision == "" || scope.revision == "HEAD" || scope.root != at.root {
			continue
		}
		var files []string
		if scope.revisionUnknown {
			cl.isVague = true
			for _, entry := range entries {
				if entry.state == untracked {
					files = append(files, entry.path)
				}
			}
		} else {
			files, _ = at.differences(at.ctx, scope, cl.Path, true) // with no such commit, git does nothing
		}
		cl.states, cl.inTheWay = anyState, true
		only := &site{survey: at.survey, root: at.root, listed: at.listed}
		only.byOrigin = map[string][]claim{at.key(cl.origin): {cl}}
		for _, file := range files {
			only.visit(file, untracked)
		}
	}
}

func (at *site) offer(entry statusEntry) {
	if at.makerBelow(at.root, entry.path) != tool && !at.isDone() {
		at.offerTo(at.claimsOn(entry.path), entry, person, false)
	}
}

// offerTo writes down a loss for each of the claims that takes a file.
func (at *site) offerTo(claims []claim, entry statusEntry, made madeBy, inFolder bool) {
	for _, cl := range claims {
		taken := cl.takes(entry.path)
		if taken == no || (inFolder && cl.git != nil && cl.git.sparesFolders && at.parent(entry.path) != cl.Path) {
			continue
		}
		h := at.historyOf(entry.path, entry.state, cl.Effect)
		dropsIndex := cl.git != nil && cl.git.dropsIndex
		if dropsIndex && entry.object != "" && h.kept != yes {
			version := Version{at.root, entry.mode, entry.object}
			at.add(Loss{Effect: cl.Effect, What: StagedVersion, Risk: Possible, Path: entry.path, Version: version})
		}
		if h.state&cl.states == 0 {
			continue
		}
		kept := max(h.kept, at.copyKept(entry.path, cl.Effect))
		info, err := os.Lstat(entry.path)
		holdsText := err == nil && (info.Mode().IsRegular() || info.Mode()&fs.ModeSymlink != 0)
		if kept == yes || !holdsText || cl.isReplacedBySame(entry.path, info.Size()) {
			continue
		}
		loss := Loss{Effect: cl.Effect, Risk: Certain, Path: entry.path, Size: info.Size()}
		loss.Staged = dropsIndex && entry.state&(staged|added) != 0 && entry.object == ""
		switch {
		case made == likelyTool:
			loss.Risk = Output
		case cl.isVague:
			loss.Risk = Slight
		case taken == maybe, kept == maybe, cl.inTheWay, entry.state == conflicted:
			loss.Risk = Possible
		}
		at.add(loss)
	}
}

func (s *survey) add(loss Loss) {
	if loss.Risk > Slight {
		s.serious++
	} else if s.slight++; s.slight > MaxLosses {
		return
	}
	s.losses = append(s.losses, loss)
}
