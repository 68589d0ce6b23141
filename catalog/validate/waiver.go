package validate

import (
	"strings"

	"github.com/rba/rba/catalog/jsondoc"
)

// waiversKey holds the waivers of a hooks.json or settings file. The client ignores keys that it does not know.
const waiversKey = "x-rba-waivers"

// A waiver is an author's reason why a rule does not apply.
type waiver struct {
	rule, reason string
}

// waiversIn returns the object in which a file may list waivers.
func waiversIn(file *File) *jsondoc.Node {
	switch file.Role {
	case HookMeta, BundleMeta, CatalogInfo:
		return file.Root.Get("waivers")
	case PluginHooks, SettingsFile:
		return file.Root.Get(waiversKey)
	case Manifest, MarketplaceFile:
		return file.Root.Get("metadata").Get(waiversKey)
	}
	return nil
}

func (s *Subject) waivers() []waiver {
	var waivers []waiver
	for _, file := range s.Files {
		for _, member := range waiversIn(file).Members() {
			waivers = append(waivers, waiver{rule: member.Key.Text, reason: strings.TrimSpace(member.Str())})
		}
	}
	return waivers
}

// reasonToWaive returns "" for a finding that stands. No reason makes the client load a file that it drops.
func (r *Result) reasonToWaive(f Finding, _ Span) string {
	for _, w := range r.waivers {
		if w.rule == f.Rule && w.reason != "" && !f.DropsFile {
			return w.reason
		}
	}
	return ""
}
