package git

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"
)

// Blobs returns the content of those of the objects that exist. Outside a repository there are none.
func Blobs(ctx context.Context, dir string, objects ...string) (contents [][]byte) {
	output, _ := Output(ctx, dir, []byte(strings.Join(objects, "\n")+"\n"), "cat-file", "--batch")
	for len(output) > 0 {
		var header []byte
		header, output, _ = bytes.Cut(output, []byte("\n"))
		var id, kind string
		var size int
		if _, err := fmt.Sscanf(string(header), "%x %s %d", &id, &kind, &size); err != nil || size >= len(output) {
			continue // the object is missing
		}
		if kind == "blob" {
			contents = append(contents, output[:size:size])
		}
		output = output[size+1:]
	}
	return contents
}

// History returns the last hundred versions of a file that were committed, the newest first.
func History(ctx context.Context, file string) [][]byte {
	dir, name := filepath.Dir(file), "./"+filepath.Base(file)
	commits, _ := Run(ctx, dir, nil, "--literal-pathspecs", "rev-list", "--max-count=100", "HEAD", "--", name)
	var objects []string
	for commit := range strings.FieldsSeq(commits) {
		objects = append(objects, commit+":"+name)
	}
	return Blobs(ctx, dir, objects...)
}
