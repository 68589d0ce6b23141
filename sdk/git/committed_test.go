package git_test

import (
	"maps"
	"testing"

	"github.com/rba/rba/sdk/git"
	"github.com/rba/rba/sdk/hooktest"
)

func TestCommittedGivesTheLastCommitsText(t *testing.T) {
	p := hooktest.New(t, "committed", nil)
	edited, empty := p.Write("web/a file", "one\nHEAD missing\n"), p.Write("empty", "")
	p.Git("init")
	if texts, err := git.CommittedTexts(t.Context(), p.Root, []string{edited}); err == nil {
		t.Errorf("before the first commit, got %q", texts)
	}
	p.Commit("Start")
	p.Write("web/a file", "two")
	untracked := p.Write("web/new 7", "three")

	texts, err := git.CommittedTexts(t.Context(), p.Root, []string{untracked, empty, edited})

	if want := map[string]string{edited: "one\nHEAD missing\n", empty: ""}; err != nil || !maps.Equal(texts, want) {
		t.Errorf("got %q, %v", texts, err)
	}
}
