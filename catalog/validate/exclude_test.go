package validate

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestExcludeLeavesOutFilesAndFolders(t *testing.T) {
	legacy := legacyPlugin(evalsInput)
	dir := onDisk(t, slices.Concat(under("repo/a", legacy), under("repo/examples/b", legacy), under("repo/c/examples", legacy)))
	t.Chdir(dir)
	for glob, want := range map[string]string{
		"examples":              "a",
		"examples/":             "a",
		"examples/**":           "a examples",
		"./examples":            "a examples",
		"/examples":             "a examples",
		"repo/examples/*":       "a examples",
		"**/b":                  "a examples",
		"{a,b}":                 "examples",
		"a folder":              "a examples b", // what lies above the current folder plays no part
		"example":               "a examples b",
		"../a folder/repo/a":    "examples b",
		dir + "/repo/examples/": "a examples",
	} {
		report, err := Options{Exclude: []string{glob}}.Paths("repo")
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, r := range report.Results {
			got = append(got, r.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: checked %v, want %s", glob, got, want)
		}
	}
	for glob, cause := range map[string]string{"[a": "not a glob", "": "not a glob", "**": "leaves nothing"} {
		if _, err := (Options{Exclude: []string{glob}}).Paths("repo"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v", glob, err)
		}
	}
}

func TestAnExcludedFileIsNotRepairedAndEarnsNoTick(t *testing.T) {
	script := strings.ReplaceAll(evalsInput, "\n", "\r\n")
	dir := onDisk(t, legacyPlugin(script))
	_, report, err := Options{Exclude: []string{"*.sh"}}.Repair(dir)
	if err != nil || verdict(report.Findings()) != "error duplicate-key" {
		t.Fatalf("got %v, %v", report.Findings(), err)
	}
	if readText(t, filepath.Join(dir, "hook.sh")) != script || report.Results[0].status(QuotesInput) != NotRun {
		t.Errorf("the script was repaired, or its item is %s", report.Results[0].status(QuotesInput))
	}
}
