package edited_test

import (
	"os"
	"testing"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/edited"
	"github.com/rba/rba/sdk/hooktest"
)

func TestFind(t *testing.T) {
	var glob string
	p := hooktest.New(t, "pages", func(e *sdk.Event) sdk.Verdict {
		file, err := edited.Find(e, []string{glob})
		if file == nil {
			return sdk.Fail(err)
		}
		return sdk.Tell("%s", file.Name)
	})
	for _, name := range []string{"docs/a.md", "docs/deep/b.mdx", "../outside.md"} {
		p.Write(name, "")
	}
	for link, target := range map[string]string{"site": "docs", "docs/out.md": "../../outside.md", "../alias": "app"} {
		if err := os.Symlink(target, p.Path(link)); err != nil {
			t.Fatal(err)
		}
	}
	find := func(file string) sdk.Verdict {
		return p.Run(hooktest.Tool("Write", sdk.ToolInput{FilePath: p.Path(file)}).Returning(nil))
	}
	for _, test := range []struct{ glob, file, want string }{
		{"docs/*.md", "docs/a.md", "docs/a.md"},
		{"./docs/**/*.{md,mdx}", "docs/deep/b.mdx", "docs/deep/b.mdx"},
		{"docs/*", "docs/deep/b.mdx", ""},
		{"docs", "docs/deep/b.mdx", "docs/deep/b.mdx"},
		{"**/deep/", "docs/deep/b.mdx", "docs/deep/b.mdx"},
		{"doc", "docs/a.md", ""},
		{"docs/*", "docs/gone.md", ""},
		{"site/*", "site/a.md", "site/a.md"},
		{"docs/*", "site/a.md", "docs/a.md"},
		{"docs/*", "../alias/docs/a.md", "docs/a.md"},
		{"**", "docs/out.md", ""},
		{"**", "../outside.md", ""},
	} {
		glob = test.glob
		if got := find(test.file); got.Context != test.want || got.Decision != sdk.Passed {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
	glob = "docs/{a,b"
	if got := find("docs/a.md"); got.Decision != sdk.Failed {
		t.Errorf("a broken glob gives %+v", got)
	}
}
