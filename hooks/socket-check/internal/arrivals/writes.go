package arrivals

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/mcp"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/shell"
)

// applyEffectsOf lays what a command writes over the files, for the commands that follow it.
func (l *line) applyEffectsOf(command *shell.Command) {
	for _, change := range l.effects[command] {
		isSupposed := change.IfEmpty != "" || (change.Guessed && !change.Kind.Writes())
		if !change.Kind.Changes() || isSupposed {
			continue
		}
		l.files.Add(l.writeOf(change))
		if change.Kind.Writes() {
			l.noteConfigs(change)
		}
	}
}

func (l *line) writeOf(change *effect.Effect) files.Write {
	before := l.files
	after := func(file string) (string, bool, error) {
		if !change.Covers(filepath.ToSlash(file)) {
			return "", false, nil
		}
		if change.Kind == effect.Delete || change.Kind == effect.Move {
			return "", true, fs.ErrNotExist
		}
		// An effect on a folder covers every name in it, of which most are no file.
		isOnFolder, exists := filepath.ToSlash(file) != change.Path, files.View{}.Exists(file)
		if isOnFolder && !exists && change.From == "" {
			return "", false, nil
		}
		word, isTold := change.After(l.event.Context(), filepath.ToSlash(file))
		switch {
		case isTold:
			text, err := textOf(word, before)
			return text, !isOnFolder || text != "", err
		case change.Kind == effect.Discard: // what git puts back was committed
			return "", false, nil
		case isOnFolder && (!exists || !l.mentionsKindOf(file)):
			return "", false, nil
		}
		return "", true, files.ErrChanged
	}
	return files.Write{Path: filepath.FromSlash(change.Path), After: after}
}

// mentionsKindOf reports whether the line names a file's ending. A sed over a whole tree could reach
// a manifest too, but is no way to add a dependency unless it is aimed at one.
func (l *line) mentionsKindOf(file string) bool {
	return strings.Contains(l.event.ToolInput.Command, cmp.Or(filepath.Ext(file), filepath.Base(file)))
}

// textOf fills a word's gaps with what cat or echo would print. Any other leaves a [files.Gap], and
// makes the error [files.ErrChanged].
func textOf(word shell.Word, view files.View) (text string, err error) {
	text = word.Fill(func(gap shell.Gap) string {
		printed, ok := printedBy(gap.From, view)
		if !ok || gap.Altered {
			printed, err = files.Gap, files.ErrChanged
		}
		return printed
	})
	return text, err
}

// maxPrinted keeps a line that doubles a file again and again from filling the memory.
const maxPrinted = 4 << 20

func printedBy(c *shell.Command, view files.View) (text string, ok bool) {
	isPlain := func(arg shell.Word) bool { return arg.Known() && !arg.Glob && !strings.HasPrefix(arg.Text, "-") }
	if c == nil || len(c.Args) == 0 || slices.ContainsFunc(c.Args, func(arg shell.Word) bool { return !isPlain(arg) }) {
		return "", false
	}
	if c.Name() != "cat" {
		for _, arg := range c.Args {
			text += arg.Text + " "
		}
		return text + "\n", c.Name() == "echo"
	}
	for _, arg := range c.Args {
		more, err := view.Read(filepath.FromSlash(c.Path(arg).Text))
		if text += more; err != nil || len(text) > maxPrinted {
			return "", false
		}
	}
	return text, true
}

// noteConfigs remembers the lists of MCP servers that an effect writes.
func (l *line) noteConfigs(change *effect.Effect) {
	path := filepath.FromSlash(change.Path)
	switch {
	case !change.Picked && mcp.IsConfig(change.Spelled):
		l.configs = appendNew(l.configs, filepath.FromSlash(change.Spelled))
	case !change.Picked && mcp.IsConfig(path):
		l.configs = appendNew(l.configs, path)
	case change.From != "", change.Picked && strings.Contains(l.event.ToolInput.Command, "mcp"):
		if config := l.projectConfig(); change.Covers(filepath.ToSlash(sdk.RealPath(config))) {
			l.configs = appendNew(l.configs, config)
		}
	}
}

func (l *line) projectConfig() string { return filepath.Join(l.event.Root(), ".mcp.json") }
