// Package skilllog leaves a stub for each use of a skill, in which Claude notes how it went.
package skilllog

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/journal"
	"github.com/rba/rba/sdk/records"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

type options struct {
	Folder sdk.Path `json:"folder"`
	Remind bool     `json:"remind"`
}

// A use is one start of a skill.
type use struct{ skill, args, by string }

// Hook appends a stub to the skill's draft, and tells Claude where it is.
func Hook(e *sdk.Event) sdk.Verdict {
	u := useIn(e)
	if u.skill == "" {
		return sdk.Pass()
	}
	opts := options{Folder: records.DraftsDir, Remind: true}
	if err := e.Options(&opts); err != nil {
		return sdk.Fail(err)
	}
	name := path.Join(string(opts.Folder), fileName(u.skill))
	draft, err := journal.Open(e, sdk.Path(name))
	if err != nil {
		return sdk.Fail(err)
	}
	// The user's own copy runs in every project, and most have not asked for a new folder.
	if _, err := os.Stat(filepath.Dir(draft.Path)); err != nil && e.InstalledForUser() {
		return sdk.Pass()
	}
	now := time.Now() // an event without an id is never a repeat
	mark := records.StubMark + journal.ID(e.SessionID, cmp.Or(e.ToolUseID, e.PromptID, now.String()), u.args) + " -->"
	if err := draft.AppendText(mark, u.stub(e.Secrets(), mark, now)); err != nil || !opts.Remind {
		return sdk.Fail(err)
	}
	return sdk.Tell("skill-log added a %[1]s stub at the end of %[2]s. When the skill's work is done, "+
		"write there in a few lines what you observed, and take %[1]s off the heading.", records.Pending, name)
}

// useIn reads both ways to start a skill: a typed /name makes no Skill call.
func useIn(e *sdk.Event) use {
	switch {
	case e.Name == sdk.PostToolUse && e.ToolName == "Skill":
		return use{skill: e.ToolInput.Skill, args: e.ToolInput.Args, by: "Claude"}
	case e.Name == sdk.UserPromptExpansion:
		return use{skill: e.CommandName, args: e.CommandArgs, by: "the user"}
	}
	return use{}
}

func (u use) stub(masker *secret.Masker, mark string, now time.Time) string {
	// Inside a code span, arguments cannot pass for Markdown or HTML.
	call := strings.ReplaceAll(masker.MaskForLog("/"+strings.TrimPrefix(u.skill, "/")+" "+u.args), "`", "'")
	return fmt.Sprintf("## %s %s\n%s\n- Started by %s: `%s`\n- Observed:\n\n",
		now.Format("2006-01-02 15:04"), records.Pending, mark, u.by, textfile.Line(call, 300))
}

// fileName keeps a name's letters and digits, so that kit:deploy becomes kit-deploy.md.
func fileName(skill string) string {
	words := strings.FieldsFunc(secret.Mask(skill), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_'
	})
	stem := strings.TrimSuffix(textfile.Clip(strings.Join(words, "-"), 100), "…")
	switch strings.TrimRight(strings.ToLower(stem), "0123456789") {
	case "", "claude", "agents", // Claude Code would load these as instructions
		"con", "prn", "aux", "nul", "com", "lpt": // Windows takes these for devices
		stem = strings.TrimSuffix("skill-"+stem, "-")
	}
	return stem + ".md"
}
