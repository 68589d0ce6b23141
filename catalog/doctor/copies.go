package doctor

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/sdk"
)

// checkCopies reports hooks that fire twice, and copies of one hook that have grown apart.
func (c *checkup) checkCopies() {
	earlier := map[string][]*handler{}
	for _, h := range c.handlers {
		if h.dropped || h.absent {
			continue
		}
		works := c.work(h)
		if h.hook != "" {
			works = append([]string{"hook " + h.hook}, works...)
		}
		compared := map[*handler]bool{}
		for i, work := range works {
			for _, other := range earlier[work] {
				if !compared[other] {
					compared[other] = true
					c.compare(other, h, i < len(works)-1)
				}
			}
			earlier[work] = append(earlier[work], h)
		}
	}
}

// work returns two names for what a handler does, however its command is spelled: by the files
// that it runs, and by what is in them.
func (c *checkup) work(h *handler) []string {
	calls := c.calls(h, h.script)
	if len(calls) != 1 || slices.Contains(calls[0], "") {
		if h.script.Command == "" && h.script.URL == "" {
			return nil
		}
		text := fmt.Sprintf("%q", []any{h.script.Command, h.script.Args, h.script.URL})
		if strings.Contains(text, "CLAUDE_PLUGIN_ROOT") {
			text += h.pluginRoot
		}
		return []string{"text " + text, "content " + text}
	}
	words := calls[0]
	if len(words) > 1 && isInterpreter(filepath.Base(words[0])) && strings.Contains(words[1], "/") {
		words = words[1:]
	}
	var byFile, byContent []string
	for _, word := range words {
		file, content := word, word
		if name := absolute(h.project, word); strings.Contains(word, "/") && exists(name) {
			file, content = sdk.RealPath(name), sdk.RealPath(name)
			if data := readScript(name); len(data) > 0 {
				content = fmt.Sprintf("%x", sha256.Sum256(data))
			}
		}
		byFile, byContent = append(byFile, file), append(byContent, content)
	}
	return []string{fmt.Sprintf("file %q", byFile), fmt.Sprintf("content %q", byContent)}
}

func absolute(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// compare judges two handlers that do the same work. Where they are only copies of one script,
// that script may know to step aside, so it is not certain that both act.
func (c *checkup) compare(first, second *handler, certain bool) {
	sameHook := first.folder != "" && second.folder != "" && first.hook == second.hook
	if sameHook && first.folder != second.folder && first.source != second.source {
		c.compareVersions(first, second)
	}
	areOtherHooks := first.hook != "" && second.hook != "" && first.hook != second.hook
	bothFire := first.Event == second.Event && overlap(first, second) && !runsOnce(first, second)
	if areOtherHooks || !bothFire || (sameHook && getAlong(first, second)) {
		return
	}
	if sameHook && first.built.id.Launcher != second.built.id.Launcher {
		c.report(second.start, validate.Warning, "fires-twice",
			fmt.Sprintf("the copies of %s in %s and %s have different launchers, so both fire",
				first.hook, first.source, second.source),
			fmt.Sprintf("update the older one, with %s or %s", first.command("update"), second.command("update")))
		return
	}
	severity, what := validate.Warning, "runs a copy of what"
	if certain {
		severity, what = validate.Error, "runs what"
	}
	if second.scope == nil { // the user can do more about their settings than about a plugin's file
		first, second = second, first
	}
	c.report(second.start, severity, "fires-twice", fmt.Sprintf("this handler %s %s runs, so %s fires it twice",
		what, first.start, first.Event),
		"remove one; Claude Code merges handlers only when both are in settings and spelled exactly alike")
}

// getAlong reports whether two copies of a hook do their work once: one steps aside for the other, or both are
// guards, which are meant to run from every scope.
func getAlong(first, second *handler) bool {
	if first.folder == second.folder {
		return true
	}
	inTwoScopes := first.source != second.source && (first.scope != nil || second.scope != nil)
	isGuard := slices.Contains(first.built.id.Always, first.hook) || slices.Contains(second.built.id.Always, first.hook)
	return inTwoScopes && (isGuard || first.built.id.Launcher == second.built.id.Launcher)
}

func (c *checkup) compareVersions(first, second *handler) {
	alike := first.Event == second.Event && first.Matcher == second.Matcher
	if first.version == second.version && (!alike || c.code(first) == c.code(second)) {
		return
	}
	how := fmt.Sprintf("%s has %s and %s has %s", first.source, cmp.Or(first.version, "one"), second.source,
		cmp.Or(second.version, "another"))
	if first.version == second.version {
		how = fmt.Sprintf("%s and %s have different code under one version", first.source, second.source)
	}
	c.report(place{file: first.start.file}, validate.Warning, "stale-copy",
		fmt.Sprintf("the copies of %s differ: %s, so it does not behave alike everywhere", first.hook, how),
		fmt.Sprintf("update the older one, with %s or %s", first.command("update"), second.command("update")))
}

// code identifies a built hook's script or Go package, which may change while its version stays.
func (c *checkup) code(h *handler) string {
	if work := c.work(h); len(work) > 0 && strings.HasPrefix(work[0], "file") {
		return work[1]
	}
	return h.built.code(h.hook)
}

// runsOnce reports whether the client takes two handlers for one.
func runsOnce(a, b *handler) bool {
	x, y := a.Handler, b.Handler
	sameArgs := slices.Equal(x.Args, y.Args) && (x.Args == nil) == (y.Args == nil)
	return a.pluginRoot == b.pluginRoot && x.Command == y.Command && sameArgs && x.URL == y.URL && x.If == y.If
}

// overlap reports whether some call is known to select both handlers.
func overlap(a, b *handler) bool {
	if a.Handler.If != b.Handler.If && a.Handler.If != "" && b.Handler.If != "" {
		return false
	}
	x, errX := claude.ParseMatcher(a.Event, a.Matcher)
	y, errY := claude.ParseMatcher(b.Event, b.Matcher)
	if errX != nil || errY != nil {
		return false
	}
	return a.Matcher == b.Matcher || x.All || y.All ||
		slices.ContainsFunc(slices.Concat(x.Names, y.Names, claude.Tools), func(name string) bool {
			return x.Matches(name) && y.Matches(name)
		})
}
