package contentjudge

import (
	"encoding/json"
	"net/http"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/records"
)

func TestEveryVerdictIsLoggedAndOnlyABlockReachesClaude(t *testing.T) {
	for _, name := range []string{records.Pass, records.SoftFail, records.Block} {
		p := newProject(t, verdict(name))
		got := p.save(post, "A page.")
		if name != records.Block && got != sdk.Pass() ||
			name == records.Block && (got.Decision != sdk.Refused || !strings.HasPrefix(got.Reason, "[content-judge] The reason.\n")) {
			t.Errorf("%s gives %+v", name, got)
		}
		want := records.Assessment{Verdict: name, ArtifactPresent: true, ArtifactType: "number", Reason: "The reason."}
		if j := p.logged(); *j.Assessment != want || j.File != post || j.Model != "claude-haiku-5-5" || string(j.Usage) != usage || j.Time.IsZero() {
			t.Errorf("%s is logged as %+v", name, j)
		}
	}
}

func TestTheRequest(t *testing.T) {
	for model, effort := range map[string]string{"claude-haiku-5-5": `"effort": "low",`, "claude-haiku-4-5": ""} {
		p := newProject(t, verdict(records.Pass))
		p.Write("rubric.md", "Be kind.")
		p.SetOptions(`{"rubric": "rubric.md", "model": "` + model + `"}`)
		p.save(post, "\ufeffA page.\r\n")
		var got, want any
		_ = json.Unmarshal([]byte(p.sent()[0]), &got)
		_ = json.Unmarshal([]byte(`{"model": "`+model+`", "max_tokens": 2048,
			"system": [{"type": "text", "text": "Be kind.", "cache_control": {"type": "ephemeral"}}],
			"messages": [{"role": "user", "content": [{"type": "text", "text": "<page>\nA page.\n\n</page>"}]}],
			"output_config": {`+effort+`"format": {"type": "json_schema", "schema": `+answerSchema+`}}}`), &want)
		if want == nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v\nwant %v", got, want)
		}
	}
}

func TestOnlyTheMaskedStartIsSent(t *testing.T) {
	token := "gh" + "p_" + "R7dK2mQ9xT4vB8nL1cZ6" + "wY3hJ5sF0aGe9uPi"
	p := newProject(t, verdict(records.Pass))
	// The second token lies across the cut.
	p.save(post, token+" "+strings.Repeat("é", maxPageChars-50)+" "+token+" "+strings.Repeat("x", 40)+" THE END")
	if sent := p.sent()[0]; strings.Contains(sent, token[:8]) || strings.Contains(sent, "THE END") || strings.Count(sent, "é") != maxPageChars-50 {
		t.Errorf("sent %s", sent)
	}
}

func TestNoFailureBlocks(t *testing.T) {
	for name, test := range map[string]struct {
		answer              http.HandlerFunc
		attempts            int
		parseError, failure string
	}{
		"refusal":         {says("refusal", `{"verdict": "block"}`), 1, "refusal", ""},
		"truncation":      {says("max_tokens", `{"verdict": "blo`), 1, "max_tokens", ""},
		"prose":           {says("end_turn", "I would block this."), 1, "invalid character", ""},
		"another verdict": {verdict("reject"), 1, "no verdict", ""},
		"no message":      {status(http.StatusOK, "<html>"), 1, "cannot be read", ""},
		"bad key":         {fails(401, "authentication_error"), 1, "", "401 authentication_error"},
		"rate limit":      {fails(429, "rate_limit_error"), 3, "", "429 rate_limit_error"},
		"long rate limit": {status(429, "", "Retry-After: 60"), 1, "", "429"},
		"overloaded":      {fails(529, "overloaded_error"), 3, "", "529 overloaded_error"},
		"told not to try": {fails(500, "api_error", "X-Should-Retry: false"), 1, "", "500"},
		"redirect":        {status(307, "", "Location: /elsewhere"), 1, "", "307"},
		"cut off":         {status(200, "{", "Content-Length: 99"), 1, "", "broke off"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, test.answer)
			got := p.save(post, "A page.")
			if got.Decision != sdk.Failed || !strings.Contains(got.Reason, test.parseError+test.failure) || len(p.sent()) != test.attempts {
				t.Errorf("got %+v after %d attempts", got, len(p.sent()))
			}
			j := p.logged()
			if j.Assessment != nil || !strings.Contains(j.ParseError, test.parseError) || !strings.Contains(j.Error, test.failure) {
				t.Errorf("logged %+v", j)
			}
			if strings.Contains(got.Reason+j.Error, key) {
				t.Errorf("the key is in %+v", j)
			}
		})
	}
}

func TestAnUnreadableAnswerIsStillBilled(t *testing.T) {
	p := newProject(t, says("max_tokens", ""))
	if p.save(post, "A page."); string(p.logged().Usage) != usage {
		t.Errorf("logged %+v", p.logged())
	}
}

func TestASilentAPIIsGivenUpOn(t *testing.T) {
	p := newProject(t, func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	done := make(chan struct{})
	p.Runner.Hook = func(e *sdk.Event) sdk.Verdict {
		defer close(done)
		e.SetDeadline(400 * time.Millisecond)
		return judgeEdit(e)
	}
	got := p.save(post, "A page.")
	if <-done; got.Decision != sdk.Failed || !strings.Contains(p.logged().Error, "did not answer in time") {
		t.Errorf("got %+v and logged %+v", got, p.logged())
	}
}

func TestAPassingFailureIsRetried(t *testing.T) {
	p := newProject(t, fails(529, "overloaded_error"), verdict(records.Block))
	if got := p.save(post, "A page."); got.Decision != sdk.Refused || p.logged().Verdict != records.Block {
		t.Errorf("got %+v", got)
	}
}

func TestUnchangedContentIsJudgedOnce(t *testing.T) {
	p := newProject(t, fails(401, "authentication_error"), verdict(records.Pass))
	expect := func(requests int, after string) {
		t.Helper()
		if len(p.sent()) != requests {
			t.Errorf("%d requests after %s, want %d", len(p.sent()), after, requests)
		}
	}
	p.save(post, "A page.")
	var copies sync.WaitGroup
	for range 20 {
		copies.Go(func() { p.Run(written(p.Path(post))) })
	}
	copies.Wait()
	expect(2, "a failure and then twenty at once")
	p.save(post, "A better page.")
	p.save(post, "A better page.")
	expect(3, "a change")
	p.SetOptions(`{"model": "claude-haiku-4-5"}`)
	p.save(post, "A better page.")
	expect(4, "a change of model")
}

func TestLogOnly(t *testing.T) {
	p := newProject(t, verdict(records.Block))
	p.SetOptions(`{"block": false, "log": "out/verdicts.jsonl", "files": ["*.txt"]}`)
	if got := p.save("a.txt", "A page."); got != sdk.Pass() || !strings.Contains(p.Read("out/verdicts.jsonl"), `"verdict":"block"`) {
		t.Errorf("got %+v", got)
	}
}

func TestWithNothingToDoItLeavesNoTrace(t *testing.T) {
	p := newProject(t, verdict(records.Block))
	uncovered := p.save("src/notes.md", "A page.")
	delete(p.Env, "ANTHROPIC_API_KEY")
	keyless := p.save(post, "A page.")
	if files, _ := os.ReadDir(p.Root); uncovered != sdk.Pass() || keyless != sdk.Pass() || len(files) != 1 || len(p.sent()) > 0 {
		t.Errorf("got %+v and %+v, with files %v", uncovered, keyless, files)
	}
}

func TestAPageInAFolderOfItsOwnIsJudged(t *testing.T) {
	p := newProject(t, verdict(records.Block))
	if got := p.save("src/content/blog/post/index.md", "A page."); got.Decision != sdk.Refused {
		t.Errorf("got %+v", got)
	}
}
