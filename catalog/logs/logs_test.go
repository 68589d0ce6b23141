package logs

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestTheBillFollowsUsage(t *testing.T) {
	for _, test := range []struct {
		model, usage string
		rubricChars  int
		dollars      float64
		tooShort     bool
	}{
		{"claude-haiku-4-5", `{"input_tokens": 2000, "output_tokens": 80}`, 2800, 0.0024, true},
		{"claude-haiku-5-5", `{"cache_creation_input_tokens": 1000000}`, 2800, 0.125, false},
		{"claude-haiku-5-5", `{"cache_creation_input_tokens": 1000000, "cache_creation": {"ephemeral_1h_input_tokens": 1000000}}`, 2800, 0.2, false},
		{"claude-haiku-5-5", `{"cache_read_input_tokens": 1000000, "cache_creation": null}`, 100, 0.01, false},
		{"claude-haiku-5-5", `{"input_tokens": 1000}`, 300, 0.0001, true},
		// A long rubric that is not cached has some other cause, such as a gateway.
		{"claude-haiku-5-5", `{"input_tokens": 9000}`, 30000, 0.0009, false},
		{"claude-sonnet-5-6", `{"input_tokens": 1000000, "output_tokens": 1000000}`, 300, 12, false},
		{"claude-sonnet-5-6", `{"cache_read_input_tokens": 1000000}`, 2800, 0.1, false},
		{"claude-opus-5-6", `{"input_tokens": 1000000, "output_tokens": 1000000}`, 300, 24, false},
		{"claude-opus-5-6", `{"cache_read_input_tokens": 1000000}`, 2800, 0.2, false},
		{"claude-haiku-5-55", `{"input_tokens": 1000}`, 300, 0, false},
	} {
		var used usage
		if err := json.Unmarshal([]byte(test.usage), &used); err != nil {
			t.Fatal(err)
		}
		bill := ModelBill{Model: test.model}
		bill.add(used, test.rubricChars)
		if math.Abs(bill.CostUSD-test.dollars) > 1e-12 || bill.RubricTooShort != test.tooShort {
			t.Errorf("%+v: got %+v", test, bill)
		}
	}
}

func TestAnUnknownPriceIsNotGuessed(t *testing.T) {
	bill := ModelBill{Model: "claude-opus-9"}
	bill.add(usage{Tokens: Tokens{Input: 1e6, CacheRead: 1e6}}, 2800)
	if bill.CostUSD != 0 || bill.Priced {
		t.Errorf("got %+v", bill)
	}
}

func TestALogSavedOnWindowsReadsTheSame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tools.jsonl")
	if err := os.WriteFile(path, []byte("\ufeff"+`{"tool":"Read"}`+"\r\n\r\n"+`{"tool":"Read"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if tools, err := readTools(path, time.Time{}); tools.Calls != 2 || tools.Damaged != 0 || err != nil {
		t.Errorf("got %+v, %v", tools, err)
	}
}

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"2026-03-04": "2026-03-04 00:00:00",
		"7d":         "2026-03-03 12:00:00",
		"90m":        "2026-03-10 10:30:00",
		"-1h":        "",
		"03/04/2026": "",
	} {
		got, err := ParseSince(text, now)
		if (err != nil) != (want == "") || err == nil && got.Format(time.DateTime) != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
}
