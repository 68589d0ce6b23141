package validate

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/agenthooks"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/agents"
	"github.com/rba/rba/internal/places"
)

// agentRules are about other agents. They say nothing in a project that shows no sign of one.
var agentRules = []*Rule{
	droppedByCopilot, misreadByCopilot, droppedByCodex, misreadByCodex, droppedByGemini, misreadByGemini,
}

// hooksFileOf returns the name of an agent's hooks file, beside a project's folder of Claude Code's.
func hooksFileOf(a *agents.Agent, config string) string {
	return path.Join(path.Dir(config), a.Folder, a.HooksFile)
}

// hasAgentsHooks reports whether a project has hooks in the file of some other agent.
func hasAgentsHooks(fsys fs.FS, config string) bool {
	return path.Base(config) == places.Dir && slices.ContainsFunc(agents.All[:], func(a *agents.Agent) bool {
		data, _ := readFile(fsys, hooksFileOf(a, config)) // an agent without such a file has a folder there, or nothing
		return bytes.Contains(data, []byte(`"hooks"`))
	})
}

// agentSubject returns the project whose other agent a file belongs to.
func agentSubject(name string) (Subject, bool) {
	top := filepath.Dir(filepath.Dir(name))
	for _, a := range agents.All {
		if !a.ReadsClaudes() && name == filepath.Join(top, a.Folder, a.HooksFile) {
			s := settingsSubject(filepath.Join(top, places.Dir, places.Settings))
			s.only = hooksFileOf(a, s.Dir)
			return s, true
		}
	}
	return Subject{}, false
}

// agentFile returns the project's hooks file of an agent, or nil. Its Doc is nil if it does not parse.
func (p *Pass) agentFile(a *agents.Agent) (*File, error) {
	if p.Kind != Project || path.Base(p.Dir) != places.Dir {
		return nil, nil
	}
	return p.foreignFile(hooksFileOf(a, p.Dir))
}

// foreignFile parses a file of another agent's that has hooks. It gets no role, so Claude Code's rules pass it over.
func (p *Pass) foreignFile(name string) (*File, error) {
	if !exists(p.FS, name) {
		return nil, nil
	}
	file, err := p.ReadFile(name)
	if path.Base(name) == places.Settings && !bytes.Contains(file.Data, []byte(`"hooks"`)) {
		return nil, nil
	}
	if err == nil && file.Doc == nil {
		file.Doc, err = jsondoc.ParseLoose(file.Data)
	}
	return file, err
}

// reportDropped reports why an agent loads nothing of its own file.
func (p *Pass) reportDropped(a *agents.Agent) {
	if file, err := p.agentFile(a); file != nil {
		p.reportFaults(a, file, err)
	}
}

func (p *Pass) reportFaults(a *agents.Agent, file *File, err error) {
	var faults []agenthooks.Fault
	if syntax, ok := errors.AsType[*jsondoc.Error](err); ok {
		faults = []agenthooks.Fault{{
			Start: syntax.Offset, End: syntax.Offset + 1, Cause: "it is not JSON: " + syntax.Message, Remedy: "mend it",
		}}
	} else if file.Doc != nil {
		faults = agenthooks.Faults(a, file.Doc)
	}
	for _, fault := range faults {
		p.Report(file.Range(fault.Start, fault.End), fault.Message(a), fault.Remedy)
	}
}

// agentHandlers returns the handlers in an agent's own file.
func (p *Pass) agentHandlers(a *agents.Agent) (*File, []claude.Listed) {
	file, _ := p.agentFile(a) // another rule reports one that does not parse
	if file == nil || file.Doc == nil {
		return nil, nil
	}
	listed, _ := claude.ReadEventMap(file.Doc, file.Doc.Root.Get("hooks"))
	return file, listed[:min(len(listed), maxHandlers)]
}

// isAddedByInstall reports whether a part of a group's matcher is a name that rba has added for Copilot or Cursor.
func (p *Pass) isAddedByInstall(g *Group, part string) bool {
	runsGo := func(h *WrittenHandler) bool { return h.Group == g && catalog.RunsGo(h.Handler) }
	return catalog.IsOtherAgentsTool(part) && slices.ContainsFunc(p.Handlers, runsGo)
}

// member returns the span of a member of a listed handler or of its group.
func (f *File) member(l claude.Listed, key string) Span {
	return f.At(cmp.Or(l.Node.Get(key), l.Node.Parent.Parent.Get(key), l.Node))
}

// agentExample returns a project with one handler in a file. The handler's members are given as lines.
func agentExample(name, top, event, group, handler string, others ...ExampleFile) Example {
	text := "{" + top + `"hooks": {"` + event + "\": [{\n" + group + "  \"hooks\": [{\n" + handler + "\n  }]\n}]}}\n"
	return append(Example{{Path: name, Text: text}}, others...)
}

const ignoresIf = ` ignores "if", so this hook runs, and may block, on every call that the matcher selects`

const lintMembers = `    "type": "command",
    "command": "make lint"`
