package pages

import (
	"html/template"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/schemas"
	"github.com/rba/rba/sdk/secret"
	templates "github.com/rba/rba/templates/pages"
)

// HTMLIndex is the first page of the site.
const HTMLIndex = "index.html"

// HTML returns the static site.
func (s *Site) HTML() Output {
	pages := []Page{
		s.htmlPage(frame{Path: "index", Section: "catalog", Summary: s.Description()}, "index", s.indexView),
		s.htmlPage(frame{Path: "rules", Section: "rules", Title: "Rules", Summary: "The mistakes that rba validate finds."}, "rules", rulesView),
		s.htmlPage(frame{Path: "standard", Section: "standard", Title: "The standard", Summary: "When to write a hook, and what a good one does."}, "standard", standardView),
		{Path: "index.json", render: s.indexJSON},
	}
	for _, e := range s.Entries {
		view := func() (any, error) { return s.htmlEntryView(e) }
		pages = append(pages, s.htmlPage(frame{Path: e.Page(), Section: "catalog", Title: e.Name, Summary: e.Meta.Description}, "entry", view))
	}
	for _, r := range allRules() {
		view := func() (any, error) { return r, nil }
		pages = append(pages, s.htmlPage(frame{Path: r.Page(), Section: "rules", Title: r.Name, Summary: r.Summary}, "rule", view))
	}
	return Output{Pages: slices.Concat(pages, assets(), schemaPages()), extensions: []string{".html", ".css", ".js", ".json"}}
}

// A frame is what every page's template is given. View is the page's own data.
type frame struct {
	Site                          *Site
	Path, Section, Title, Summary string
	View                          any
}

// Root returns the way from the page to the top of the site.
func (f frame) Root() string { return strings.Repeat("../", strings.Count(f.Path, "/")) }

func (s *Site) htmlPage(f frame, layout string, view func() (any, error)) Page {
	return Page{Path: f.Path + ".html", render: func() (_ []byte, err error) {
		f := f // or the page would keep its view alive
		if f.View, err = view(); err != nil {
			return nil, err
		}
		f.Site = s
		var html strings.Builder
		err = htmlTemplates().ExecuteTemplate(&html, layout+".html", f)
		return []byte(visible(html.String())), err
	}}
}

var htmlTemplates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(sharedFuncs()).Funcs(template.FuncMap{
		"highlight": highlight, "json": jsonText, "inline": inlineHTML, "slug": slug, "compare": compare,
	}).ParseFS(templates.Files, "html/*.html"))
})

func sharedFuncs() map[string]any {
	return map[string]any{"capitalize": capitalize, "join": strings.Join}
}

// inlineHTML returns text as it stands, but for what is between backticks, which is code.
func inlineHTML(text string) template.HTML {
	return template.HTML(mapSpans(text, template.HTMLEscapeString, func(code string) string {
		return "<code>" + template.HTMLEscapeString(code) + "</code>"
	}))
}

func assets() []Page { return copies(templates.Files, "assets/*", "assets") }

func schemaPages() []Page { return copies(schemas.Files, "*.json", "schemas") }

// copies returns a page in a folder for each embedded file that a pattern matches.
func copies(files fs.FS, pattern, folder string) []Page {
	names, _ := fs.Glob(files, pattern) // only a malformed pattern fails
	pages := make([]Page, len(names))
	for i, name := range names {
		pages[i] = Page{Path: path.Join(folder, path.Base(name)), render: func() ([]byte, error) { return fs.ReadFile(files, name) }}
	}
	return pages
}

// A searchable is a list with its search box and filters.
type searchable[T any] struct {
	Items   []T
	Filters []filter
	// Noun names the items, and Hint stands in the empty search box.
	Noun, Hint string
}

type indexView struct {
	searchable[*Entry]
	Lifecycle lifecycle
}

func (s *Site) indexView() (any, error) {
	listed := s.Listed()
	view := indexView{Lifecycle: newLifecycle(s.Entries)}
	view.searchable = searchable[*Entry]{listed, withChoices(entryFilters(), listed, (*Entry).FilterValues), "entries", "Search hooks and bundles"}
	if len(listed) == 1 {
		view.Noun = "entry"
	}
	return view, nil
}

func rulesView() (any, error) {
	rules := allRules()
	return searchable[Rule]{rules, withChoices(ruleFilters(), rules, Rule.FilterValues), "rules", "Search rules"}, nil
}

func standardView() (any, error) {
	markdown, err := renderMarkdown("standard", standardItems())
	if err != nil {
		return nil, err
	}
	text, err := prose{resolve: func(page string) string { return strings.TrimSuffix(page, ".md") + ".html" }}.render(string(markdown))
	return struct {
		document
		Schemas []Page
	}{text, schemaPages()}, err
}

func (s *Site) htmlEntryView(e *Entry) (any, error) {
	view, err := s.entryView(e)
	if err != nil || !e.Shares(catalog.ReadmeFile) {
		return view, err
	}
	readme, err := e.ReadFile(catalog.ReadmeFile)
	if err != nil {
		return nil, err
	}
	if len(readme) > maxShownFile {
		view.Manual.HTML = "<p>The README is too long to show here.</p>"
		return view, nil
	}
	resolve := func(target string) string { return s.resolve(view, target) }
	view.Manual, err = prose{idPrefix: "readme-", demote: 1, resolve: resolve}.render(secret.Mask(build.WithoutHooksSection(string(readme))))
	return view, err
}

// resolve leads a link in a README to one of the entry's files, or to the page of another entry.
func (s *Site) resolve(view *entryView, target string) string {
	if i := slices.IndexFunc(view.Sources, func(file source) bool { return file.Path == path.Clean(target) }); i >= 0 {
		return "#" + view.Sources[i].ID()
	}
	dir := strings.TrimSuffix(path.Join(view.Dir, target), "/"+catalog.ReadmeFile)
	if e := s.byDir[dir]; e != nil && e.Catalog == view.Catalog {
		return "../" + e.Page() + ".html"
	}
	return ""
}
