package catalog

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/internal/git"
)

func TestWhatIsPrivate(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	want := map[string]Privacy{
		".env": HoldsSecrets, ".env.local": HoldsSecrets, "id_rsa": HoldsSecrets, "conf/credentials.json": HoldsSecrets,
		"config.json": IgnoredByGit, "logs/a.txt": IgnoredByGit, "caf\u00e9 notes.log": IgnoredByGit,
		".env.example": "", "id_rsa.pub": "", "ca.pem": "", "secrets.py": "", "secrets/rules.txt": "", "kept.log": "",
	}
	files := map[string]string{".gitignore": "config.json\nlogs/\n*.log\n"}
	for name := range want {
		files["x/"+name] = "text"
	}
	want["secrets"] = "" // a folder
	dir := t.TempDir()
	claudetest.WriteFiles(t, dir, files)
	for _, command := range []string{"init -q", "add -f x/.env x/ca.pem x/kept.log"} {
		if _, err := git.Run(t.Context(), dir, nil, strings.Fields(command)...); err != nil {
			t.Fatal(err)
		}
	}
	private, err := PrivateIn(filepath.Join(dir, "x"))
	if err != nil {
		t.Fatal(err)
	}
	for name, reason := range want {
		if got := private.Reason(name); got != reason {
			t.Errorf("%s: got %q, want %q", name, got, reason)
		}
	}

	claudetest.WriteFiles(t, dir, map[string]string{".git/index": "damaged"})
	if _, err := PrivateIn(filepath.Join(dir, "x")); err == nil {
		t.Error("where git fails, ignored files would count as shared")
	}
}
