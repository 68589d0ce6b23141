package validate

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func onDisk(t testing.TB, files Example) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "a folder")
	if err := os.CopyFS(dir, files.FS()); err != nil {
		t.Fatal(err)
	}
	return dir
}

func readText(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t testing.TB, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func symlink(t testing.TB, target, name string) {
	t.Helper()
	_ = os.Remove(name) // the link may take a file's place
	if err := os.Symlink(target, name); err != nil {
		t.Skipf("no symbolic links here: %v", err)
	}
}

func mustCheck(t testing.TB, paths ...string) *Report {
	t.Helper()
	report, err := Paths(paths...)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// verdict sums up errors and warnings as "error rule, warning rule", which is "" for none.
func verdict(findings []Finding) string {
	var parts []string
	for _, f := range findings {
		if f.Severity != Info {
			parts = append(parts, fmt.Sprint(f.Severity, " ", f.Rule))
		}
	}
	return strings.Join(slices.Compact(parts), ", ")
}

func expect(t *testing.T, files Example, want string) {
	t.Helper()
	if found := findingsIn(t, files); verdict(found) != want {
		t.Errorf("want %q, got %v\nin %v", want, found, files)
	}
}

func oneFile(path, text string) Example { return Example{{Path: path, Text: text}} }

// expand fills in @H, a sound handler, and @G, a list with a sound group.
var expand = strings.NewReplacer("@G", `[{"matcher": "Bash", "hooks": [`+lintHandler+`]}]`, "@H", lintHandler).Replace
