package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestEditKeepsTheLinkAndTheModeAndWriteDoesNot(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "dotfiles", "settings.json"), filepath.Join(dir, "settings.json")
	if err := Write(target, []byte("first"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	if err := Edit(link, []byte("edited")); err != nil {
		t.Fatal(err)
	}
	if err := Write(link, []byte("replaced"), 0o644); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(target)
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o600 || string(data) != "edited" {
		t.Errorf("the link's target holds %q (%v, %v)", data, info, err)
	}
	if left, _ := os.ReadDir(dir); len(left) != 2 {
		t.Errorf("files were left behind: %v", left)
	}
}
