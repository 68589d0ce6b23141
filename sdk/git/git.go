// Package git asks git about a working tree, and changes nothing in it.
package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// A Status is the state of a working tree.
type Status struct {
	// Branch is empty when HEAD is detached.
	Branch string
	// Head is the commit's hash, which is empty before the first commit.
	Head string
	// Changed lists the files that are modified, staged or untracked, from the repository's top.
	Changed []string
}

// ReadStatus returns the state of the working tree that holds dir.
func ReadStatus(ctx context.Context, dir string) (Status, error) {
	out, err := run(ctx, dir, "status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--untracked-files=all")
	if err != nil {
		return Status{}, err
	}
	var status Status
	lines := strings.Split(out, "\x00")
	for i := 0; i < len(lines); i++ {
		switch kind, rest, _ := strings.Cut(lines[i], " "); kind {
		case "#":
			status.readHeader(rest)
		case "?":
			status.Changed = append(status.Changed, rest)
		case "1": // changed
			status.Changed = append(status.Changed, afterFields(rest, 7))
		case "2": // renamed, with the old name to follow
			status.Changed = append(status.Changed, afterFields(rest, 8))
			i++
		case "u": // unmerged
			status.Changed = append(status.Changed, afterFields(rest, 9))
		}
	}
	return status, nil
}

func (s *Status) readHeader(header string) {
	switch name, value, _ := strings.Cut(header, " "); {
	case name == "branch.oid" && value != "(initial)":
		s.Head = value
	case name == "branch.head" && value != "(detached)":
		s.Branch = value
	}
}

func afterFields(line string, n int) string {
	fields := strings.SplitN(line, " ", n+1)
	return fields[len(fields)-1]
}

// RecentCommits returns up to n commits, newest first, each as its short hash and subject.
// It fails before the first commit.
func RecentCommits(ctx context.Context, dir string, n int) ([]string, error) {
	out, err := run(ctx, dir, "log", "-z", "--no-show-signature", "--format=%h %s", "--max-count="+strconv.Itoa(n))
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

func run(ctx context.Context, dir string, args ...string) (string, error) {
	// Without the first flag, git status takes a lock that a command of Claude's could run into.
	cmd := exec.CommandContext(ctx, "git", append([]string{"--no-optional-locks", "-C", dir}, args...)...)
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
