package e2e

import (
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/rba/rba/"

func TestImportsPointDownTheArchitecturesTables(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(filepath.Join(checkout, "docs/architecture.md"))
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for _, match := range regexp.MustCompile("(?m)^\\| `((?:cmd|catalog|hooks|sdk)[^`]*)` \\|").FindAllSubmatch(page, -1) {
		rows = append(rows, string(match[1]))
	}
	rowOf := func(name string) int {
		return slices.IndexFunc(rows, func(row string) bool {
			matches, _ := path.Match(row, name)
			return matches
		})
	}

	list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`,
		"./cmd/...", "./catalog/...", "./hooks/...", "./sdk/...")
	list.Dir = checkout
	listed, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(strings.ReplaceAll(string(listed), module, "")) {
		names := strings.Fields(line)
		importer, imports := names[0], names[1:]
		if strings.Contains(importer, "/internal/") {
			continue
		}
		if rowOf(importer) < 0 {
			t.Errorf("the page lacks %s", importer)
		}
		for _, imported := range imports {
			if row := rowOf(imported); row >= 0 && row <= rowOf(importer) {
				t.Errorf("%s imports %s, which the page does not put below it", importer, imported)
			}
		}
	}
}
