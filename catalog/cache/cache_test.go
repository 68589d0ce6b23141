package cache

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestTheFoldersAreTheLaunchers(t *testing.T) {
	project, temp := t.TempDir(), t.TempDir()
	if err := os.Mkdir(filepath.Join(project, ".git"), 0o755); err != nil {
		t.Fatal(err)
	}
	later := Cache{filepath.Join(temp, "rba-dev"), filepath.Join(project, ".git", "rba")}
	for variables, first := range map[string]Cache{
		"HOME=/h":                   {"/h/.cache/rba"},
		"HOME=/h XDG_CACHE_HOME=/x": {"/x/rba"},
		"HOME=/h XDG_CACHE_HOME=/x RBA_CACHE_DIR=/r": {"/r"},
		"HOME=/h RBA_CACHE_DIR=relative":             nil,
		"":                                           nil,
	} {
		usual := []string{"HOME=", "XDG_CACHE_HOME=", "RBA_CACHE_DIR=", "USER=dev", "TMPDIR=" + temp}
		for _, variable := range append(usual, strings.Fields(variables)...) {
			name, value, _ := strings.Cut(variable, "=")
			t.Setenv(name, value)
		}
		got := Locate(project)
		if !slices.Equal(got, slices.Concat(first, later)) || slices.Contains(got.Outside(project), later[1]) {
			t.Errorf("with %q: got %q", variables, got)
		}
	}
}

func TestAFolderThatCannotServeIsPassedOver(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	if err := os.Symlink(t.TempDir(), spare()); err != nil {
		t.Fatal(err)
	}
	c := Cache{filepath.Join(os.DevNull, "rba"), spare(), filepath.Join(dir, "last")}
	if used, err := c.Put("x", []byte("program")); err != nil || used != c[2] {
		t.Errorf("it used %s (%v)", used, err)
	}
	if _, err := c[:2].Put("x", []byte("program")); err == nil || !strings.Contains(err.Error(), Variable) {
		t.Errorf("with no folder left: %v", err)
	}
}

func TestTheOldestExecutablesGo(t *testing.T) {
	c := Cache{t.TempDir()}
	for i := range MaxExecutables + 1 {
		name := fmt.Sprint("x", i)
		if _, err := c.Put(name, []byte(name)); err != nil {
			t.Fatal(err)
		}
		path, _ := c.Find(name)
		if err := os.Chtimes(path, time.Time{}, time.Now().Add(time.Duration(i-100)*time.Minute)); err != nil {
			t.Fatal(err)
		}
	}
	_, first := c.Find("x0")
	if _, second := c.Find("x1"); first || !second {
		t.Errorf("the first is kept: %t, and the second: %t", first, second)
	}
}
