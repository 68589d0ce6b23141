package contentjudge

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rba/rba/hooks/content-judge/internal/messages"
	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/edited"
	"github.com/rba/rba/sdk/records"
	"github.com/rba/rba/sdk/secret"
	"github.com/rba/rba/sdk/textfile"
)

const (
	maxPageChars  = 8000
	maxRubricSize = 100 << 10
	maxReasonSize = 1000
)

// A question is what the model is asked about one file. Its texts are masked.
type question struct{ file, model, rubric, page string }

func newQuestion(e *sdk.Event, opts options, page *edited.File) (question, error) {
	rubric, err := readRubric(e, opts.Rubric)
	if err != nil {
		return question{}, fmt.Errorf("the rubric: %w", err)
	}
	text, err := textfile.Read(page.Path)
	// Masking comes first, since half a secret would not be recognised.
	text = firstChars(e.Secrets().Mask(text), maxPageChars)
	return question{file: page.Name, model: opts.Model, rubric: rubric, page: text}, err
}

func readRubric(e *sdk.Event, name sdk.Path) (string, error) {
	if name == "" {
		return defaultRubric, nil
	}
	path, err := e.Locate(name)
	if err != nil {
		return "", err
	}
	text, err := textfile.Read(path)
	if err == nil && (strings.TrimSpace(text) == "" || len(text) > maxRubricSize) {
		err = fmt.Errorf("%s must hold some text, and at most %d KB", name, maxRubricSize>>10)
	}
	return e.Secrets().Mask(text), err
}

func firstChars(text string, n int) string {
	for offset := range text {
		if n--; n < 0 {
			return text[:offset]
		}
	}
	return text
}

// newClient reads the environment alone, so that no options file can divert the key.
func newClient(e *sdk.Event) (messages.Client, error) {
	headers, err := messages.ParseHeaders(e.Getenv("ANTHROPIC_CUSTOM_HEADERS"))
	if err != nil {
		return messages.Client{}, fmt.Errorf("ANTHROPIC_CUSTOM_HEADERS: %w", err)
	}
	return messages.Client{
		BaseURL: e.Getenv("ANTHROPIC_BASE_URL"),
		Key:     e.Getenv("ANTHROPIC_API_KEY"),
		Headers: headers,
	}, nil
}

// ask returns a record of the call, also when it fails.
func (q question) ask(e *sdk.Event, client messages.Client) (records.Judgement, error) {
	judgement := records.Judgement{
		Time:        time.Now().UTC().Truncate(time.Millisecond),
		File:        q.file,
		Model:       q.model,
		RubricChars: utf8.RuneCountInString(q.rubric),
	}
	request := messages.NewRequest(q.model, q.rubric, "<page>\n"+q.page+"\n</page>", answerSchema)
	reply, err := client.Create(e.Context(), request)
	if err == nil {
		judgement.Model, judgement.Usage = cmp.Or(reply.Model, q.model), reply.Usage
		judgement.Assessment, err = readAssessment(reply)
	}
	if err == nil {
		return judgement, nil
	}
	cause := fitToLog(client.Hide(err.Error()))
	if errors.Is(err, messages.ErrUnreadable) {
		judgement.ParseError = cause
	} else {
		judgement.Error = cause
	}
	return judgement, errors.New(cause)
}

func readAssessment(reply *messages.Reply) (*records.Assessment, error) {
	var a records.Assessment
	if err := reply.Decode(&a); err != nil {
		return nil, err
	}
	if a.Verdict != records.Pass && a.Verdict != records.SoftFail && a.Verdict != records.Block {
		return nil, fmt.Errorf("%w: %q is no verdict", messages.ErrUnreadable, a.Verdict)
	}
	a.ArtifactType = fitToLog(a.ArtifactType)
	a.Reason = cmp.Or(fitToLog(a.Reason), "The model gave no reason.")
	return &a, nil
}

func fitToLog(text string) string { return textfile.Line(secret.Mask(text), maxReasonSize) }
