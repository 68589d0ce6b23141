package pages

import (
	"bytes"
	"maps"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/sdk"
	templates "github.com/rba/rba/templates/pages"
)

// MarkdownIndex is the first of the Markdown pages.
const MarkdownIndex = "README.md"

// Markdown returns the pages for reading in a git host. They link to source files, and so need
// to know the folder that they will be in.
func (s *Site) Markdown(dir string) (Output, error) {
	toCatalog, err := s.pathFrom(dir)
	if err != nil {
		return Output{}, err
	}
	pages := []Page{
		markdownPage(MarkdownIndex, "index", fixedView(markdownIndexView{s, newLifecycle(s.Entries)})),
		markdownPage("rules.md", "rules", fixedView(allRules())),
		markdownPage("standard.md", "standard", fixedView(standardItems())),
	}
	for _, e := range s.Entries {
		pages = append(pages, markdownPage(e.Page()+".md", "entry", func() (any, error) {
			view, err := s.entryView(e)
			page := markdownEntryView{entryView: view}
			if toCatalog != "" && e.Catalog == s.Catalog {
				page.folder = path.Join("..", filepath.ToSlash(toCatalog), e.Dir)
			}
			return page, err
		}))
	}
	for _, r := range allRules() {
		pages = append(pages, markdownPage(r.Page()+".md", "rule", fixedView(r)))
	}
	return Output{Pages: pages, extensions: []string{".md"}}, nil
}

// pathFrom returns the way from a folder to the catalog. It is "" from outside the catalog's repository,
// where a link would spell out its place on this machine.
func (s *Site) pathFrom(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil || s.Catalog.Dir == "" {
		return "", err
	}
	from, top := sdk.RealPath(dir), sdk.RealPath(s.Catalog.Dir)
	if !sdk.Within(repositoryOf(top), from) {
		return "", nil
	}
	return filepath.Rel(from, top)
}

func repositoryOf(dir string) string {
	if repo, ok := sdk.FindRepository(dir); ok {
		return repo.Root
	}
	return dir
}

type markdownIndexView struct {
	*Site
	Lifecycle lifecycle
}

// A shelf is the entries that share a value of a facet. It stands in for the site's filters.
type shelf struct {
	Facet, Value string
	Entries      []*Entry
}

// Facets returns a shelf for each value of each facet.
func (v markdownIndexView) Facets() []shelf {
	var shelves []shelf
	listed := v.Listed()
	for i, facet := range new(catalog.Facets).All() {
		byValue := map[string][]*Entry{}
		for _, e := range listed {
			for _, value := range *e.Meta.All()[i].Values {
				byValue[value] = append(byValue[value], e)
			}
		}
		for _, value := range slices.Sorted(maps.Keys(byValue)) {
			shelves = append(shelves, shelf{facet.Name, value, slices.Compact(byValue[value])})
		}
	}
	return shelves
}

type markdownEntryView struct {
	*entryView
	// folder leads from the page to the entry's files, unless they are out of a link's reach.
	folder string
}

// Link returns a link to one of the entry's files, or its bare name where none can reach it.
func (v markdownEntryView) Link(file string) string {
	if v.folder == "" {
		return markdownCode(path.Join(v.Dir, file))
	}
	address := (&url.URL{Path: path.Join(v.folder, file)}).EscapedPath()
	return "[" + markdownCode(path.Join(v.Dir, file)) + "](" + address + ")"
}

// AllFindings returns the findings of the checklist, then the others.
func (v markdownEntryView) AllFindings() []note {
	var notes []note
	for _, c := range v.Checklist {
		notes = append(notes, c.Notes...)
	}
	return append(notes, v.Findings...)
}

// KeyFiles returns the files that a reviewer starts from. The others come and go as code is
// rearranged, which should not make the page stale.
func (v markdownEntryView) KeyFiles() []string {
	var files []string
	for _, file := range v.Sources {
		if readingOrder(file.Path) < 0 || file.Path == catalog.TestsFile {
			files = append(files, file.Path)
		}
	}
	return files
}

func markdownPage(name, layout string, view func() (any, error)) Page {
	return Page{Path: name, render: func() ([]byte, error) {
		data, err := view()
		if err != nil {
			return nil, err
		}
		return renderMarkdown(layout, data)
	}}
}

func renderMarkdown(layout string, data any) ([]byte, error) {
	var markdown bytes.Buffer
	err := markdownTemplates().ExecuteTemplate(&markdown, layout+".md", data)
	return append(bytes.TrimSpace(markdown.Bytes()), '\n'), err
}

var markdownTemplates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(sharedFuncs()).Funcs(template.FuncMap{
		"text": markdownText, "code": markdownCode, "cell": markdownCell, "fence": markdownFence,
		"language": languageOf, "outline": Outline,
		"inline": func(text string) string { return mapSpans(strings.TrimSpace(text), escapeMarkdown, markdownCode) },
	}).ParseFS(templates.Files, "markdown/*.md"))
})
