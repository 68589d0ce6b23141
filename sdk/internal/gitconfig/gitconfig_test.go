package gitconfig

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

const sample = "\ufeff; comment\r\n[core]\r\n\ta = no\r\n[Alias] A = one # two\n b=\"!x # \\\"y\\\"\" z\\tq\n" +
	"\tc = long \\\nline\n[alias \"sub\"]\n d = no\n[include]\n\tpath = more\n"

func write(t testing.TB, file, text string) string {
	if err := os.WriteFile(file, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestValuesAreThoseThatGitGives(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "more"), "[alias]\ne = first\ne = last")
	file := write(t, filepath.Join(dir, "config"), sample)
	for _, key := range []string{"a", "b", "c", "d", "e"} {
		want, err := exec.Command("git", "config", "--includes", "--file", file, "alias."+key).Output()
		if got, found := Value([]string{file}, dir, "alias", key); found != (err == nil) || (found && got+"\n" != string(want)) {
			t.Errorf("%s is %q, not %q", key, want, got)
		}
	}
}

func FuzzValue(f *testing.F) {
	f.Add(sample)
	f.Add("[include]\npath = config\npath = ~/config")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		Value([]string{write(t, filepath.Join(dir, "config"), text)}, dir, "alias", "a")
	})
}
