package doctor

import (
	"fmt"
	"slices"

	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/layout"
	"github.com/rba/rba/catalog/validate"
)

var moduleNames = map[layout.ModuleType]string{layout.CommonJS: "CommonJS", layout.ESModule: "an ES module"}

// checkFit reports what worked in a plugin, and does not where it is installed. An update mends it.
func (c *checkup) checkFit(scope *install.Scope, lock *install.Lock) {
	for _, name := range lock.Names() {
		update := "run " + scope.Command("update", name)
		if conflicts := scope.ModuleConflicts(name, lock.Entries[name]); len(conflicts) > 0 {
			c.reportModules(conflicts, update+", which gives it a package.json of its own")
		}
		if dead := scope.DeadNames(lock, name); len(dead) > 0 {
			at := place{file: dead[0].Path, Position: jsondoc.Position{Line: dead[0].Line}}
			message := fmt.Sprintf("%s names a skill or an agent with its plugin's prefix here%s, "+
				"and Claude Code knows it only without", name, andMore(len(dead)-1))
			c.report(at, validate.Warning, "dead-reference", message, update)
		}
	}
}

func (c *checkup) reportModules(conflicts []install.ModuleConflict, hint string) {
	first, severity, outcome := conflicts[0], validate.Warning, "Node cannot run it"
	if i := slices.IndexFunc(conflicts, func(m install.ModuleConflict) bool { return m.InHook }); i >= 0 {
		first, severity, outcome = conflicts[i], validate.Error, "its hook crashes and lets every call through"
	}
	// Validation may have seen the same, and would have the installed file edited.
	c.findings = slices.DeleteFunc(c.findings, func(f validate.Finding) bool {
		isScript := func(m install.ModuleConflict) bool { return m.Script == f.File }
		return f.Rule == "require-in-module" && slices.ContainsFunc(conflicts, isScript)
	})
	message := fmt.Sprintf("this script is written as %s, but %s makes Node read it as %s, so %s",
		moduleNames[first.Written], first.Manifest, moduleNames[first.ReadAs], outcome)
	c.report(place{file: first.Script}, severity, "wrong-module-type", message, hint)
}
