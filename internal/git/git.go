// Package git runs the user's own git, which knows their keys, credential helpers and proxies.
package git

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// ErrNotInstalled is the error of a machine without git.
var ErrNotInstalled = errors.New("git is not installed")

// Inside a git hook, these would aim git at the repository that is being committed to.
var repositoryVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_COMMON_DIR",
}

// Run runs git in dir, and returns what it printed, even when it fails, without the space around it.
func Run(ctx context.Context, dir string, stdin []byte, args ...string) (string, error) {
	output, err := Output(ctx, dir, stdin, args...)
	return strings.TrimSpace(string(output)), err
}

// Output is [Run] for output in which every byte counts.
func Output(ctx context.Context, dir string, stdin []byte, args ...string) ([]byte, error) {
	// The monitor is a program, which the configuration of someone else's repository may name.
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.fsmonitor=false"}, args...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stderr, cmd.WaitDelay = dir, bytes.NewReader(stdin), &stderr, time.Second
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains(repositoryVariables, name)
	})
	output, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		err = ErrNotInstalled
	case err != nil && stderr.Len() > 0:
		err = errors.New(strings.TrimPrefix(strings.TrimSpace(stderr.String()), "fatal: "))
	}
	return output, err
}
