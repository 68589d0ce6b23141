package build

import (
	"strings"
	"testing"
)

func TestAnUnclosedSectionHidesNoneOfTheAuthorsText(t *testing.T) {
	opened := "Before.\n" + sectionStart + sectionNote + "\nGenerated.\n"
	if got := WithoutHooksSection(opened + sectionEnd + "After."); got != "Before.\nAfter." {
		t.Errorf("got %q", got)
	}
	if got := WithoutHooksSection(opened + "After."); !strings.HasSuffix(got, "After.") {
		t.Errorf("got %q", got)
	}
}
