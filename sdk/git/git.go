// Package git asks git about a working tree, and changes nothing in it.
package git

import (
	"context"
	"strconv"
	"strings"

	"github.com/rba/rba/sdk/internal/porcelain"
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
	out, err := run(ctx, dir,
		"status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--untracked-files=all")
	if err != nil {
		return Status{}, err
	}
	var status Status
	for _, entry := range porcelain.Parse(out) {
		if entry.Kind == '#' {
			status.readHeader(entry.Path)
		} else {
			status.Changed = append(status.Changed, entry.Path)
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

// RecentCommits returns up to n commits, newest first, each as its short hash and subject.
// It fails before the first commit.
func RecentCommits(ctx context.Context, dir string, n int) ([]string, error) {
	out, err := run(ctx, dir,
		"log", "-z", "--no-show-signature", "--format=%h %s", "--max-count="+strconv.Itoa(n))
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

func run(ctx context.Context, dir string, args ...string) (string, error) {
	return porcelain.Run(ctx, dir, args...)
}
