package effect

import (
	"context"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/sdk/internal/porcelain"
	"github.com/rba/rba/sdk/shell"
)

// AddsToIgnored reports whether the call itself writes a line to a .gitignore that has git pass over a file.
func (c *Call) AddsToIgnored(file string) bool { return c.ignoredByLine(file, len(c.Effects)) }

// FitsIgnoreFiles is like [Call.AddsToIgnored], and also reads the .gitignore files that the project has
// today. It is for a repository that the call has yet to make, where git cannot be asked.
func (c *Call) FitsIgnoreFiles(file string) bool {
	for folder := range c.ancestors(c.parent(file)) {
		if c.within(c.Root(), folder) && c.fitsIgnoreFile(folder, c.Text(join(folder, ".gitignore")), file) {
			return true
		}
	}
	return c.AddsToIgnored(file)
}

// Uncovers reports whether a stage takes a file that is ignored today, because the call has removed or
// rewritten the .gitignore first. Where the new text is not known, a command that names the file counts.
func (e *Effect) Uncovers(ctx context.Context, file string) bool {
	c := e.call
	for _, change := range slices.Backward(c.Effects[:e.index]) {
		folder := c.parent(change.Path)
		if !change.Kind.Changes() || path.Base(change.Path) != ".gitignore" || !c.within(folder, file) {
			continue
		}
		if e.git.states&untracked == 0 || !e.Covers(file) || !c.fitsIgnoreFile(folder, c.Text(change.Path), file) {
			return false
		}
		if text, known := change.After(ctx, change.Path); known && text.Known() {
			return !c.fitsIgnoreFile(folder, text.Text, file)
		}
		return change.Command != nil && strings.Contains(change.Command.String(), strings.TrimLeft(path.Base(file), "."))
	}
	return false
}

// ignoredByLine goes by the effects before the one at an index.
func (c *Call) ignoredByLine(file string, index int) bool {
	if c.ignoreWrites == nil {
		isOther := func(e *Effect) bool { return !e.Kind.Writes() || c.folderOfIgnoreFile(e.Path) == "" }
		c.ignoreWrites = slices.DeleteFunc(append([]*Effect{}, c.Effects...), isOther)
	}
	for _, write := range slices.Backward(c.ignoreWrites) {
		if folder := c.folderOfIgnoreFile(write.Path); write.index < index && c.within(folder, file) {
			text, _ := write.content.text("")
			return c.fitsIgnoreFile(folder, text.Text, file)
		}
	}
	return false
}

// folderOfIgnoreFile returns where a file's patterns apply, or "" if git reads none from it.
func (c *Call) folderOfIgnoreFile(file string) string {
	if root, ok := strings.CutSuffix(file, "/.git/info/exclude"); ok {
		return root
	}
	if path.Base(file) == ".gitignore" {
		return c.parent(file)
	}
	return ""
}

// fitsIgnoreFile lets the last pattern that fits decide, as git does.
func (c *Call) fitsIgnoreFile(folder, text, file string) bool {
	below, _ := c.below(folder, file)
	isIgnored := false
	for line := range strings.Lines(text) {
		pattern, isException := strings.CutPrefix(strings.TrimSpace(line), "!")
		if pattern != "" && pattern[0] != '#' && fitsAnyGlob([]string{pattern}, below) {
			isIgnored = !isException
		}
	}
	return isIgnored
}

// settled tells untracked from ignored for a git add, where the line has changed .gitignore, or has had
// git forget a file.
func (c *Call) settled(st state, file string, add *Effect) state {
	switch {
	case st&untracked == 0:
		return st
	case c.ignoredByLine(file, add.index):
		return ignored
	case st&ignored == 0:
		return st
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	if _, err := porcelain.Run(ctx, add.git.root, "check-ignore", "--no-index", "--quiet", "--", file); err == nil {
		return ignored
	}
	return st
}

// recorded returns the text that git would take for a file that it stages or commits.
func (e *Effect) recorded(ctx context.Context, name string) (shell.Word, bool) {
	c := e.call
	isStagedAgain := slices.ContainsFunc(c.gitSteps, func(step gitStep) bool {
		return step.action == staging && step.index < e.index && step.Covers(name)
	})
	if e.git.states&unstaged == 0 && !isStagedAgain {
		entries, _ := c.status(ctx, e.git.root, []string{e.Path}, c.statesToAsk(e)) // Files reports the failure
		if i := slices.IndexFunc(entries, func(s statusEntry) bool { return s.object != "" && s.path == name }); i >= 0 {
			data, err := Version{Repository: e.git.root, Object: entries[i].object}.Read(ctx)
			return plain(decode(data)), err == nil
		}
	}
	for _, earlier := range slices.Backward(c.Effects[:e.index]) {
		if earlier.Kind.Changes() && earlier.Kind != Discard && earlier.Surely(name) {
			if text, known := earlier.After(ctx, name); known {
				return text, true
			}
		}
	}
	if info, err := os.Lstat(name); err == nil && !info.Mode().IsRegular() { // git takes a link, not what it leads to
		return shell.Word{}, true
	}
	text, ok := readSmallFile(name)
	return plain(text), ok
}
