package frontmatterguard

import (
	"strings"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/hooktest"
)

const (
	post  = "src/content/blog/post.md"
	sound = "---\ntitle: T\ndescription: D\n"
)

func save(t *testing.T, options, name, page string) sdk.Verdict {
	p := hooktest.New(t, "frontmatter-guard", Hook)
	p.SetOptions(options)
	return p.Run(hooktest.Tool("Write", sdk.ToolInput{FilePath: p.Write(name, page)}).Returning(nil))
}

// wantFaults demands just these faults, each by the start of its line.
func wantFaults(t *testing.T, got sdk.Verdict, want ...string) {
	t.Helper()
	lines := strings.Split(got.Reason, "\n")[1:]
	ok := got.Decision == sdk.Refused && len(lines) == len(want)
	for i := 0; ok && i < len(want); i++ {
		ok = strings.Contains(lines[i], ".md:"+want[i])
	}
	if !ok {
		t.Errorf("got %v: %s\nwant %q", got.Decision, got.Reason, want)
	}
}

func TestSoundPagesPass(t *testing.T) {
	for _, page := range []string{
		sound + "---",
		sound + "---\nBody\n\n---\ntitle: [not frontmatter\n",
		"\ufeff\r\n--- \r\ntitle: T\r\ndescription: D\r\n---\t\r\n",
		"---\n# a comment\n'title': \"A: b\"\ndescription: |\n  ---\n  more\n---\n",
		"---\nbase: &base {title: &t 1984}\n<<: *base\ndescription: *t\n---\n",
		sound + "date: 2024-02-29\npubDate: 'Jul 08 2022'\nupdated: 2026-03-04T09:30:00.5+01:00\nlastmod: 2026-03-04 09:30\nupdatedDate:\n---\n",
	} {
		if got := save(t, "{}", post, page); got != sdk.Pass() {
			t.Errorf("%q gives %+v", page, got)
		}
	}
}

func TestFaultsComeAllAtOnceWithTheirLines(t *testing.T) {
	for page, want := range map[string][]string{
		"":                                  {"1: the frontmatter is missing"},
		"# Title\n" + sound + "---\n":       {"1: the frontmatter is missing"},
		"\n" + sound:                        {"2: the frontmatter is never closed"},
		"---\n---\n":                        {`1: the required field "description" is missing`, `1: the required field "title" is missing`},
		"---\n- a list\n---\n":              {"2: the frontmatter must be lines of"},
		sound + "note: a: b\n---\n":         {"4: the frontmatter is not valid YAML"},
		sound + "tags:\n\t- a\n---\n":       {"5: the frontmatter is not valid YAML"},
		sound + "tags: [a, b\nx: y\n---\n":  {"4: the frontmatter is not valid YAML"},
		sound + "note: \"open\nx: y\n---\n": {"4: the frontmatter is not valid YAML"},
		sound + "a: 'it's'\nx: y\n---\n":    {"4: the frontmatter is not valid YAML"},
		sound + "a: *bold*\nx: y\n---\n":    {"4: the frontmatter is not valid YAML"},
		sound + "a: *bold\nx: y\n---\n":     {"4: the frontmatter is not valid YAML"},
		sound + "a: b\n- c\nx: y\n---\n":    {"5: the frontmatter is not valid YAML"},
		sound + "a: [b,\n c]\nd: e: f\n---": {"6: the frontmatter is not valid YAML"},
		"---\r\nTitle: T\r\ndescription: ' '\r\ndate: 03/04/2026\r\ndate: x\r\npubDate: 2026-02-30\r\nupdated: [a]\r\n---\r\n": {
			`1: the required field "title" is missing; rename "Title" on line 2`,
			`3: the required field "description" is empty`,
			`4: "date" is "03/04/2026", which is not a valid date`,
			`5: "date" is already set on line 4`,
			`6: "pubDate" is "2026-02-30"`,
			`7: "updated" is a list`,
		},
		sound + strings.Repeat("# padding\n", 7000) + "---\n": {"1: the frontmatter is over the limit"},
	} {
		wantFaults(t, save(t, "{}", post, page), want...)
	}
}

func TestOptions(t *testing.T) {
	const options = `{
		"files": ["docs/**/*.md"],
		"required": {"docs/api/**": ["since"], "docs/api/v2/*": ["author.name", "since"], "docs/free/*": []},
		"dates": ["since"],
		"allowed": {"tags": ["go", "git"], "level": [true, 2000000]}
	}`
	wantFaults(t, save(t, options, "docs/api/v2/a.md", "---\nauthor: {url: x}\nlevel: 2000000\ndate: soon\ntags:\n- go\n- rust\n---\n"),
		`1: the required field "author.name"`, `1: the required field "since"`, `7: "tags" cannot be "rust"; choose from go, git`)
	wantFaults(t, save(t, options, "docs/a.md", "---\ntitle: T\nsince: soon\n---\n"), `1: the required field "description"`, `3: "since" is "soon"`)
	for _, name := range []string{"docs/free/a.md", post} {
		if got := save(t, options, name, "No frontmatter."); got != sdk.Pass() {
			t.Errorf("%s gives %+v", name, got)
		}
	}
}

func TestWhatItCannotCheckIsSaid(t *testing.T) {
	if got := save(t, "{}", post, "+++\ntitle = 'T'\n+++\n"); got.Decision != sdk.Passed || !strings.Contains(got.Warning, "TOML") {
		t.Errorf("TOML gives %+v", got)
	}
	if got := save(t, `{"required": {"[": []}}`, post, sound); got.Decision != sdk.Failed {
		t.Errorf("a broken glob gives %+v", got)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(sound + "a: &x {b: [*x]}\n<<: *x\ndate: 2026-03-04\ntags: [go]\n---\n")
	s := schema{required: []string{"title", "a.b"}, dates: []string{"date"}, allowed: map[string]choices{"tags": {"go"}}}
	f.Fuzz(func(t *testing.T, page string) {
		for _, fault := range s.check(page) {
			if fault.line < 1 || strings.Contains(fault.message, "\n") {
				t.Errorf("got %+v", fault)
			}
		}
	})
}

func TestAFaultRepeatsNoSecret(t *testing.T) {
	page := sound + "date: ghp_" + strings.Repeat("x7Kq", 9) + "\n---\n"
	wantFaults(t, save(t, "{}", post, page), `4: "date" is "[masked:github-token]"`)
}

func TestPagesAreCoveredAtAnyDepth(t *testing.T) {
	for name, want := range map[string]sdk.Decision{
		"src/content/blog/post/index.md":      sdk.Refused,
		"src/content/skills/en/2026/ship.mdx": sdk.Refused,
		"src/content/blog/post/data.json":     sdk.Passed,
		"src/content/blogroll/post/index.md":  sdk.Passed,
	} {
		if got := save(t, "{}", name, "# No frontmatter\n"); got.Decision != want {
			t.Errorf("%s gives %+v", name, got)
		}
	}
}
