package socketcheck

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rba/rba/hooks/socket-check/internal/installs"
	"github.com/rba/rba/hooks/socket-check/internal/lookup"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

const maxFindings = 4 // for one package; an old release can have dozens of advisories

// decide gives the user and Claude the same list. An ask's reason reaches only the user and a
// refusal's only Claude, so each comes with a message for the other.
func decide(added, had []lookup.Report, found installs.Found, passClean bool) sdk.Verdict {
	// What the project already has is never held, and is mentioned only if there is something to say.
	reports := slices.Concat(added, slices.DeleteFunc(had, lookup.Report.Clean))
	var list strings.Builder
	for _, r := range reports {
		fmt.Fprintf(&list, "\n- %s: %s.", shown(r.Package.String()), summary(r))
	}
	for _, argument := range found.Unknown {
		fmt.Fprintf(&list, "\n- %s: not checked: only running the command would tell which package this is.", shown(argument))
	}
	for _, address := range found.Addresses {
		fmt.Fprintf(&list, "\n- %s: not checked: skipped, since it comes from no registry.", shown(address))
	}

	blocked := slices.ContainsFunc(reports, func(r lookup.Report) bool { return len(r.Blockers) > 0 })
	held := slices.ContainsFunc(added, func(r lookup.Report) bool { return !r.Clean() || !passClean })
	switch {
	case blocked:
		message := "socket-check refused this command, and nothing was installed:" + list.String()
		return sdk.Refuse("%s\nDo not fetch a refused package in another way. Tell the user, check the name's spelling, "+
			"and choose another package or version.", message).Warn("%s", message)
	case held || len(found.Unknown)+len(found.Addresses) > 0:
		return sdk.Ask("socket-check: confirm these packages (their own dependencies are not checked):%s", &list).
			Tell("socket-check asked the user to confirm these packages. Report what it found:%s", &list)
	case list.Len() > 0:
		message := "socket-check let this command through:" + list.String()
		return sdk.Warn("%s", message).Tell("%s", message)
	}
	return sdk.Pass()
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

// shown makes a piece of the command fit for a message. An address may hold a token.
func shown(text string) string { return textfile.Line(secret.MaskForLog(text), 200) }
