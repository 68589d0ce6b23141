package install

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/validate"
)

// The rules whose errors refuse an install. Any fault that would void a file does too.
var (
	// unloadable: the entry, one of its handlers or a handler's script would not load.
	unloadable = []string{
		"unreadable-file", "invalid-syntax", "wrong-wrapper", "handler-without-group", "malformed-hooks", "unknown-event",
		"invalid-manifest", "missing-component", "unknown-include", "unloadable-entry", "invalid-option",
		"missing-script", "path-outside-root", "broken-script", "not-executable", "missing-shebang", "crlf-script",
		"require-in-module",
	}
	unsafe = []string{"command-injection", "remote-code", "hardcoded-secret"}
)

// mostShown bounds the findings that one entry's install shows.
const mostShown = 10

// checkEntry refuses an entry that would not load or is certainly unsafe. Its other errors and
// warnings are the user's to weigh, so it returns them as warnings of the plan.
func checkEntry(entry *catalog.Entry) (warnings []string, err error) {
	if entry.Catalog.IsBuiltin() {
		return nil, nil // rba's own tests validate it
	}
	refusals, others := splitFindings(validate.Entry(entry))
	if len(refusals) > 0 {
		return nil, fmt.Errorf("%s would not work as it is, or is unsafe, so it is not installed:\n%w",
			entry.Name, validate.AsError(refusals))
	}
	return describeFindings(entry, others), nil
}

// splitFindings returns the findings that refuse an install, and those to warn of, the errors first.
func splitFindings(result *validate.Result) (refusals, warnings []validate.Finding) {
	var errors, others []validate.Finding
	for _, r := range append([]*validate.Result{result}, result.Includes...) {
		if r.Entry.Catalog.IsBuiltin() {
			continue
		}
		for _, f := range slices.Concat(r.Findings, r.Waived) {
			switch {
			case f.Severity == validate.Info || isHarmless(f):
			case f.Waiver != "" && !slices.Contains(unsafe, f.Rule):
			case f.Waiver == "" && refuses(f):
				refusals = append(refusals, f)
			case f.Severity == validate.Error:
				errors = append(errors, f)
			default:
				others = append(others, f)
			}
		}
	}
	return refusals, slices.Concat(errors, others)
}

func refuses(f validate.Finding) bool {
	doesNotLoad := f.Severity == validate.Error && slices.Contains(unloadable, f.Rule)
	// A second "rules" in a bundle's options would take the first out of every project that updates.
	isLoss := f.Severity == validate.Error && f.Rule == "duplicate-key"
	losesRules := isLoss && filepath.Base(f.File) == catalog.BundleMetaFile
	return f.DropsFile || doesNotLoad || losesRules || IsUnsafe(f)
}

// IsUnsafe reports whether a finding makes an entry too unsafe to install.
func IsUnsafe(f validate.Finding) bool {
	return f.Severity == validate.Error && slices.Contains(unsafe, f.Rule)
}

// isHarmless reports whether a finding in an entry's source would not reach the installed entry, or
// is for its catalog to mind. Building mends the modes and line endings of scripts, and leaves tests behind.
func isHarmless(f validate.Finding) bool {
	switch f.Rule {
	case "not-executable", "crlf-script":
		script, _, _ := readFile(f.File) // the rule has just read it
		isShell := f.Rule == "crlf-script" && filepath.Ext(f.File) == ".sh"
		return isShell || bytes.HasPrefix(script, []byte("#!"))
	case "invalid-tests", "untested-guard":
		return true
	}
	return f.Item == validate.HasMetadata || f.Item == validate.Documented
}

// describeFindings names files from the catalog's top, since a fetched one lies in a temporary folder.
func describeFindings(entry *catalog.Entry, findings []validate.Finding) []string {
	var lines []string
	for _, f := range findings[:min(len(findings), mostShown)] {
		if rel, err := filepath.Rel(entry.Catalog.Dir, f.File); err == nil {
			f.File = rel
		}
		line := fmt.Sprintf("%s:%d: %s [%s]", f.File, f.Line, f.Message, f.Rule)
		if f.Waiver != "" {
			line += "; its author waives this: " + f.Waiver
		}
		lines = append(lines, line)
	}
	if more := len(findings) - mostShown; more > 0 {
		lines = append(lines, fmt.Sprintf("rba validate shows %d more in the source of %s", more, entry.Name))
	}
	return lines
}

// checkSettings refuses to register handlers in a file that the client would ignore.
func checkSettings(name string, before, after settings) error {
	dropped := validate.Settings(name, after.data).Dropped()
	if len(dropped) == 0 {
		return nil
	}
	if already := validate.Settings(name, before.doc.Data).Dropped(); len(already) > 0 {
		return fmt.Errorf("no hook would fire, since Claude Code ignores the whole settings file as it is. Fix it and run "+
			"this again:\n%w", validate.AsError(already))
	}
	return fmt.Errorf("these handlers would make Claude Code ignore all of %s: %s", name, dropped[0].Message)
}
