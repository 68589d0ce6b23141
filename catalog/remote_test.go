package catalog

import (
	"strings"
	"testing"
)

func TestCredentialsLeaveAURL(t *testing.T) {
	for remote, want := range map[string]string{
		"https://dev:SECRET@example.com/a.git":     "https://example.com/a.git",
		"https://SECRET@example.com/a.git":         "https://example.com/a.git",
		"https://dev:SE@CRET@example.com/a.git":    "https://example.com/a.git",
		"https://dev:SE/CRET@example.com/a.git":    "https://example.com/a.git",
		"https://dev:SE#CRET@example.com/a.git":    "https://example.com/a.git",
		"https://example.com/a.git?token=SECRET":   "https://example.com/a.git",
		"ssh://git:SECRET@example.com:2222/a.git":  "ssh://git@example.com:2222/a.git",
		"ssh://git@example.com/a.git":              "ssh://git@example.com/a.git",
		"git@example.com:team/a.git":               "git@example.com:team/a.git",
		"https://example.com:8443/@team/hooks.git": "https://example.com:8443/@team/hooks.git",
	} {
		if got := (Info{Source: remote + "#v1"}).PublicSource(); got != want+"#v1" {
			t.Errorf("%s#v1 becomes %s, want %s#v1", remote, got, want)
		}
		if place, ref := SplitRef(remote); place != remote {
			t.Errorf("%s has the ref %s", remote, ref)
		}
		if got := Redact("unable to access '"+remote+"/'", remote); strings.Contains(got, "CRET") {
			t.Errorf("a message about %s reads %q", remote, got)
		}
	}
}
