package install

import (
	"fmt"
	"slices"

	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/sdk"
)

func (p *planner) warnOfSettings() {
	if name := p.scope.SettingsPath(); !p.after.equal(p.before) && p.scope.Name != User && !p.scope.inProject(name) {
		p.warnf("%s is a symbolic link, so the change goes to %s", name, sdk.RealPath(name))
	}
	if len(p.plan.Register) == 0 {
		return
	}
	for _, name := range []ScopeName{Local, Project, User} { // the first to have the setting decides
		scope, err := p.scope.Site.Scope(name)
		if err != nil {
			continue
		}
		settings, err := scope.readSettings()
		if err != nil || !settings.doc.Root.Get("disableAllHooks").Is(jsondoc.Bool) {
			continue
		}
		if settings.doc.Root.Get("disableAllHooks").Text == "true" {
			p.warnf("%s sets disableAllHooks, so no hook runs until that is removed", scope.SettingsPath())
		}
		return
	}
}

// warnOfOtherCopies tells of a hook that the plan turns off and that another scope still runs.
func (p *planner) warnOfOtherCopies() {
	everywhere, _ := p.scope.Site.Installed() // a lock that cannot be read is for its own scope to report
	for _, hook := range p.lock.HookNames() {
		if len(p.lock.Handlers(hook)) == 0 || len(p.next.Handlers(hook)) > 0 {
			continue
		}
		if i := slices.IndexFunc(everywhere, func(other Installed) bool {
			return other.Scope != p.scope.Name && slices.Contains(other.Hooks, hook) && !slices.Contains(other.Disabled, hook)
		}); i >= 0 {
			p.warnf("%s still runs from the %s scope; rba disable %[1]s --scope %[2]s turns that copy off",
				hook, everywhere[i].Scope)
		}
	}
}

func (p *planner) warnf(format string, args ...any) {
	p.plan.Warnings = append(p.plan.Warnings, fmt.Sprintf(format, args...))
}
