package git

import (
	"context"
	"strings"
)

// StagedFiles returns the files of the index that lie below dir: each one's hash, by its name from dir.
func StagedFiles(ctx context.Context, dir string) (map[string]string, error) {
	out, err := run(ctx, dir, "ls-files", "-z", "--stage")
	return hashesByName(out, 1), err
}

// CommittedFiles is like [StagedFiles], for the last commit. It fails before the first one.
func CommittedFiles(ctx context.Context, dir string) (map[string]string, error) {
	out, err := run(ctx, dir, "ls-tree", "-z", "-r", "HEAD")
	return hashesByName(out, 2), err
}

// UnstagedNames lists the files below dir that differ from the index: changed, deleted or untracked.
func UnstagedNames(ctx context.Context, dir string) ([]string, error) {
	out, err := run(ctx, dir, "ls-files", "-z", "--modified", "--others", "--exclude-standard")
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

// hashesByName reads records of the form "FIELD FIELD FIELD\tNAME", one field of which is the hash.
func hashesByName(out string, hashField int) map[string]string {
	hashes := map[string]string{}
	for record := range strings.SplitSeq(out, "\x00") {
		about, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) > hashField {
			hashes[name] = fields[hashField]
		}
	}
	return hashes
}
