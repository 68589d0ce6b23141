// Package contentjudge asks a small model whether an edited page shows firsthand work.
package contentjudge

import (
	"errors"
	"fmt"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/edited"
	"github.com/rba/rba/sdk/journal"
	"github.com/rba/rba/sdk/records"
)

type options struct {
	Files  []string `json:"files"`
	Model  string   `json:"model"`
	Rubric sdk.Path `json:"rubric"`
	Block  bool     `json:"block"`
	Log    sdk.Path `json:"log"`
}

const deadline = 30 * time.Second

// Hook judges a page in the background, logs the verdict, and wakes Claude only for a block.
func Hook(e *sdk.Event) sdk.Verdict {
	if e.Name != sdk.PostToolUse || e.Getenv("ANTHROPIC_API_KEY") == "" {
		return sdk.Pass()
	}
	e.SetDeadline(deadline)
	return judgeEdit(e)
}

func judgeEdit(e *sdk.Event) sdk.Verdict {
	opts := options{
		Files: []string{"src/content/{blog,skills}/**/*.{md,mdx}"},
		Model: "claude-haiku-5-5",
		Block: true,
		Log:   records.JudgeLog,
	}
	if err := e.Options(&opts); err != nil {
		return sdk.Fail(err)
	}
	page, err := edited.Find(e, opts.Files)
	if page == nil {
		return sdk.Fail(err)
	}
	q, err := newQuestion(e, opts, page)
	if err != nil {
		return sdk.Fail(err)
	}
	client, err := newClient(e)
	if err != nil {
		return sdk.Fail(err)
	}
	log, err := journal.Open(e, opts.Log)
	if err != nil {
		return sdk.Fail(err)
	}
	turn, err := claimTurn(e, q)
	if turn == nil {
		return sdk.Fail(err)
	}

	judgement, failure := q.ask(e, client)
	err = errors.Join(log.Append("", judgement), turn.finish(failure == nil))
	switch {
	case failure != nil:
		return sdk.Fail(errors.Join(fmt.Errorf("%s was not judged: %w", page.Name, failure), err))
	case judgement.Verdict != records.Block || !opts.Block:
		return sdk.Fail(err)
	}
	const advice = "Revise %s with something that really happened, or ask the user for it. Do not invent it."
	verdict := sdk.Refuse("[content-judge] %s\n"+advice, judgement.Reason, page.Name).About("judgement", page.Name)
	if err != nil {
		return verdict.Warn("content-judge: %v", err)
	}
	return verdict
}
