package pages

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A prose turns Markdown into a part of a page. HTML in it stays text, images become links so
// that nothing is fetched, and a link that would lead nowhere becomes its text.
type prose struct {
	// idPrefix keeps the anchors of headings apart from the page's own, and demote is added to their levels.
	idPrefix string
	demote   int
	// resolve returns the address of a relative path, or "" when the site has nothing for it.
	resolve func(path string) string
}

// A document is rendered Markdown, with its main headings.
type document struct {
	HTML     template.HTML
	Contents []heading
}

type heading struct{ ID, Title string }

var markdownToHTML = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(literalRenderer{}, 0))),
	)
})

// render leaves out the document's title, since the page has its own.
func (p prose) render(markdown string) (document, error) {
	source := []byte(strings.ReplaceAll(strings.TrimPrefix(markdown, "\ufeff"), "\r\n", "\n"))
	doc := markdownToHTML().Parser().Parse(text.NewReader(source))
	if title, ok := doc.FirstChild().(*ast.Heading); ok && title.Level == 1 {
		doc.RemoveChild(doc, title)
	}

	var contents []heading
	ids := map[string]int{}
	for _, h := range descendants[*ast.Heading](doc) {
		title := plainText(h, source)
		id := p.idPrefix + cmp.Or(slug(title), "section")
		if ids[id]++; ids[id] > 1 {
			id = fmt.Sprintf("%s-%d", id, ids[id]-1)
			ids[id]++
		}
		if h.Level <= 2 {
			contents = append(contents, heading{id, title})
		}
		h.SetAttributeString("id", []byte(id))
		h.Level = min(max(h.Level, 2)+p.demote, 6)
	}
	for _, image := range descendants[*ast.Image](doc) {
		link := ast.NewLink()
		link.Destination = image.Destination
		link.AppendChild(link, ast.NewString([]byte(cmp.Or(plainText(image, source), "image"))))
		image.Parent().ReplaceChild(image.Parent(), image, link)
	}
	for _, link := range descendants[*ast.Link](doc) {
		link.Destination = []byte(p.address(string(link.Destination), ids))
		if _, nested := link.Parent().(*ast.Link); nested || len(link.Destination) == 0 {
			unwrap(link)
		}
	}
	for _, link := range descendants[*ast.AutoLink](doc) {
		if link.AutoLinkType == ast.AutoLinkURL && p.address(string(link.URL(source)), nil) == "" {
			link.Parent().ReplaceChild(link.Parent(), link, ast.NewString(link.Label(source)))
		}
	}

	var html bytes.Buffer
	err := markdownToHTML().Renderer().Render(&html, source, doc)
	return document{template.HTML(html.String()), contents}, err
}

func (p prose) address(destination string, ids map[string]int) string {
	switch target, err := url.Parse(destination); {
	case err != nil:
	case slices.Contains([]string{"http", "https", "mailto"}, target.Scheme):
		return destination
	case target.Scheme != "" || target.Host != "":
	case target.Path != "":
		return p.resolve(target.Path)
	case ids[p.idPrefix+target.Fragment] > 0:
		return "#" + p.idPrefix + target.Fragment
	}
	return ""
}

func descendants[T ast.Node](root ast.Node) []T {
	var found []T
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor never fails
		if wanted, ok := n.(T); ok && entering {
			found = append(found, wanted)
		}
		return ast.WalkContinue, nil
	})
	return found
}

func plainText(n ast.Node, source []byte) string {
	var all []byte
	for _, t := range descendants[*ast.Text](n) {
		all = append(all, t.Value(source)...)
	}
	return string(all)
}

func unwrap(n ast.Node) {
	for child := n.FirstChild(); child != nil; child = n.FirstChild() {
		n.Parent().InsertBefore(n.Parent(), n, child)
	}
	n.Parent().RemoveChild(n.Parent(), n)
}

// A literalRenderer shows raw HTML as text, which goldmark would drop, and colours code.
type literalRenderer struct{}

func (literalRenderer) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	for _, kind := range []ast.NodeKind{ast.KindRawHTML, ast.KindHTMLBlock, ast.KindFencedCodeBlock} {
		r.Register(kind, renderLiteral)
	}
}

func renderLiteral(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	var err error
	switch n := node.(type) {
	case *ast.FencedCodeBlock:
		code := highlight(string(n.Language(source)), string(n.Lines().Value(source)))
		_, err = fmt.Fprintf(w, "<pre tabindex=\"0\"><code>%s</code></pre>\n", code)
	case *ast.RawHTML:
		_, err = w.WriteString(string(highlight("", withoutComment(n.Segments.Value(source)))))
	case *ast.HTMLBlock:
		raw := n.Lines().Value(source)
		if n.HasClosure() {
			raw = slices.Concat(raw, n.ClosureLine.Value(source))
		}
		if shown := strings.TrimSpace(withoutComment(raw)); shown != "" {
			_, err = fmt.Fprintf(w, "<p>%s</p>\n", highlight("", shown))
		}
	}
	return ast.WalkSkipChildren, err
}

// withoutComment drops a leading HTML comment, such as those that mark a README's generated section.
func withoutComment(raw []byte) string {
	if _, after, closed := bytes.Cut(raw, []byte("-->")); closed && bytes.HasPrefix(bytes.TrimSpace(raw), []byte("<!--")) {
		return string(after)
	}
	return string(raw)
}
