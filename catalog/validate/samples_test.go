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

func TestEachSampleBreaksItsRuleAndSoundOnesBreakNone(t *testing.T) {
	dir := copySamples(t)
	rows := strings.Split(strings.TrimSpace(readText(t, filepath.Join(dir, "cases.tsv"))), "\n")[1:]
	for _, row := range rows {
		fields := strings.Split(row, "\t")
		plugin, rule, file := fields[0], fields[1], filepath.FromSlash(fields[2])
		t.Run(plugin, func(t *testing.T) {
			found := slices.DeleteFunc(mustCheck(t, filepath.Join(dir, plugin)).Findings(), func(f Finding) bool { return f.Severity == Info })
			if rule == "-" && len(found) > 0 {
				t.Errorf("a sound plugin has %v", found)
			}
			if rule != "-" && !slices.ContainsFunc(found, func(f Finding) bool { return f.Rule == rule && strings.HasSuffix(f.File, file) }) {
				t.Errorf("want %s in %s, got %v", rule, file, found)
			}
		})
	}
}
