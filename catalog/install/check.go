package install

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/validate"
)

// isHarmless reports whether an error in an entry's source would not reach the installed entry.
// Building mends the modes and line endings of scripts, and leaves tests behind.
func isHarmless(f validate.Finding) bool {
	switch f.Rule {
	case "not-executable", "crlf-script":
		script, _, _ := readFile(f.File) // the rule has just read it
		return bytes.HasPrefix(script, []byte("#!")) || f.Rule == "crlf-script" && filepath.Ext(f.File) == ".sh"
	case "invalid-tests":
		return true
	}
	return f.Item == validate.HasMetadata || f.Item == validate.Documented
}

// checkEntry refuses an entry that would not load, fire or block, or is unsafe. Thin metadata or
// documentation is for its catalog to mind.
func checkEntry(entry *catalog.Entry) error {
	if entry.Catalog.IsBuiltin() {
		return nil // rba's own tests validate it
	}
	faults := slices.DeleteFunc(validate.Entry(entry).Errors(), isHarmless)
	if len(faults) > 0 {
		return fmt.Errorf("%s would not work as it is, so it is not installed:\n%w", entry.Name, validate.AsError(faults))
	}
	return nil
}

// checkSettings refuses to register handlers in a file that the client would ignore.
func checkSettings(name string, before, after settings) error {
	dropped := validate.Settings(name, after.data).Dropped()
	if len(dropped) == 0 {
		return nil
	}
	if already := validate.Settings(name, before.doc.Data).Dropped(); len(already) > 0 {
		return fmt.Errorf("no hook would fire, since Claude Code ignores the whole settings file as it is. Fix it and run this again:\n%w", validate.AsError(already))
	}
	return fmt.Errorf("these handlers would make Claude Code ignore all of %s: %s", name, dropped[0].Message)
}
