package pages

import (
	"html/template"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/rba/rba/internal/english"
	"github.com/rba/rba/internal/search"
	"github.com/rba/rba/schemas"
	templates "github.com/rba/rba/templates/pages"
)

// HTMLIndex is the first page of the site.
const HTMLIndex = "index.html"

// HTML returns the static site.
func (s *Site) HTML() Output {
	pages := []Page{
		s.htmlPage("index", s.indexView, frame{Path: "index", Section: "catalog", Summary: s.Description()}),
		s.htmlPage("rules", rulesView, frame{
			Path: "rules", Section: "rules", Title: "Rules", Summary: "The mistakes that rba validate finds.",
		}),
		s.htmlPage("doctor", fixedView(doctorFindings()), frame{
			Path: "doctor", Section: "rules", Title: "Findings of rba doctor", Summary: "Why a hook is not firing.",
		}),
		s.htmlPage("standard", standardView, frame{
			Path: "standard", Section: "standard", Title: "The standard",
			Summary: "When to write a hook, and what a good one does.",
		}),
		{Path: "index.json", render: s.indexJSON},
		indexScript("entry-words.js", "entryWords", func() *search.Index { return newSearcher(s.Entries).index }),
		indexScript("topic-words.js", "topicWords", topicIndex),
	}
	for _, e := range s.Entries {
		layout, view := "entry", func() (any, error) { return s.htmlEntryView(e) }
		if e.Fault != nil {
			layout, view = "broken", fixedView(e)
		}
		f := frame{Path: e.Page(), Section: "catalog", Title: e.Name, Summary: e.Meta.Description}
		pages = append(pages, s.htmlPage(layout, view, f))
	}
	for _, r := range allRules() {
		f := frame{Path: r.Page(), Section: "rules", Title: r.Name, Summary: r.Summary}
		pages = append(pages, s.htmlPage("rule", fixedView(r), f))
	}
	pages = slices.Concat(pages, assets(), schemaPages())
	return Output{Pages: pages, extensions: []string{".html", ".css", ".js", ".json"}}
}

// fixedView is for the view of a page that has nothing left to work out.
func fixedView(view any) func() (any, error) {
	return func() (any, error) { return view, nil }
}

// A frame is what every page's template is given. View is the page's own data.
type frame struct {
	Site                          *Site
	Path, Section, Title, Summary string
	View                          any
}

// Root returns the way from the page to the top of the site.
func (f frame) Root() string { return strings.Repeat("../", strings.Count(f.Path, "/")) }

func (s *Site) htmlPage(layout string, view func() (any, error), f frame) Page {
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
		"count": english.Count, "topics": Topics,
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
		read := func() ([]byte, error) { return fs.ReadFile(files, name) }
		pages[i] = Page{Path: path.Join(folder, path.Base(name)), render: read}
	}
	return pages
}

// A list is a page's items, with their search box and filters.
type list[T any] struct {
	Items []T
	// Filters are those that some item has a value for, and FilterNames are all that a link may name.
	Filters     []filter
	FilterNames []string
	// Noun names one item, and Plural several. Hint stands in the empty search box.
	Noun, Plural, Hint string
}

type indexView struct {
	list[*Entry]
	Lifecycle lifecycle
}

func (s *Site) indexView() (any, error) {
	listed := s.Listed()
	entries := list[*Entry]{
		Items: listed, Filters: withChoices(entryFilters(), listed, (*Entry).FilterValues), FilterNames: FilterNames(),
		Noun: "entry", Plural: "entries", Hint: "Search hooks, bundles and rules",
	}
	return indexView{entries, newLifecycle(s.Entries)}, nil
}

func rulesView() (any, error) {
	rules := allRules()
	return list[Rule]{
		Items: rules, Filters: withChoices(ruleFilters(), rules, Rule.FilterValues), FilterNames: namesOf(ruleFilters()),
		Noun: "rule", Plural: "rules", Hint: "Search rules, or paste a finding",
	}, nil
}

func standardView() (any, error) {
	markdown, err := renderMarkdown("standard", standardItems())
	if err != nil {
		return nil, err
	}
	toHTML := func(page string) string { return strings.TrimSuffix(page, ".md") + ".html" }
	text, err := prose{resolve: toHTML}.render(string(markdown))
	return struct {
		document
		Schemas []Page
	}{text, schemaPages()}, err
}

func (s *Site) htmlEntryView(e *Entry) (any, error) {
	view, err := s.entryView(e)
	if err == nil {
		view.Manual, err = s.renderManual(view)
	}
	return view, err
}
