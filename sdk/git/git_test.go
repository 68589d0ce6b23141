package git_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/sdk/git"
	"github.com/rba/rba/sdk/hooktest"
)

func TestReadStatusListsEachFileOnce(t *testing.T) {
	p := hooktest.New(t, "status", nil)
	p.Write("? old name", "moved")
	p.Write("an edited file", "")
	p.Commit("Start")
	p.Git("mv", "? old name", "new name")
	p.Write("an edited file", "more")
	p.Write("folder/naïve", "")
	status, err := git.ReadStatus(t.Context(), p.Root)
	if want := []string{"an edited file", "new name", "folder/naïve"}; err != nil || !slices.Equal(status.Changed, want) {
		t.Errorf("got %q, %v", status.Changed, err)
	}
	if status.Branch != "main" || status.Head+"\n" != p.Git("rev-parse", "HEAD") {
		t.Errorf("got %+v", status)
	}
}

func TestAnErrorQuotesGit(t *testing.T) {
	p := hooktest.New(t, "status", nil)
	p.Write(".git", "gitdir: gone")
	if _, err := git.ReadStatus(t.Context(), p.Root); err == nil || !strings.Contains(err.Error(), "git status: fatal:") {
		t.Errorf("got %v", err)
	}
}
