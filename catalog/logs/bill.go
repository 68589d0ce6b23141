package logs

import "strings"

// PricesAsOf is when the table below was last checked against Anthropic's list prices. Claude Code
// carries them: see total_cost_usd in the output of `claude -p --output-format json`.
const PricesAsOf = "2026-12"

type model struct {
	name string
	// Prices are in US dollars for a million tokens.
	input, output, cacheRead float64
	// minCached is the fewest tokens that the model caches, or 0 where that is not known.
	minCached int
}

var models = []model{
	{"claude-haiku-5-5", 0.10, 0.50, 0.01, 512},
	{"claude-haiku-4-5", 1, 5, 0.10, 4096},
	{"claude-sonnet-5-6", 2, 10, 0.10, 0},
	{"claude-sonnet-5-5", 2, 10, 0.10, 512},
	{"claude-opus-5-6", 4, 20, 0.20, 0},
	{"claude-opus-5-5", 4, 20, 0.20, 512},
	{"claude-fable-5-2", 8, 40, 0.20, 512},
}

// Writes to the cache cost these multiples of the price of input.
const (
	cacheWriteRate     = 1.25
	hourCacheWriteRate = 2
)

// maxCharsPerToken is a generous figure for English prose.
const maxCharsPerToken = 5

// findModel also takes a name with a snapshot's date, such as claude-haiku-4-5-20251001.
func findModel(name string) (model, bool) {
	for _, m := range models {
		if name == m.name || strings.HasPrefix(name, m.name+"-20") {
			return m, true
		}
	}
	return model{}, false
}

// Tokens are counted as the API counts them: Input is only what the cache had no part in.
type Tokens struct {
	Input      int64 `json:"input_tokens"`
	Output     int64 `json:"output_tokens"`
	CacheWrite int64 `json:"cache_creation_input_tokens"`
	CacheRead  int64 `json:"cache_read_input_tokens"`
}

func (t *Tokens) add(more Tokens) {
	t.Input += more.Input
	t.Output += more.Output
	t.CacheWrite += more.CacheWrite
	t.CacheRead += more.CacheRead
}

func (t Tokens) allInput() int64 { return t.Input + t.CacheWrite + t.CacheRead }

// usage is the part of the API's usage object that bears on the bill.
type usage struct {
	Tokens
	CacheWrites struct {
		ForAnHour int64 `json:"ephemeral_1h_input_tokens"`
	} `json:"cache_creation"`
}

func (m model) cost(u usage) float64 {
	input := float64(u.Input) +
		cacheWriteRate*float64(u.CacheWrite-u.CacheWrites.ForAnHour) +
		hourCacheWriteRate*float64(u.CacheWrites.ForAnHour)
	return (m.input*input + m.cacheRead*float64(u.CacheRead) + m.output*float64(u.Output)) / 1e6
}

// A ModelBill is what the calls to one model cost.
type ModelBill struct {
	Model     string  `json:"model"`
	Calls     int     `json:"calls"`
	CacheHits int     `json:"cache_hits"`
	Tokens    Tokens  `json:"tokens"`
	CostUSD   float64 `json:"cost_usd"`
	// Priced is false for a model whose price rba does not know.
	Priced bool `json:"priced"`
	// MinCacheable is the shortest prefix, in tokens, that the model caches, or 0 if unknown.
	MinCacheable int `json:"min_cacheable_tokens"`
	// RubricTooShort holds when the latest call cached nothing and its rubric is below that.
	RubricTooShort bool `json:"rubric_too_short"`
}

func (b *ModelBill) add(used usage, rubricChars int) {
	m, known := findModel(b.Model)
	b.Calls++
	if used.CacheRead > 0 {
		b.CacheHits++
	}
	b.Tokens.add(used.Tokens)
	b.CostUSD += m.cost(used)
	b.Priced, b.MinCacheable = known, m.minCached
	// The hook always marks the rubric, so a call that cached nothing is the better evidence, and
	// the estimate has only to agree with it.
	b.RubricTooShort = used.CacheWrite+used.CacheRead == 0 && rubricChars/maxCharsPerToken < m.minCached
}
