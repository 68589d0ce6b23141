package options

import (
	"strings"
	"testing"

	"github.com/rba/rba/internal/shellcode"
)

func TestACommandOverTheLimitIsNotParsed(t *testing.T) {
	if _, flaw := parseShell(strings.Repeat("$(", 2<<20)); flaw == nil || !strings.Contains(flaw.Fact, "over the limit") {
		t.Errorf("got %+v", flaw)
	}
	if _, flaw := parseShell(strings.Repeat("a", shellcode.MaxSize)); flaw != nil {
		t.Errorf("a command at the limit: %+v", flaw)
	}
}
