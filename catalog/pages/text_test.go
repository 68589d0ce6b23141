package pages

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestHighlight(t *testing.T) {
	brief := strings.NewReplacer(`<span class="`, "‹", `">`, ":", "</span>", "›")
	for _, test := range []struct{ language, code, want string }{
		{"go", "if a < 10 { s = `x` } // b", "‹k:if› a &lt; ‹n:10› { s = ‹s:`x`› } ‹c:// b›"},
		{"json", `{"a": [true, "b\"", 1]}`, `{‹p:"a"›: [‹k:true›, ‹s:"b\""›, ‹n:1›]}`},
		{"sh", "echo $# it's\nfi # end", "echo $# it‹s:'s›\n‹k:fi› ‹c:# end›"},
		{"yaml", "name: x", "‹p:name›: x"},
		{"unknown", "if <b>\r\n", "if &lt;b&gt;"},
		{"", "a\u202eb\x1b", "a⟨U+202E⟩b⟨U+001B⟩"},
	} {
		if got := brief.Replace(string(highlight(test.language, test.code))); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func FuzzHighlightKeepsEveryCharacter(f *testing.F) {
	f.Add("package a // <b>\nvar s = \"é\" + `x", "package a")
	f.Add(`{"a": "b\`, `{"a": "c"}`)
	f.Fuzz(func(t *testing.T, code, other string) {
		code, other = visible(code), visible(other)
		for _, language := range []string{"go", "json", "sh", "yaml", "js"} {
			p := painter{code: code, marked: changedBytes(code, other)}
			page := string(p.render(language))
			if textOf(page) != code || !utf8.ValidString(page) {
				t.Errorf("%s: %q became %q", language, code, page)
			}
		}
	})
}

func FuzzMarkdownTextStaysText(f *testing.F) {
	for _, seed := range []string{markup, "# a", "1. a", "2)", "- a", "a\n===", "    code", "`a`", "![a](b)", `a\`, "~~a~~", "<!-- a", "[a]: b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		want := singleLine(strings.TrimSpace(text))
		page := strings.TrimSuffix(strings.TrimPrefix(asGitHost(markdownText(text)), "<p>"), "</p>\n")
		if strings.Contains(page, "<") || textOf(page) != want {
			t.Errorf("%q became %q", text, page)
		}
	})
}

func TestProse(t *testing.T) {
	p := prose{idPrefix: "r-", demote: 1, resolve: func(path string) string { return map[string]string{"a.sh": "#file-a.sh"}[path] }}
	for markdown, want := range map[string]string{
		"# Title\n## Use\n## Use\n[b](#use-1)":      `<h3 id="r-use">Use</h3><h3 id="r-use-1">Use</h3><p><a href="#r-use-1">b</a></p>`,
		"[a](a.sh) [b](b.sh) [c](#c) [d](//host/d)": `<p><a href="#file-a.sh">a</a> b c d</p>`,
		"[a](JavaScript:x) <data:text/html,x>":      `<p>a data:text/html,x</p>`,
		"[![b](https://x/b.svg)](https://x/ci)":     `<p><a href="https://x/ci">b</a></p>`,
		"![](https://x/b.svg)":                      `<p><a href="https://x/b.svg">image</a></p>`,
		"Run it on <name>.<!-- note -->":            `<p>Run it on &lt;name&gt;.</p>`,
		"<!-- a --><b>\n\n<pre>\nx\n</pre>":         `<p>&lt;b&gt;</p><p>&lt;pre&gt;x&lt;/pre&gt;</p>`,
	} {
		if got := strings.ReplaceAll(string(must(p.render(markdown)).HTML), "\n", ""); got != want {
			t.Errorf("%q: got %s, want %s", markdown, got, want)
		}
	}
}

func FuzzProseMakesOnlyHarmlessElements(f *testing.F) {
	f.Add(teamFiles()["hooks/odd/README.md"])
	f.Add("[a](&#106;avascript:x)\n\n| a |\n|:-:|\n| <b> |\n```\"><b>\n<i>\n```")
	harmless := regexp.MustCompile(`^</?(p|h[2-6]|em|strong|del|code|pre|span|ul|ol|li|blockquote|hr|br|table|thead|tbody|tr|th|td|a)` +
		`( (id|class|title|start|tabindex|style)="[^"]*"| href="((?i:https?:|mailto:)|#)[^"]*")*>$`)
	f.Fuzz(func(t *testing.T, markdown string) {
		page := must(prose{resolve: func(string) string { return "" }}.render(markdown))
		for _, tag := range tagPattern.FindAllString(string(page.HTML), -1) {
			if !harmless.MatchString(tag) {
				t.Errorf("%q made %s", markdown, tag)
			}
		}
	})
}
