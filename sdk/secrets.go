package sdk

import (
	"path/filepath"

	"github.com/rba/rba/sdk/secret"
)

// Secrets returns a Masker that also knows the values in the project's own files of secrets, such as
// .env. Pass text through it before that goes to a log, a server or Claude.
func (e *Event) Secrets() *secret.Masker {
	return memoized(e.ofProcess, func() *secret.Masker {
		project := e.SecretFiles()
		return secret.NewMasker(project.Values(project.Files()))
	})
}

// SecretFiles returns the project, as the owner of files of secrets.
func (e *Event) SecretFiles() secret.Project {
	project := secret.Project{Root: e.Root(), Dir: e.Cwd}
	// A search of the home folder would take long, and makes macOS ask for access to each of its folders.
	if cache, err := e.cacheDir(); err == nil && filepath.IsAbs(cache) && !Within(project.Root, e.Home()) {
		project.Lists = filepath.Join(cache, "secret-files")
	}
	return project
}
