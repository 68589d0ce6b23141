// Package frontmatterguard has Claude correct a page whose frontmatter would break the site's build.
package frontmatterguard

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/edited"
	"github.com/rba/rba/sdk/textfile"
)

type options struct {
	Files []string `json:"files"`
	// Required lists fields by glob.
	Required map[string][]string `json:"required"`
	Dates    []string            `json:"dates"`
	// Allowed lists values by field.
	Allowed map[string]choices `json:"allowed"`
}

// maxShown keeps a page with hundreds of faults from filling Claude's context.
const maxShown = 50

// Hook checks a page after Claude has written it, and reports all of its faults at once.
func Hook(e *sdk.Event) sdk.Verdict {
	if e.Name != sdk.PostToolUse {
		return sdk.Pass()
	}
	opts := options{
		Files: []string{"src/content/{blog,skills}/**/*.{md,mdx}"},
		Dates: []string{"date", "pubDate", "publishDate", "publishedAt", "updatedDate", "updatedAt", "updated", "lastmod"},
	}
	if err := e.Options(&opts); err != nil {
		return sdk.Fail(err)
	}
	page, err := edited.Find(e, opts.Files)
	if page == nil {
		return sdk.Fail(err)
	}
	required, err := opts.requiredOf(page.Name)
	if err != nil {
		return sdk.Fail(err)
	}
	text, err := textfile.Read(page.Path)
	if err != nil {
		return sdk.Fail(err)
	}
	if strings.HasPrefix(text, "+++\n") {
		return sdk.Warn("frontmatter-guard reads YAML only, so it did not check the TOML frontmatter of %s.", page.Name)
	}
	faults := schema{required: required, dates: opts.Dates, allowed: opts.Allowed}.check(text)
	if len(faults) == 0 {
		return sdk.Pass()
	}
	return sdk.Refuse("[frontmatter-guard] The file was saved, but its frontmatter needs correcting:%s",
		report(page.Name, faults)).About("frontmatter", page.Name)
}

// requiredOf returns the fields of every glob that matches a page, or the usual two if none does.
func (o options) requiredOf(name string) ([]string, error) {
	fields, configured := []string{}, false
	for _, glob := range slices.Sorted(maps.Keys(o.Required)) {
		matched, err := edited.Match(name, glob)
		if err != nil {
			return nil, err
		}
		if matched {
			fields, configured = append(fields, o.Required[glob]...), true
		}
	}
	if !configured {
		return []string{"title", "description"}, nil
	}
	return fields, nil
}

func report(name string, faults []fault) string {
	var text strings.Builder
	for _, f := range faults[:min(len(faults), maxShown)] {
		fmt.Fprintf(&text, "\n%s:%d: %s", name, f.line, f.message)
	}
	if len(faults) > maxShown {
		fmt.Fprintf(&text, "\n... and %d more", len(faults)-maxShown)
	}
	return text.String()
}
