package validate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// copySamples returns a folder of the sample plugins, with a made-up token where one has {token}.
func copySamples(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "plugins")
	if err := os.CopyFS(dir, os.DirFS("../../testdata/plugins")); err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(dir, "hardcoded-secret/hooks/hooks.json")
	writeFile(t, name, strings.Replace(readText(t, name), "{token}", "q4Zr8"+"LmT2x"+"Vb7Nc"+"K5wHd", 1))
	return dir
}

func TestEachSampleBreaksItsRuleAndSoundOnesBreakNone(t *testing.T) { checkSamples(t, copySamples(t)) }

func TestFormsFromPublicRepositoriesAreJudgedRightly(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "wild")
	if err := os.CopyFS(dir, os.DirFS("../../testdata/wild")); err != nil {
		t.Fatal(err)
	}
	checkSamples(t, dir)
}

// checkSamples holds each folder to its row in cases.tsv. The rule may be followed by a severity, as in rule:error.
func checkSamples(t *testing.T, dir string) {
	rows := strings.Split(strings.TrimSpace(readText(t, filepath.Join(dir, "cases.tsv"))), "\n")[1:]
	for _, row := range rows {
		fields := strings.Split(row, "\t")
		sample, file := fields[0], filepath.FromSlash(fields[2])
		rule, severity, _ := strings.Cut(fields[1], ":")
		t.Run(sample, func(t *testing.T) {
			isInfo := func(f Finding) bool { return f.Severity == Info }
			found := slices.DeleteFunc(mustCheck(t, filepath.Join(dir, sample)).Findings(), isInfo)
			isWanted := func(f Finding) bool {
				return f.Rule == rule && strings.HasSuffix(f.File, file) && (severity == "" || f.Severity == Severity(severity))
			}
			if rule == "-" && len(found) > 0 {
				t.Errorf("a sound sample has %v", found)
			}
			if rule != "-" && !slices.ContainsFunc(found, isWanted) {
				t.Errorf("want %s in %s, got %v", fields[1], file, found)
			}
		})
	}
}
