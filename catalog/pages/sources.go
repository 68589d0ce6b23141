package pages

import (
	"bytes"
	"fmt"
	"html/template"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk/secret"
)

// Limits on the source that one page shows. Files past them are listed by name.
const (
	maxShownFile = 256 << 10
	maxShownPage = 2 << 20
)

// A source is one of an entry's files, for review.
type source struct {
	Path string
	// Text has its secrets masked. It is empty when Omitted says why the file is not shown.
	Text, Omitted string
}

// sources returns the files that configure and make up the entry, the configuration first.
func (e *Entry) sources() ([]source, error) {
	private, err := e.Private()
	if err != nil {
		return nil, err
	}
	contents, err := e.UsedContents(e.isNotSource)
	files := contents.Files
	slices.SortStableFunc(files, func(a, b catalog.File) int { return readingOrder(a.Path) - readingOrder(b.Path) })
	sources, room := make([]source, len(files)), maxShownPage
	for i, file := range files {
		sources[i].Path = file.Path
		switch {
		case private.Reason(file.Path) != "" || mayHoldSecrets(file.Path):
			sources[i].Omitted = "may hold secrets"
		case bytes.IndexByte(file.Data, 0) >= 0 || !utf8.Valid(file.Data):
			sources[i].Omitted = "not text"
		case len(file.Data) > min(maxShownFile, room):
			sources[i].Omitted = "too long to show"
		default:
			sources[i].Text = secret.Mask(strings.TrimPrefix(string(file.Data), "\ufeff"))
			room -= len(file.Data)
		}
	}
	return sources, err
}

// isNotSource selects tests, dependencies, what rba generates, and pages that were written inside the entry.
func (e *Entry) isNotSource(name string) bool {
	switch base := path.Base(name); {
	case name == catalog.ReadmeFile, strings.HasSuffix(base, "_test.go"),
		slices.Contains([]string{"testdata", "node_modules", "vendor", places.Dir, ".gitignore", ".gitattributes"}, base):
		return true
	case name == catalog.LauncherFile:
		return e.Built || len(e.Includes) > 0
	case name == catalog.LibexecDir, name == catalog.BuildIDFile, name == catalog.RecorderFile:
		return e.Built
	}
	return e.Dir == "." && (name == "dist" || e.holdsPages(name))
}

func (e *Entry) holdsPages(dir string) bool {
	return slices.ContainsFunc([]string{HTMLIndex, MarkdownIndex}, func(index string) bool {
		data, err := e.ReadFile(path.Join(dir, index))
		return err == nil && isMarked(index, data)
	})
}

func readingOrder(name string) int {
	first := []string{
		catalog.HooksFile, catalog.PluginHooksFile, catalog.PluginFile, catalog.BundleMetaFile, catalog.MetaFile,
	}
	switch {
	case slices.Contains(first, name):
		return slices.Index(first, name) - len(first)
	case name == catalog.TestsFile:
		return catalog.MaxDepth + 1
	}
	return strings.Count(name, "/")
}

// mayHoldSecrets holds for files that go with an entry, yet are not for a page that may be public.
func mayHoldSecrets(name string) bool {
	base := path.Base(name)
	isHidden := strings.Contains("/"+name, "/.")
	configures := slices.Contains([]string{catalog.PluginFile, ".mcp.json", ".lsp.json"}, name)
	isPersonal := strings.Contains(base, ".local") || path.Ext(base) == ".log"
	return catalog.IsPrivate(name) || isPersonal || (isHidden && !configures)
}

// ID returns the anchor of the file on its entry's page.
func (s source) ID() string { return "file-" + strings.ReplaceAll(s.Path, " ", "_") }

// Lines says how long the file is.
func (s source) Lines() string {
	if n := strings.Count(strings.TrimRight(s.Text, "\r\n"), "\n") + 1; n > 1 {
		return fmt.Sprint(n, " lines")
	}
	return "1 line"
}

// HTML returns the file's text in colour.
func (s source) HTML() template.HTML { return highlight(languageOf(s.Path, s.Text), s.Text) }

func languageOf(name, text string) string {
	if shebang, _, _ := strings.Cut(text, "\n"); strings.HasPrefix(shebang, "#!") {
		for _, known := range [][2]string{{"python", "py"}, {"node", "js"}, {"sh", "sh"}} {
			if strings.Contains(shebang, known[0]) {
				return known[1]
			}
		}
	}
	return strings.TrimPrefix(path.Ext(name), ".")
}
