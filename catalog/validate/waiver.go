package validate

import (
	"path"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
)

// A waiver is an author's reason why a rule does not apply.
type waiver struct {
	rule, reason string
	// scope is nil when the waiver covers the whole subject.
	scope *scope
}

// A scope is what a built hook brought into a subject: a group, and the folder of its files.
type scope struct {
	file       string
	start, end int
	dir        string
}

// waiversIn returns the object in which a file may list waivers.
func waiversIn(file *File) *jsondoc.Node {
	switch file.Role {
	case HookMeta, BundleMeta, CatalogInfo:
		return file.Root.Get("waivers")
	case PluginHooks, SettingsFile:
		return file.Root.Get(catalog.WaiversKey)
	case Manifest, MarketplaceFile:
		return file.Root.Get("metadata").Get(catalog.WaiversKey)
	}
	return nil
}

func (s *Subject) waivers() []waiver {
	var waivers []waiver
	add := func(listed *jsondoc.Node, scope *scope) {
		for _, member := range listed.Members() {
			if reason := strings.TrimSpace(member.Str()); reason != "" {
				waivers = append(waivers, waiver{rule: member.Key.Text, reason: reason, scope: scope})
			}
		}
	}
	for _, file := range s.Files {
		add(waiversIn(file), nil)
		if dir, name := path.Split(file.Path); s.Kind == Project && name == catalog.BundleOptionsFile {
			add(s.peek(dir+catalog.BundleMetaFile).Get("waivers"), &scope{file: file.Path, end: len(file.Data)})
		}
	}
	if s.Entry != nil {
		for rule, reason := range s.Catalog.Waivers {
			waivers = append(waivers, waiver{rule: rule, reason: reason})
		}
	}
	// A hook keeps its waivers when it is built and installed.
	for _, h := range s.Handlers {
		launch, launched := catalog.ParseLaunch(h.Handler)
		if dir, _, found := h.Locate(launch.Root); launched && found && s.Kind != Hook {
			brought := &scope{file: h.File.Path, start: h.Group.Node.Start, end: h.Group.Node.End, dir: dir}
			for _, hook := range catalog.HooksOf(h.Handler) {
				if meta := s.builtHooks(dir)[hook]; meta != nil {
					add(meta.Root.Get("waivers"), brought)
				}
			}
			add(s.peek(path.Join(dir, catalog.BundleMetaFile)).Get("waivers"), brought)
		}
	}
	return waivers
}

// reasonToWaive returns "" for a finding that stands. No reason makes the client load a file that it drops.
func (r *Result) reasonToWaive(f Finding, at Span) string {
	for _, w := range r.waivers {
		if w.rule == f.Rule && !f.DropsFile && (w.scope == nil || w.scope.holds(at)) {
			return w.reason
		}
	}
	return ""
}

func (s *scope) holds(at Span) bool {
	if at.File.Path == s.file {
		return s.start <= at.Start && at.Start < s.end
	}
	return s.dir == "." || strings.HasPrefix(at.File.Path, s.dir+"/")
}
