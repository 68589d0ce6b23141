package socketcheck

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/arrivals"
	"github.com/rba/rba/hooks/socket-check/internal/files"
	"github.com/rba/rba/hooks/socket-check/internal/lookup"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

const maxFindings = 4 // for one package; an old release can have dozens of advisories

func bulletList(items []item) string {
	var lines []string
	for _, it := range items {
		if line := "\n- " + it.text + "."; len(lines) == 0 || line != lines[len(lines)-1] {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "")
}

func (a *answer) describe(name, summary string, arrival arrivals.Arrival) string {
	text := shown(name) + ": " + summary
	if arrival.File != "" {
		text += "; listed in " + a.shownPath(arrival.File)
	}
	return text
}

func summary(r lookup.Report) string {
	var parts []string
	if len(r.Blockers) > 0 {
		parts = append(parts, "REFUSED: "+firstFew(r.Blockers))
	}
	if len(r.Findings) > 0 {
		parts = append(parts, "found "+firstFew(r.Findings))
	}
	if len(r.Gaps) > 0 {
		parts = append(parts, "not checked: "+strings.Join(r.Gaps, "; "))
	}
	if r.Clean() {
		parts = append(parts, "no findings from Socket or OSV")
	}
	if len(r.Notes) > 0 && len(r.Blockers) == 0 {
		parts = append(parts, "note: "+firstFew(r.Notes))
	}
	return strings.Join(parts, "; ")
}

func firstFew(items []string) string {
	if len(items) > maxFindings {
		return fmt.Sprintf("%s; and %d more", strings.Join(items[:maxFindings], "; "), len(items)-maxFindings)
	}
	return strings.Join(items, "; ")
}

func advice(err error) string {
	if errors.Is(err, files.ErrChanged) {
		return " (change it with the Edit or Write tool, and its packages will be checked)"
	}
	return ""
}

// relative spells a file of the project from its root.
func (a *answer) relative(path string) string {
	if name, err := filepath.Rel(a.root, path); err == nil && sdk.Within(a.root, path) {
		return filepath.ToSlash(name)
	}
	return path
}

func (a *answer) shownPath(path string) string { return shown(a.relative(path)) }

// shown makes a piece of the call fit for a message. An address may hold a token.
func shown(text string) string { return textfile.Line(secret.MaskForLog(text), 200) }
