package conformance

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/trial"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk"
)

// An answer is what one or more handlers do. In their commands, WORD becomes a word that no other answer has.
type answer []claude.Handler

// say prints a text and exits, with WORD on stderr. The word is split so that the command, which the client quotes, lacks it.
func say(stdout string, code int) claude.Handler {
	return claude.Handler{Command: fmt.Sprintf("printf %%s '%s'; echo 'WORD' >&2; exit %d", stdout, code)}
}

func specific(event sdk.EventName, members string) string {
	return fmt.Sprintf(`{"hookSpecificOutput": {"hookEventName": %q, %s}}`, event, members)
}

func guard(h claude.Handler) claude.Handler {
	h.OnFailure = "block"
	return h
}

func inBackground(h claude.Handler) claude.Handler {
	h.Async = true
	return h
}

func (a answer) registered(event sdk.EventName, condition string, word int) (all []claude.Registration) {
	for i, h := range a {
		h.Type, h.If = claude.Command, condition
		if h.Command = strings.ReplaceAll(h.Command, "WORD", fmt.Sprintf("word''%d.", word)); h.Args == nil {
			h.Command += fmt.Sprintf(" # %d", i)
		}
		all = append(all, claude.Registration{Event: event, Handler: h})
	}
	return all
}

// An effect is what can be seen of an outcome from outside the client.
type effect struct{ Stopped, ToClaude, ToUser, Rewritten bool }

func predict(t *testing.T, project string, handlers []claude.Registration, p claude.Payload, word int) effect {
	session := trial.Session{Project: project, Env: claudetest.Environ(t, project), Handlers: loaded("", handlers...)}
	o := trial.Combined(session.Fire(t.Context(), p))
	has := func(texts ...[]string) bool {
		return strings.Contains(strings.Join(slices.Concat(texts...), " "), fmt.Sprintf("word%d.", word))
	}
	event, _ := claude.LookupEvent(p.Event())
	stopped := event.CanBlock() && (o.Decision == claude.Refused || o.Decision == claude.Asked) // headless, nobody can say yes
	e := effect{Stopped: stopped, ToClaude: has(o.Reasons, o.Context), ToUser: has(o.Warnings), Rewritten: !stopped && (o.Input != nil || o.Output != nil)}
	if p.Event() == sdk.UserPromptSubmit && stopped {
		e.ToClaude, e.ToUser = false, has(o.Reasons)
	}
	return e
}

func TestAnswersBeforeACallDoTheSame(t *testing.T) {
	t.Parallel()
	on := func(members string) string { return specific(sdk.PreToolUse, members) }
	deny, ask, allow := on(`"permissionDecision": "deny", "permissionDecisionReason": "WORD"`),
		on(`"permissionDecision": "ask", "permissionDecisionReason": "WORD"`), on(`"permissionDecision": "allow"`)
	rewrite := on(`"updatedInput": {"command": "echo rewritten"}`)
	slow := claude.Handler{Command: "sleep 20", Timeout: 0.2}
	answers := []answer{
		{inBackground(say("", 1))}, {inBackground(say(deny, 0))}, {inBackground(say(on(`"additionalContext": "WORD"`), 0))},
		{say("", 0)}, {say("WORD", 0)}, {say("", 1)}, {say("", 2)}, {say("", 127)}, {slow},
		{guard(say("", 0))}, {guard(say("WORD", 0))}, {guard(say("", 1))}, {guard(slow)},
		{say(deny, 0)}, {say(deny, 1)}, {say(deny, 2)}, {say("\n "+deny+"\n", 0)}, {say("\ufeff"+deny, 0)},
		{say(ask, 0)}, {say(ask, 1)}, {say(allow, 0)}, {say(allow, 2)}, {guard(say(allow, 1))},
		{say("checking\n"+deny, 0)}, {say(deny+"\ndone", 0)}, {say(deny+"\n"+deny, 0)}, {guard(say(deny+"\n"+deny, 0))},
		{guard(say("{\"a\": 1}\n{\"a\": 2}", 0))}, {say(deny[:len(deny)-2], 0)}, {guard(say(deny[:len(deny)-2], 0))},
		{say("{nonsense}", 0)}, {say("{nonsense}", 2)}, {guard(say("{nonsense}", 0))},
		{say(`{"permissionDecision": "deny"}`, 0)}, {say(`{"decision": "block", "reason": "WORD"}`, 0)}, {say(`{"decision": "deny"}`, 0)},
		{say(`{"decision": "block", "reason": null}`, 0)}, {say(`{"decision": "block", "reason": "WORD", "x": null}`, 0)},
		{say(`{"hookSpecificOutput": {"permissionDecision": "deny"}}`, 0)}, {say(specific(sdk.PostToolUse, `"permissionDecision": "deny"`), 0)},
		{say(`{"decision": "block", "reason": "WORD", "hookSpecificOutput": {"hookEventName": "Stop"}}`, 0)},
		{say(`{"decision": "block", "reason": "WORD", "hookSpecificOutput": {}}`, 0)},
		{say(`{"decision": "block", "hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}`, 0)},
		{say(on(`"permissionDecision": "block"`), 0)}, {say(on(`"additionalContext": "WORD"`), 0)}, {say(`{"additionalContext": "WORD"}`, 0)},
		{say(on(`"additionalContext": "WORD"`), 1)}, {say(`{"systemMessage": "WORD"}`, 0)}, {say(`{"systemMessage": "WORD"}`, 2)},
		{say(rewrite, 0)}, {say(`{"updatedInput": {"command": "echo rewritten"}}`, 0)},
		{say(allow, 0), say(deny, 0)}, {say(allow, 0), say(ask, 0)}, {say(rewrite, 0), say("", 1)}, {say(rewrite, 0), say("", 2)},
	}
	for _, h := range []claude.Handler{
		{Command: `"$CLAUDE_PROJECT_DIR/refuse"`}, {Command: `$CLAUDE_PROJECT_DIR/refuse`}, {Command: `'${CLAUDE_PROJECT_DIR}/refuse'`},
		{Command: "${CLAUDE_PROJECT_DIR}/refuse", Args: []string{}}, {Command: "$CLAUDE_PROJECT_DIR/refuse", Args: []string{}},
		{Command: "sh", Args: []string{"${CLAUDE_PROJECT_DIR}/refuse"}}, {Command: "./refuse"}, {Command: `: "${CLAUDE_PLUGIN_ROOT}"; exit 2`},
	} {
		answers = append(answers, answer{h})
	}
	if isCurrent(t) { // first, since a background answer arrives with a later call
		answers = slices.Insert(answers, 0, answer{inBackground(say("", 2))})
	}
	compareToolAnswers(t, sdk.PreToolUse, answers)
}

func TestAnswersAfterACallDoTheSame(t *testing.T) {
	t.Parallel()
	on := func(members string) string { return specific(sdk.PostToolUse, members) }
	compareToolAnswers(t, sdk.PostToolUse, []answer{
		{say("WORD", 0)}, {say("", 1)}, {say("", 2)}, {guard(say("", 1))}, {say(`{"decision": "block", "reason": "WORD"}`, 0)},
		{say(on(`"additionalContext": "WORD"`), 0)}, {say(on(`"permissionDecision": "deny", "permissionDecisionReason": "WORD"`), 0)},
		{say(on(`"updatedToolOutput": {"stdout": "rewritten", "stderr": "", "interrupted": false}`), 0)},
		{say(on(`"updatedToolOutput": "rewritten"`), 0)}, {say(on(`"updatedToolOutput": {"output": "rewritten"}`), 0)},
		{say(on(`"updatedToolOutput": {"stdout": "rewritten", "stderr": ""}`), 0)},
	})
}

// compareToolAnswers makes a call for each answer in one session. An "if" keeps the others' handlers out of it.
func compareToolAnswers(t *testing.T, event sdk.EventName, answers []answer) {
	client, project := claudetest.New(t), claudetest.Dir(t, "my project")
	var handlers []claude.Registration
	var calls []claudetest.Call
	for i, a := range answers {
		command := fmt.Sprint("echo call ", i)
		handlers, calls = append(handlers, a.registered(event, "Bash("+command+")", i)...), append(calls, claudetest.Bash(command))
	}
	claudetest.WriteFiles(t, project, map[string]string{".claude/settings.json": settings(t, handlers...), "refuse": "#!/bin/sh\nexit 2\n"})
	session := client.Run(project, calls...)

	for i, result := range session.Calls {
		word := fmt.Sprintf("word%d.", i)
		got := effect{Stopped: !result.Ran(), ToClaude: session.ModelSaw(word), ToUser: session.UserSaw(word), Rewritten: strings.HasPrefix(result.Text, "rewritten")}
		if predicted := predict(t, project, handlers, payload(event, project, calls[i]), i); got != predicted {
			t.Errorf("%+v\nthe client: %+v\nthe model:  %+v", answers[i], got, predicted)
		}
	}
	t.Logf("compared %d answers", len(answers))
}

func TestAnswersToOtherEventsDoTheSame(t *testing.T) {
	t.Parallel()
	block := `{"decision": "block", "reason": "WORD"}`
	harmless := func(event sdk.EventName) []answer {
		return []answer{
			{say(`{"systemMessage": "WORD"}`, 0)}, {say("WORD", 0)}, {say("WORD", 1)}, {say(`{"additionalContext": "WORD"}`, 0)},
			{say(specific(sdk.PreToolUse, `"additionalContext": "WORD"`), 0)}, {say(specific(event, `"additionalContext": "WORD"`), 0)},
		}
	}
	missingScript := claude.Handler{Command: `echo "sh: 0: cannot open x: No such file" >&2; exit 2`}
	// The answers of one batch share a session, so only those that stop nothing come together.
	for _, batch := range []struct {
		event   sdk.EventName
		answers []answer
	}{
		// A headless client reports no warning from SessionStart, so that one cannot be compared.
		{sdk.SessionStart, append(harmless(sdk.SessionStart)[1:], answer{say("", 2)}, answer{say(block, 0)}, answer{guard(say("", 1))})},
		{sdk.UserPromptSubmit, harmless(sdk.UserPromptSubmit)},
		{sdk.UserPromptSubmit, []answer{{say("", 2)}}},
		{sdk.UserPromptSubmit, []answer{{guard(say("", 1))}}},
		{sdk.Stop, append(harmless(sdk.Stop)[:5], answer{guard(say("", 1))}, answer{missingScript})},
		{sdk.Stop, []answer{{say("", 2)}, {say(block, 0)}}},
		{sdk.PermissionRequest, []answer{{say(specific(sdk.PermissionRequest, `"decision": {"behavior": "deny", "message": "WORD"}`), 0)}}},
		{sdk.PermissionRequest, []answer{{say(specific(sdk.PermissionRequest, `"decision": {"behavior": "allow"}`), 0)}, {say("", 2)}, {say(block, 0)}}},
	} {
		client, project := claudetest.New(t), claudetest.Dir(t, "my project")
		var handlers []claude.Registration
		for i, a := range batch.answers {
			handlers = append(handlers, a.registered(batch.event, "", i)...)
		}
		claudetest.WriteFiles(t, project, map[string]string{".claude/settings.json": settings(t, handlers...)})
		call := claudetest.Bash("touch file")
		if batch.event == sdk.PermissionRequest {
			client.Allow = []string{}
		}
		session := client.Run(project, call)
		stopped := !session.Calls[0].Ran() || session.Turns > 2

		for i, a := range batch.answers {
			word := fmt.Sprintf("word%d.", i)
			got := effect{Stopped: stopped, ToClaude: session.ModelSaw(word), ToUser: session.UserSaw(word)}
			if predicted := predict(t, project, a.registered(batch.event, "", i), payload(batch.event, project, call), i); got != predicted {
				t.Errorf("%s %+v\nthe client: %+v\nthe model:  %+v", batch.event, a, got, predicted)
			}
		}
	}
}
