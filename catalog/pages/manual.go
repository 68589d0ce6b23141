package pages

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/sdk/secret"
)

// manual returns the part of the entry's README that its author wrote, with secrets masked.
func (e *Entry) manual() (string, error) {
	if !e.Shares(catalog.ReadmeFile) {
		return "", nil
	}
	readme, err := e.ReadFile(catalog.ReadmeFile)
	if len(readme) > maxShownFile {
		return "The README is too long to show here.", err
	}
	return secret.Mask(build.WithoutHooksSection(string(readme))), err
}

func (s *Site) renderManual(view *entryView) (document, error) {
	manual, err := view.manual()
	if err != nil || manual == "" {
		return document{}, err
	}
	resolve := func(target string) string { return s.resolve(view, target) }
	return prose{idPrefix: "readme-", demote: 1, resolve: resolve}.render(view.withSources(manual))
}

// installCommand captures an entry's name, and the rest of its command.
var installCommand = lazy.Regexp("\\brba install ([A-Za-z0-9][\\w.-]*\\w)([^`\n]*)")

// withSources adds --from to the commands that install this catalog's entries, which fail without it
// anywhere but in the catalog.
func (e *Entry) withSources(manual string) string {
	return installCommand().ReplaceAllStringFunc(manual, func(command string) string {
		parts := installCommand().FindStringSubmatch(command)
		name, rest := parts[1], parts[2]
		namesSource := strings.Contains(rest, "--from") || strings.HasSuffix(rest, `\`)
		if namesSource || len(e.Catalog.Named(name)) == 0 {
			return command
		}
		return catalog.InstallCommand(name, e.Source()) + rest
	})
}

// resolve leads a link in a README to one of the entry's files, or to the page of another entry.
func (s *Site) resolve(view *entryView, target string) string {
	isTarget := func(file source) bool { return file.Path == path.Clean(target) }
	if i := slices.IndexFunc(view.Sources, isTarget); i >= 0 {
		return "#" + view.Sources[i].ID()
	}
	dir := strings.TrimSuffix(path.Join(view.Dir, target), "/"+catalog.ReadmeFile)
	if e := s.byDir[dir]; e != nil && e.Catalog == view.Catalog {
		return "../" + e.Page() + ".html"
	}
	return ""
}
