package conformance

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/claudetest"
	"github.com/rba/rba/sdk"
)

// The client tells Claude of a failure exactly where onFailure makes it a refusal or feedback.
func TestOnFailureCountsOnTheSameEvents(t *testing.T) {
	t.Parallel()
	events := []sdk.EventName{
		sdk.SessionStart, sdk.PreSkillShellCommand, sdk.PermissionRequest, sdk.PostToolUseFailure,
		sdk.SubagentStart, sdk.SubagentStop, sdk.TaskCreated, sdk.TaskCompleted, sdk.Stop,
	}
	client, project := claudetest.New(t), claudetest.Dir(t, "my project")
	var handlers []claude.Registration
	for i, event := range events {
		fails := guard(say("", 1))
		if event == sdk.TaskCreated { // the second task must exist, to be completed
			fails.Command = "grep -q first || exit 0; " + fails.Command
		}
		handlers = append(handlers, answer{fails}.registered(event, "", i)...)
	}
	claudetest.WriteFiles(t, project, map[string]string{
		".claude/settings.json":        settings(t, handlers...),
		".claude/skills/tidy/SKILL.md": "---\ndescription: Tidy\n---\n!`echo tidy`\n",
	})
	client.Allow = []string{"Skill", "Agent", "Bash(false)", "Bash(echo *)", "TaskCreate", "TaskUpdate"}
	task := func(subject string) claudetest.Call {
		return claudetest.Call{Tool: "TaskCreate", Input: map[string]any{"subject": subject, "description": "Work"}}
	}
	session := client.Run(project,
		claudetest.Call{Tool: "Skill", Input: map[string]any{"skill": "tidy"}},
		claudetest.Bash("touch file"), claudetest.Bash("false"),
		claudetest.Call{Tool: "Agent", Input: map[string]any{"description": "Look", "prompt": "Look", "run_in_background": false}},
		task("second"), task("first"),
		claudetest.Call{Tool: "TaskUpdate", Input: map[string]any{"taskId": "1", "status": "completed"}},
	)

	for i, name := range events {
		event, _ := claude.LookupEvent(name)
		if len(session.HooksOn(string(name))) == 0 {
			t.Errorf("%s did not fire:\n%s", name, session)
		} else if told := session.ModelSaw(fmt.Sprintf("word%d.", i)); told != (event.FailureEffect() != claude.NoEffect) {
			t.Errorf("on %s, the client told Claude of the failure: %t", name, told)
		}
	}
}

func TestAnswersToASkillsCommandDoTheSame(t *testing.T) {
	t.Parallel()
	const event = sdk.PreSkillShellCommand
	decide := func(decision string) claude.Handler {
		return say(specific(event, `"permissionDecision": "`+decision+`"`), 0)
	}
	answers := []answer{
		{say("", 0)}, {say("", 1)}, {say("", 2)}, {guard(say("", 1))}, {say(`{"decision": "block"}`, 0)},
		{decide("allow")}, {decide("deny")}, {decide("ask")}, {decide("defer")},
		{say(specific(event, `"updatedInput": {"command": "true"}`), 0)},
		{say(specific(sdk.PreToolUse, `"permissionDecision": "deny"`), 0)},
		{guard(say(specific(sdk.PreToolUse, `"permissionDecision": "allow"`), 0))},
		{say(specific(sdk.Stop, `"permissionDecision": "deny"`), 0)},
	}
	client, project := claudetest.New(t), claudetest.Dir(t, "my project")
	command := func(i int) string { return fmt.Sprintf("printf ran-%%s. %d", i) }
	var handlers []claude.Registration
	skill := []string{"---\ndescription: Tidy\n---"}
	for i, a := range answers {
		handlers = append(handlers, a.registered(event, "Bash("+command(i)+")", i)...)
		skill = append(skill, "!`"+command(i)+"`")
	}
	claudetest.WriteFiles(t, project, map[string]string{
		".claude/settings.json": settings(t, handlers...), ".claude/skills/tidy/SKILL.md": strings.Join(skill, "\n\n"),
	})
	client.Allow = []string{"Skill", "Bash"}
	session := client.Run(project, claudetest.Call{Tool: "Skill", Input: map[string]any{"skill": "tidy"}})

	for i, a := range answers {
		stopped := !session.ModelSaw(fmt.Sprintf("ran-%d.", i))
		predicted := predict(t, project, handlers, payload(event, project, claudetest.Bash(command(i))), i)
		if stopped != predicted.Stopped {
			t.Errorf("%+v\nthe client stops the command: %t; the model: %t", a, stopped, predicted.Stopped)
		}
	}
}
