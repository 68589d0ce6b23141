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

// A repositorySurvey is the survey in one repository, or outside any.
type repositorySurvey struct {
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
	r := &repositorySurvey{survey: s, root: root, claims: claims, byOrigin: map[string][]claim{}, above: map[string]bool{}}
	var paths []string
	var wanted state
	for _, cl := range claims {
		r.byOrigin[s.key(cl.origin)] = append(r.byOrigin[s.key(cl.origin)], cl)
		for folder := range s.ancestors(s.parent(cl.origin)) {
			r.above[s.key(folder)] = true
		}
		paths, wanted = append(paths, cl.origin), wanted|cl.states|s.statesToAsk(cl.Effect)
	}
	if root == "" {
		r.visitAll(paths)
		return
	}
	if r.surveyGitFolder() {
		return
	}
	entries, err := s.status(s.ctx, root, paths, wanted)
	if err != nil {
		r.withoutGit(paths, err)
		return
	}
	r.listed = map[string]bool{}
	for _, entry := range entries {
		r.listed[entry.path] = true
	}
	for _, entry := range entries {
		if entry.state&tracked != 0 {
			r.visitTracked(entry)
		} else if entry.state&wanted != 0 {
			r.visit(entry.path, entry.state)
		}
	}
	r.untrackedInTheWay(entries)
	for _, submodule := range s.submodulesOf(root) {
		r.enter(submodule, func(scope *gitScope) bool { return scope.entersSubmodules }, false)
	}
}

// visitAll takes every file for unsaved, since no repository has a copy.
func (r *repositorySurvey) visitAll(paths []string) {
	slices.Sort(paths)
	for _, name := range slices.Compact(paths) {
		if len(r.claimsOn(r.parent(name))) == 0 || r.parent(name) == name {
			r.visit(name, untracked)
		}
	}
}

// withoutGit goes on as in a plain folder, except for a discard, of whose files only git knows.
func (r *repositorySurvey) withoutGit(paths []string, err error) {
	if slices.ContainsFunc(r.claims, func(cl claim) bool { return cl.states != anyState }) {
		r.err = cmp.Or(r.err, err)
		return
	}
	r.visitAll(paths)
}

// surveyGitFolder looks at the .git folder, and reports whether the whole clone has been taken for unsaved.
func (r *repositorySurvey) surveyGitFolder() bool {
	dotGit := join(r.root, ".git")
	if info, err := os.Lstat(dotGit); err != nil || !info.IsDir() {
		return false
	}
	takesAll := slices.ContainsFunc(r.claimsOn(dotGit), func(cl claim) bool {
		// That the project's own history could be among some unknown files is too far-fetched.
		farFetched := cl.Picked && r.within(r.root, r.Root())
		return cl.states == anyState && !farFetched && cl.takes(join(dotGit, "HEAD")) != no
	})
	if takesAll && r.hasUnpushedCommits(r.root) {
		r.keepsAll = true
		r.visit(r.root, untracked)
		return true
	}
	for _, cl := range r.claims {
		if !takesAll && r.within(dotGit, cl.origin) && cl.git == nil && path.Ext(cl.origin) != ".lock" {
			r.visit(cl.origin, untracked)
		}
	}
	return false
}

// claimsOn returns the claims on a path and on the folders above it.
func (r *repositorySurvey) claimsOn(name string) []claim {
	var claims []claim
	for folder := range r.ancestors(name) {
		claims = append(claims, r.byOrigin[r.key(folder)]...)
	}
	return claims
}

func (r *repositorySurvey) isDone() bool {
	if r.walked > maxWalked {
		r.err = cmp.Or(r.err, ErrTooMany)
	}
	r.err = cmp.Or(r.err, r.ctx.Err())
	return r.serious > MaxLosses || r.walked > maxWalked || r.ctx.Err() != nil
}

// visit offers a file, or the files in a folder, which git has one state for.
func (r *repositorySurvey) visit(name string, st state) {
	if info, err := os.Lstat(name); err == nil {
		r.visitAs(name, info.Mode(), st, r.makerBelow(cmp.Or(r.root, r.Root()), r.parent(name)+"/"), false)
	}
}

func (r *repositorySurvey) visitAs(name string, mode fs.FileMode, st state, made madeBy, inFolder bool) {
	claims := r.claimsOn(name)
	r.walked++
	if (len(claims) == 0 && !r.above[r.key(name)]) || r.isDone() {
		return
	}
	made = max(made, makerOf(path.Base(name)))
	if r.keepsAll && made == likelyTool { // git may track it, and its own logs are not output
		made = person
	}
	if made == tool || (made == likelyTool && (st == ignored || r.slight > MaxLosses)) {
		return
	}
	if !mode.IsDir() {
		r.noteLosses(claims, statusEntry{path: name, state: st}, made, inFolder)
		return
	}
	if !r.above[r.key(name)] && !slices.ContainsFunc(claims, func(cl claim) bool { return r.enters(cl, name, st) }) {
		return
	}
	entries, _ := os.ReadDir(name) // nor can the command get at what is in it
	if isMarkedGenerated(entries) {
		return
	}
	hasDotGit := slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == ".git" })
	if hasDotGit && name != r.root && !r.keepsAll {
		r.enter(name, func(scope *gitScope) bool { return scope.entersClones && scope.states&st != 0 }, true)
		return
	}
	for _, entry := range entries {
		child := join(name, entry.Name())
		if !r.listed[child] && (entry.Name() != ".git" || r.keepsAll) {
			r.visitAs(child, entry.Type(), st, made, true)
		}
	}
}

func (r *repositorySurvey) enters(cl claim, folder string, st state) bool {
	below, _ := r.below(cl.origin, folder)
	switch {
	case cl.states&st == 0 && r.statesToAsk(cl.Effect)&st == 0:
		return false
	case cl.isUnlikely && r.slight > MaxLosses:
		return false
	}
	return cl.at == "" || cl.enters(join(cl.at, below))
}

// enter surveys a repository within this one. An effect of git's gets in only if it passes the test,
// and then either takes all that it finds or keeps to its states.
func (r *repositorySurvey) enter(root string, getsIn func(*gitScope) bool, takesAll bool) {
	var inner []claim
	for _, cl := range r.claims {
		if !r.overlap(cl.origin, root) || (cl.states != anyState && !getsIn(cl.git)) {
			continue
		}
		if below, isAbove := r.below(cl.origin, root); isAbove && cl.at != "" {
			cl.original = original{root, join(cl.at, below)}
		} else if isAbove {
			cl.origin = root
		}
		if takesAll {
			cl.states = anyState
		}
		inner = append(inner, cl)
	}
	if len(inner) > 0 && !r.surveyed[root] {
		r.surveyed[root] = true
		r.repository(root, inner)
	}
}

// untrackedInTheWay finds the files that git does not track now, but that a commit which it puts in place has.
func (r *repositorySurvey) untrackedInTheWay(entries []statusEntry) {
	for _, cl := range r.claims {
		scope := cl.git
		if scope == nil || scope.root != r.root || scope.onlyInTheWay {
			continue
		}
		if scope.revision == "" || scope.revision == "HEAD" {
			continue
		}
		var files []string
		if scope.revisionUnknown {
			cl.isUnlikely = true
			for _, entry := range entries {
				if entry.state == untracked {
					files = append(files, entry.path)
				}
			}
		} else {
			files, _ = r.differences(r.ctx, scope, cl.Path, true) // with no such commit, git does nothing
		}
		cl.states, cl.inTheWay = anyState, true
		only := &repositorySurvey{survey: r.survey, root: r.root, listed: r.listed}
		only.byOrigin = map[string][]claim{r.key(cl.origin): {cl}}
		for _, file := range files {
			only.visit(file, untracked)
		}
	}
}
