package source

import (
	"slices"
	"strings"
	"sync"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/sdk"
)

// spentScript is the stdin of an interpreter that has read its script from there.
var spentScript = &value{text: hole}

// readStdin returns what the current process has on stdin. To drain it is to read to its end.
func (m *machine) readStdin(at Span, drain bool) *value {
	if m.streams.in == spentScript {
		m.code.Rereads = append(m.code.Rereads, Reread{at, m.flow.Condition, true})
	}
	if m.streams.in != nil {
		return m.streams.in
	}
	// A function that reads only after some test most likely keeps what it has read.
	keepsIt := at == m.lastRead && m.calling != nil && m.flow.branch != m.calling.branch
	// Another script that reads only after some test may have been told what it needs, in its arguments.
	mayNotNeedIt := at.File != m.firstRead.File && m.flow.branch != m.running.branch
	if m.flow.drained && !keepsIt && !mayNotNeedIt {
		m.code.Rereads = append(m.code.Rereads, Reread{at, m.flow.Condition, false})
	}
	if !m.code.ReadsStdin {
		m.firstRead = at
	}
	m.code.ReadsStdin, m.flow.drained = true, m.flow.drained || drain
	m.lastRead = at
	m.counts.input++
	return &value{text: hole, origin: ofEvent | untrusted | rawEvent | anyTool}
}

// decode returns what a text holds as JSON.
func (m *machine) decode(json *value) *value {
	m.use(json.onlyAbsence())
	isWrapped := strings.IndexAny(json.text, "{[") == 0
	switch {
	case json.has(rawEvent) && !isWrapped:
		m.counts.input++
		m.counts.parses++
		return wholeEvent()
	case json.field != "":
		return json // a part of the event that was encoded again
	case json.absent != nil && json.isExact():
		return emptyInput(json.absent)
	}
	return madeFrom(json)
}

func wholeEvent() *value {
	return &value{text: hole, field: ".", origin: ofEvent | untrusted | anyTool}
}

// clientFields are the client's own words, which say nothing of what is being done.
var clientFields = []string{
	"session_id", "prompt_id", "tool_use_id", "agent_id", "transcript_path", "agent_transcript_path",
	"model", "context_window", "duration_ms", "cwd",
}

// plainFields hold a number, or a word that the client chooses, and so nothing that could be run.
var plainFields = []string{
	"agent_type", "permission_mode", "notification_type", "source", "trigger",
	"tool_input.timeout", "tool_response.exit_code", "tool_response.exitCode",
}

// field returns a member of a part of the event.
func (m *machine) field(of *value, key string, at Span) *value {
	if key == "" || strings.Contains(key, hole) {
		return madeFrom(of)
	}
	v := &value{text: hole, field: strings.TrimSuffix(of.field, ".") + "." + key, origin: ofEvent | untrusted}
	name := v.field[1:]
	m.code.Fields = append(m.code.Fields, Mark{at, name})
	mayBeAdded := m.addedFields[name] || m.reshapesEvent
	if known := m.siblingsOf(name); known != nil && !slices.Contains(known, key) && !mayBeAdded {
		return m.absent(Input{Mark: Mark{at, name}, Kind: Field, Known: m.knownFields()})
	}
	switch {
	case name == "hook_event_name":
		v.text, v.origin = string(m.handler.Event), fromHandler|ofEventName
	case name == "stop_hook_active":
		v.origin = ofStopFlag
	case name == "tool_name":
		v.origin = anyTool
	case name == "tool_input", name == "tool_response":
		v.origin |= anyTool
	case slices.Contains(plainFields, name):
		v.origin = ofEvent
	case slices.Contains(clientFields, name):
		v.origin = 0
	}
	return v
}

// eventFields gives the fields of each event, which are worked out when they are first needed.
var eventFields = sync.OnceValue(func() map[sdk.EventName]func() []string {
	fields := map[sdk.EventName]func() []string{}
	for _, event := range claude.Events {
		fields[event.Name] = sync.OnceValue(func() []string { return claude.Fields(event.Name) })
	}
	return fields
})

func (m *machine) ownFields() []string {
	if fields := eventFields()[m.handler.Event]; fields != nil {
		return fields()
	}
	return nil
}

// siblingsOf returns the keys of the object that would hold a field, or nil where they are not known.
func (m *machine) siblingsOf(field string) []string {
	switch parent, _ := splitName(field); parent {
	case "":
		return m.ownFields()
	case "tool_input":
		return m.toolFields(claude.InputFields)
	case "tool_response":
		return m.toolFields(claude.ResponseFields)
	}
	return nil
}

// toolFields returns the fields that any of the possible tools has, or nil if those of one are not known.
func (m *machine) toolFields(fieldsOf func(tool string) []string) (all []string) {
	for _, tool := range m.flow.tools {
		fields := fieldsOf(tool)
		if fields == nil {
			return nil
		}
		all = append(all, fields...)
	}
	return all
}

func (m *machine) knownFields() []string {
	known := slices.Clone(m.ownFields())
	for _, parent := range []string{"tool_input", "tool_response"} {
		if !slices.Contains(known, parent) {
			continue
		}
		for _, key := range m.siblingsOf(parent + ".") {
			known = appendNew(known, parent+"."+key)
		}
	}
	return known
}

// absent returns the value of an input that never arrives. That is empty, except on the walk that
// asks what the code would do with it.
func (m *machine) absent(input Input) *value {
	same := func(other *Input) bool {
		return other.Kind == input.Kind && (other.Text == input.Text || input.Kind == Argument)
	}
	i := slices.IndexFunc(m.code.Absent, same)
	if i < 0 {
		i, m.code.Absent = len(m.code.Absent), append(m.code.Absent, &input)
	}
	if first := m.code.Absent[i]; input.Kind == Argument && !first.Used && !first.Wanted {
		first.Mark = input.Mark // the arguments are one input, which is named where it is needed
	}
	if m.assumesInputs {
		return &value{text: hole, origin: ofEvent, absent: m.code.Absent[i]}
	}
	return emptyInput(m.code.Absent[i])
}

// argument returns a process's nth argument, counted from 1.
func (m *machine) argument(args []*value, n int, spelled Mark) *value {
	if n <= len(args) {
		return args[n-1]
	}
	return m.absent(Input{Mark: spelled, Kind: Argument})
}

// argumentCount returns the number of a process's arguments, to which some languages add the script's name.
func (m *machine) argumentCount(args []*value, extra int, at Span) *value {
	count := number(len(args) + extra).with(fromHandler)
	if len(args) == 0 {
		count.absent = m.argument(nil, 1, Mark{at, "argument 1"}).absent
	}
	if m.assumesInputs || slices.ContainsFunc(args, func(v *value) bool { return !v.isExact() }) {
		return unknown()
	}
	return count
}

// use notes that values go into what the hook does.
func (m *machine) use(values ...*value) {
	for _, v := range values {
		if v.absent != nil && m.assumesInputs {
			v.absent.Wanted = true
		} else if v.absent != nil {
			v.absent.Used = true
		}
		if v.has(anyTool) {
			m.actsOnAnyTool()
		}
	}
}

// actsOnAnyTool notes some work that, unless a test has led to it, is done for every call.
func (m *machine) actsOnAnyTool() {
	m.code.AnyTool = m.code.AnyTool || !m.flow.afterMatch
}

// getenv returns a variable of the environment.
func (m *machine) getenv(name string, at Span) *value {
	if v, ok := m.exported[name]; ok {
		return v
	}
	m.variables = append(m.variables, name)
	switch {
	case isFolderVariable(name), name == "HOME":
		return text(folderMark + "{" + name + "}")
	case name == "USERPROFILE":
		return text(homeDir)
	case name == "OSTYPE", name == "OS", name == "CLAUDE_CODE_REMOTE":
		return unknown().with(ofPlatform)
	case name == "BASH_VERSION", name == "BASH_VERSINFO", name == "BASH":
		return unknown().with(ofShellVersion)
	case m.handler.Unset != nil && m.handler.Unset(name) && !m.hidesVariables:
		return m.absent(Input{Mark: Mark{at, name}, Kind: Variable})
	}
	return unknown()
}

func (m *machine) export(name string, v *value) {
	m.exported[name], m.everExported[name] = v, true
	m.hidesVariables = m.hidesVariables || strings.Contains(name, hole)
}

// orElse returns a value that has a default.
func orElse(v, fallback *value) *value {
	switch {
	case v.absent != nil && (fallback.absent != nil || isPlaceholder(fallback, v.absent)):
		if !v.isAbsent() {
			return v
		}
		standIn := fallback.with(fromHandler)
		standIn.absent = v.absent
		return standIn
	case v.isAbsent(), v.isExact() && v.isEmpty():
		return fallback
	case v.isExact() && v.kind == textKind, fallback.isEmpty():
		return v
	}
	merged := either(v, fallback).clone()
	merged.absent = nil
	return merged
}

// isPlaceholder holds for a default that only stands in for an input. Any constant does so for a field,
// whereas an argument or a variable with a real default is an option.
func isPlaceholder(fallback *value, of *Input) bool {
	isEmptyList := fallback.kind == listKind && len(fallback.items) == 0
	if fallback.isEmpty() || fallback.text == "{}" || isEmptyList {
		return true
	}
	return fallback.isExact() && of.Kind == Field
}
