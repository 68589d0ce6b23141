package claude

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
)

// An output is a JSON object that a handler printed, or one nested in it.
type output map[string]json.RawMessage

func (o output) text(field string) (text string) {
	_ = json.Unmarshal(o[field], &text) // a missing field is empty, and types have been checked
	return text
}

func (o output) object(field string) (nested output) {
	_ = json.Unmarshal(o[field], &nested)
	return nested
}

// A shape is what a field of the output may hold: a kind of value, or one of some words.
type shape struct {
	kind  string
	words []string
}

var (
	anyText   = shape{kind: "text"}
	anyBool   = shape{kind: "true or false"}
	anyObject = shape{kind: "an object"}
	anyList   = shape{kind: "a list"}
	anything  = shape{}
)

func oneOf(words ...string) shape {
	return shape{kind: "one of " + strings.Join(words, ", "), words: words}
}

func (s shape) accepts(value json.RawMessage) bool {
	var decoded any
	_ = json.Unmarshal(value, &decoded) // the whole has been parsed
	switch decoded := decoded.(type) {
	case string:
		if slices.Contains(s.words, decoded) || s.kind == anyText.kind {
			return true
		}
	case bool:
		return s.kind == anyBool.kind || s.kind == anything.kind
	case map[string]any:
		return s.kind == anyObject.kind || s.kind == anything.kind
	case []any:
		return s.kind == anyList.kind || s.kind == anything.kind
	}
	return s.kind == anything.kind
}

var topLevelShapes = map[string]shape{
	"continue": anyBool, "suppressOutput": anyBool, "stopReason": anyText, "decision": oneOf("approve", "block"),
	"reason": anyText, "systemMessage": anyText, "terminalSequence": anyText, "hookSpecificOutput": anyObject,
}

// specificShapes returns the fields of an event's hookSpecificOutput. An event with none rejects the object.
func specificShapes(event sdk.EventName) map[string]shape {
	shapes := map[string]shape{}
	switch event {
	case sdk.PreToolUse, sdk.PreSkillShellCommand:
		shapes = map[string]shape{
			"permissionDecision":       oneOf("allow", "deny", "ask", "defer"),
			"permissionDecisionReason": anyText, "updatedInput": anyObject,
		}
	case sdk.PreModelSwitch:
		shapes = map[string]shape{"permissionDecision": oneOf("allow", "deny", "ask"), "permissionDecisionReason": anyText}
	case sdk.PostToolUse:
		shapes = map[string]shape{
			"updatedToolOutput": anything, "updatedMCPToolOutput": anything, "classifierContext": anyText,
		}
	case sdk.PermissionRequest:
		shapes["decision"] = anyObject
	case sdk.PermissionDenied:
		shapes["retry"] = anyBool
	case sdk.UserPromptSubmit:
		shapes = map[string]shape{"sessionTitle": anyText, "suppressOriginalPrompt": anyBool}
	case sdk.UserPromptExpansion:
		shapes["suppressOriginalPrompt"] = anyBool
	case sdk.SessionStart:
		shapes = map[string]shape{
			"initialUserMessage": anyText, "sessionTitle": anyText, "watchPaths": anyList, "reloadSkills": anyBool,
		}
	case sdk.Elicitation, sdk.ElicitationResult:
		shapes = map[string]shape{"action": oneOf("accept", "decline", "cancel"), "content": anyObject}
	case sdk.CwdChanged, sdk.FileChanged:
		shapes["watchPaths"] = anyList
	case sdk.WorktreeCreate:
		shapes["worktreePath"] = anyText
	case sdk.MessageDisplay:
		shapes["displayContent"] = anyText
	}
	if event.TakesContext() {
		shapes["additionalContext"] = anyText
	}
	return shapes
}

// parseOutput reads stdout as the client does. Plain text gives neither an output nor an error.
func parseOutput(event sdk.EventName, stdout string) (output, error) {
	stdout = strings.TrimSpace(strings.TrimPrefix(stdout, "\ufeff"))
	if !strings.HasPrefix(stdout, "{") || !strings.HasSuffix(stdout, "}") {
		return nil, nil
	}
	var out output
	if err := json.Unmarshal([]byte(stdout), &out); err != nil {
		if isJSONLines(stdout) {
			return nil, nil
		}
		return nil, fmt.Errorf("its output looks like JSON but is not: %w", err)
	}
	if err := out.check(topLevelShapes); err != nil {
		return nil, err
	}
	specific := out.object("hookSpecificOutput")
	if specific == nil {
		return out, nil
	}
	named := sdk.EventName(specific.text("hookEventName"))
	if event == sdk.PreSkillShellCommand && named == sdk.PreToolUse { // so one guard of Bash can serve both
		named = event
	}
	shapes := specificShapes(named)
	switch {
	case named != event && len(shapes) > 0 && event != sdk.PermissionRequest && out.text("decision") == "block":
		delete(out, "hookSpecificOutput") // the block stands
	case named != event:
		return nil, fmt.Errorf(`its hookSpecificOutput needs "hookEventName": %q`, event)
	case len(shapes) == 0:
		return nil, fmt.Errorf("%s takes no hookSpecificOutput", event)
	case event == sdk.PermissionRequest && !oneOf("allow", "deny").accepts(specific.object("decision")["behavior"]):
		return nil, fmt.Errorf(`its hookSpecificOutput needs "decision": {"behavior": "allow" or "deny"}`)
	}
	return out, specific.check(shapes)
}

func (o output) check(shapes map[string]shape) error {
	for _, field := range slices.Sorted(maps.Keys(o)) {
		if s, known := shapes[field]; known && !s.accepts(o[field]) {
			return fmt.Errorf("%q in its output must be %s, not %.40s", field, s.kind, o[field])
		}
	}
	return nil
}

// isJSONLines holds for data with an object on each line, none of which is an answer.
func isJSONLines(text string) bool {
	for line := range strings.Lines(text) {
		var out output
		if strings.TrimSpace(line) != "" && json.Unmarshal([]byte(line), &out) != nil {
			return false
		}
		for field := range out {
			if _, isAnswer := topLevelShapes[field]; isAnswer && out.check(topLevelShapes) == nil {
				return false
			}
		}
	}
	return true
}

// misplaced describes the fields that would mean something elsewhere, and that the client passes over.
func (o output) misplaced(event sdk.EventName) []string {
	var ignored []string
	shapes, specific := specificShapes(event), o.object("hookSpecificOutput")
	for _, field := range []string{"permissionDecision", "additionalContext", "updatedInput", "updatedToolOutput"} {
		_, taken := shapes[field]
		if o[field] != nil && specific[field] == nil && taken {
			ignored = append(ignored, fmt.Sprintf("%q counts only inside hookSpecificOutput", field))
		} else if (o[field] != nil || specific[field] != nil) && !taken {
			ignored = append(ignored, fmt.Sprintf("%s takes no %q", event, field))
		}
	}
	return ignored
}

// OutputFields returns the sorted fields of an answer to the event: those at the top level, and
// those of its hookSpecificOutput besides hookEventName.
func OutputFields(event sdk.EventName) (top, specific []string) {
	return slices.Sorted(maps.Keys(topLevelShapes)), slices.Sorted(maps.Keys(specificShapes(event)))
}

// CheckOutputField returns why the client rejects a value, given as JSON, in a field of an answer
// or of its hookSpecificOutput. It returns nil for a value that fits, and for an unknown field.
func CheckOutputField(event sdk.EventName, specific bool, field, value string) error {
	shapes := topLevelShapes
	if specific {
		shapes = specificShapes(event)
	}
	return output{field: json.RawMessage(value)}.check(shapes)
}
