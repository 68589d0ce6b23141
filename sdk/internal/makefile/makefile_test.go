package makefile

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const sample = `# Tasks
OUT ?= dist
OUT ?= never
export FILES := a \
  b
FILES += ${OUT}
.PHONY: all clean fresh
all: clean
	@echo $@ $$HOME
define help
nothing: here
	rm -rf /
endef
clean tidy:
	-$(RM) $(FILES)

# The recipe goes on.
	rm -r $(OUT)/x
fresh: VERBOSE = 1
fresh: clean all ; echo done
`

func TestLinesAreThoseThatMakePrints(t *testing.T) {
	if _, err := exec.LookPath("make"); err != nil {
		t.Skip("make is not installed")
	}
	file := filepath.Join(t.TempDir(), "Makefile")
	if err := os.WriteFile(file, []byte(sample), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, operands := range [][]string{nil, {"tidy"}, {"fresh"}, {"clean", "OUT=build", "all"}} {
		cmd := exec.Command("make", append([]string{"-n", "-f", file}, operands...)...)
		cmd.Env = []string{}
		want, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, line := range Lines(sample, operands) {
			got = append(got, strings.Fields(line.Code)...)
		}
		if !slices.Equal(got, strings.Fields(string(want))) {
			t.Errorf("make %s prints\n%s, not %q", operands, want, got)
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add(sample, "fresh")
	f.Add("A = $(A)$(A)$(A)$(A)\na: a\n\t$(A) $(", "a")
	f.Fuzz(func(_ *testing.T, text, target string) { Lines(text, strings.Fields(target)) })
}
