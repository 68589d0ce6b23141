package porcelain

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestOnlyAPlainIndexIsTakenToOverlookNothing(t *testing.T) {
	for _, test := range []struct {
		init, then []string
		want       bool
	}{
		{nil, []string{"status"}, false},
		{[]string{"--separate-git-dir=../apart"}, []string{"status"}, false},
		{nil, []string{"update-index", "--assume-unchanged", "the last"}, true},
		{nil, []string{"update-index", "--skip-worktree", "a"}, true},
		{nil, []string{"update-index", "--index-version=4"}, true},
		{nil, []string{"update-index", "--split-index"}, true},
		{[]string{"--object-format=sha256"}, []string{"status"}, true},
	} {
		root := t.TempDir()
		for _, name := range []string{"a", "ab", "the last"} {
			if err := os.WriteFile(filepath.Join(root, name), nil, 0o644); err != nil {
				t.Fatal(err)
			}
		}
		for _, args := range [][]string{append([]string{"init"}, test.init...), {"add", "."}, test.then} {
			if out, err := exec.Command("git", append([]string{"-C", root}, args...)...).CombinedOutput(); err != nil {
				t.Fatalf("git %s: %v: %s", args, err, out)
			}
		}
		if got := MayOverlookFiles(root); got != test.want {
			t.Errorf("after %s and %s: %v", test.init, test.then, got)
		}
	}
}

func FuzzIndex(f *testing.F) {
	f.Add([]byte(indexStart + "\x00\x00\x00\x01" + string(make([]byte, 64))))
	root := f.TempDir()
	if err := os.Mkdir(filepath.Join(root, ".git"), 0o755); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, index []byte) {
		if err := os.WriteFile(filepath.Join(root, ".git", "index"), index, 0o644); err != nil {
			t.Fatal(err)
		}
		MayOverlookFiles(root)
	})
}
