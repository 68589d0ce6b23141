package git

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// CommittedTexts returns the text that files have in the last commit of the repository that holds dir,
// by their absolute paths. Files that the commit lacks are left out. It fails where there is no
// commit.
func CommittedTexts(ctx context.Context, dir string, paths []string) (map[string]string, error) {
	var asked []string
	queries := []string{"HEAD"}
	for _, path := range paths {
		if name, err := filepath.Rel(dir, path); err == nil && !strings.Contains(name, "\n") {
			asked = append(asked, path)
			queries = append(queries, "HEAD:./"+filepath.ToSlash(name))
		}
	}
	cmd := exec.CommandContext(ctx, "git", "-C", dir, "cat-file", "--batch")
	cmd.Stdin, cmd.WaitDelay = strings.NewReader(strings.Join(queries, "\n")+"\n"), 100*time.Millisecond
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("git cat-file: %w", err)
	}
	_, rest, found := cutObject(string(out))
	if !found {
		return nil, errors.New("the repository has no commit")
	}
	texts := map[string]string{}
	for _, path := range asked {
		var text string
		text, rest, found = cutObject(rest)
		if found {
			texts[path] = text
		}
	}
	return texts, nil
}

// cutObject takes one answer from cat-file's output: "HASH TYPE SIZE" and the content, or
// "NAME missing".
func cutObject(out string) (content, rest string, found bool) {
	header, rest, _ := strings.Cut(out, "\n")
	size, err := strconv.Atoi(header[strings.LastIndexByte(header, ' ')+1:])
	if err != nil || size < 0 || size >= len(rest) {
		return "", rest, false
	}
	return rest[:size], rest[size+1:], true
}
