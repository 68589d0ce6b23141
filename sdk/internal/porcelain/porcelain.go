// Package porcelain runs git to ask it something, and reads its status.
package porcelain

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// Run returns what git prints in a folder. Its error has the first line of git's complaint.
func Run(ctx context.Context, dir string, args ...string) (string, error) {
	// Without the first flag, git status takes a lock that a command of Claude's could run into.
	// The monitor is a program, which the configuration of someone else's repository may name.
	own := []string{"--no-optional-locks", "-c", "core.fsmonitor=false", "-C", dir}
	cmd := exec.CommandContext(ctx, "git", append(own, args...)...)
	cmd.WaitDelay = 100 * time.Millisecond
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		cause, _, _ := strings.Cut(string(exit.Stderr), "\n")
		err = errors.New(cause)
	}
	if err != nil {
		return "", fmt.Errorf("git %s: %w", args[0], err)
	}
	return string(out), nil
}

// An Entry is one line of git status --porcelain=v2 -z.
type Entry struct {
	// Kind is '1' or '2' for a change, 'u' for a conflict, '?' or '!' for an untracked or ignored
	// path, and '#' for a header.
	Kind byte
	// Path starts at the repository's top, and ends in a slash for a folder. For a header it is the text.
	Path string
	// Index and Tree are git's letters for the staged and the unstaged change, with '.' for none.
	Index, Tree byte
	// Mode and Object are those of the file in the index.
	Mode, Object string
}

// Parse reads the output of git status --porcelain=v2 -z.
func Parse(out string) []Entry {
	var entries []Entry
	for out != "" {
		var line string
		line, out, _ = strings.Cut(out, "\x00")
		if len(line) < 3 {
			continue
		}
		entry, fieldCount := Entry{Kind: line[0], Index: '.', Tree: '.'}, 2
		switch entry.Kind {
		case '1':
			fieldCount = 9
		case '2':
			fieldCount = 10
			_, out, _ = strings.Cut(out, "\x00") // the old name
		case 'u':
			fieldCount = 11
		}
		fields := strings.SplitN(line, " ", fieldCount)
		entry.Path = fields[len(fields)-1]
		if len(fields) >= 9 && len(fields[1]) == 2 {
			entry.Index, entry.Tree, entry.Mode, entry.Object = fields[1][0], fields[1][1], fields[4], fields[7]
		}
		entries = append(entries, entry)
	}
	return entries
}
