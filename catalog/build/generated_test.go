package build

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/claudetest"
)

func TestGeneratedPartsComeAndGoAroundTheAuthors(t *testing.T) {
	const (
		hooks  = "{\r\n\t\"hooks\": {\r\n\t\t\"Stop\": [ {\"hooks\": [{\"type\": \"command\", \"command\": \"mine\"}]} ]\r\n\t}\r\n}"
		readme = "# Kit\r\n\r\nMine.\r\n"
	)
	c := openCatalog(t, scriptHook("x", "true"), map[string]string{
		"hooks/x/meta.json":            `{"description": "<img src=x> and <!-- /rba:hooks -->"}`,
		"hooks/web/meta.json":          "{}",
		"hooks/web/hooks.json":         `{"Stop": [{"hooks": [{"type": "http", "url": "http://localhost"}]}]}`,
		"plugins/kit/hooks/hooks.json": hooks,
		"plugins/kit/README.md":        readme,
	})
	refresh := func(includes string) *Folder {
		claudetest.WriteFiles(t, c.Dir, map[string]string{"plugins/kit/rba-meta.json": `{"hooks": [` + includes + `]}`})
		bundle, err := catalog.Load(c.FS).Find("kit")
		check(t, err)
		files, err := Generated(bundle)
		check(t, err)
		check(t, WriteFiles(filepath.Join(c.Dir, "plugins/kit"), files...))
		return &Folder{Files: files}
	}

	first := refresh(`"x", "web"`)
	if got := string(first.get(catalog.ReadmeFile)); !strings.HasPrefix(got, readme) || !strings.Contains(got, "`PreToolUse` on `Bash`\r\n") || strings.Contains(got, "\n<img") {
		t.Errorf("the README is\n%s", got)
	}
	if got := string(first.get(catalog.PluginHooksFile)); !strings.Contains(got, `/run\" x true`) || !strings.Contains(got, "localhost") {
		t.Errorf("hooks.json is\n%s", got)
	}
	if second := refresh(`"x", "web"`); digest(second.Files) != digest(first.Files) {
		t.Error("a second run changed something")
	}
	if last := refresh(""); string(last.get(catalog.PluginHooksFile)) != hooks || strings.Contains(string(last.get(catalog.ReadmeFile)), "###") {
		t.Errorf("with no hooks left:\n%s\n%s", last.get(catalog.PluginHooksFile), last.get(catalog.ReadmeFile))
	}
}
