package build

import (
	"fmt"

	"github.com/rba/rba/catalog"
)

var remedies = map[catalog.Privacy]string{
	catalog.HoldsSecrets: "let the hook read secrets from the environment",
	catalog.IgnoredByGit: "commit it there if the entry needs it",
}

// sharedFiles returns an entry's files, and warns of each that stays with its author.
func (f *Folder) sharedFiles(entry *catalog.Entry, skip func(name string) bool) ([]catalog.File, error) {
	contents, err := entry.UsedContents(skip)
	for _, file := range contents.Private {
		warning := fmt.Sprintf("%s is left out, since %s; %s", entry.Path(file.Path), file.Reason, remedies[file.Reason])
		f.Warnings = append(f.Warnings, warning)
	}
	f.Unused = append(f.Unused, contents.Unused...)
	return contents.Files, err
}
