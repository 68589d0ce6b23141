package build

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
)

// The comments between which rba writes a README's section on the included hooks.
const (
	sectionStart = "<!-- rba:hooks"
	sectionNote  = " (written by rba validate --fix from each hook's meta.json) -->"
	sectionEnd   = "<!-- /rba:hooks -->"
)

// withHooksSection returns a README with that section brought up to date, or added at its end.
func withHooksSection(readme []byte, entry *catalog.Entry, hooks []*catalog.Entry) []byte {
	text := cmp.Or(string(readme), fmt.Sprintf("# %s\n\n%s\n", entry.Name, Prose(entry.Meta.Description)))
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	before, rest, opened := strings.Cut(text, sectionStart)
	_, after, closed := strings.Cut(rest, sectionEnd)
	switch {
	case !opened:
		before, after = strings.TrimSuffix(text, newline)+newline+newline, newline
	case !closed: // with no end in sight, all that follows the opening line may be the author's
		_, after, _ = strings.Cut(rest, "-->")
	}
	section := sectionStart + sectionNote + "\n" + hooksSection(hooks) + sectionEnd
	return []byte(before + strings.ReplaceAll(section, "\n", newline) + after)
}

// WithoutHooksSection returns the part of a bundle's README that its author wrote.
func WithoutHooksSection(readme string) string {
	before, rest, _ := strings.Cut(readme, sectionStart)
	if _, after, closed := strings.Cut(rest, sectionEnd); closed {
		return before + after
	}
	return readme
}

func hooksSection(hooks []*catalog.Entry) string {
	if len(hooks) == 0 {
		return ""
	}
	var text strings.Builder
	text.WriteString("## Hooks\n")
	for _, hook := range hooks {
		meta := hook.Meta
		fmt.Fprintf(&text, "\n### %s\n\n%s\n\n- **Event and matcher:** %s\n",
			hook.Name, Prose(meta.Description), firings(hook))
		if meta.Why != "" {
			fmt.Fprintf(&text, "- **Why:** %s\n", Prose(meta.Why))
		}
		fmt.Fprintf(&text, "- **Side effects:** %s\n- **To disable:** %s\n", Prose(meta.SideEffects.String()),
			Prose(cmp.Or(meta.Disable, "Run rba disable "+hook.Name+".")))
	}
	return text.String()
}

func firings(hook *catalog.Entry) string {
	var firings []string
	for _, r := range hook.Handlers {
		firing := "`" + string(r.Event) + "`"
		if r.Matcher != "" {
			firing += " on `" + r.Matcher + "`"
		}
		if !slices.Contains(firings, firing) {
			firings = append(firings, firing)
		}
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(strings.Join(firings, "; ")), " "), "<!--", "<! --")
}

// Prose keeps an author's text from becoming, in Markdown, a tag, a link or a heading. Code spans stay as they are.
func Prose(text string) string {
	text = strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "<!--", "<! --")
	escape := strings.NewReplacer(`\`, `\\`, "<", `\<`, "[", `\[`, "*", `\*`, "`", "\\`")
	spans := strings.Split(text, "`")
	if len(spans)%2 == 0 || strings.Contains(text, "``") {
		spans = []string{text}
	}
	for i := 0; i < len(spans); i += 2 {
		spans[i] = escape.Replace(spans[i])
	}
	if text = strings.Join(spans, "`"); strings.HasPrefix(text, "#") {
		return `\` + text
	}
	return text
}
