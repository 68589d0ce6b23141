package logs

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/rba/rba/sdk/records"
)

// Judge sums up content-judge.
type Judge struct {
	Source
	Calls    int `json:"calls"`
	Pass     int `json:"pass"`
	SoftFail int `json:"soft_fail"`
	Block    int `json:"block"`
	// Unreadable calls were answered with no verdict, and Failed ones were not answered.
	Unreadable int `json:"unreadable"`
	Failed     int `json:"failed"`
	// LastError is why the latest call gave no verdict, or empty if it gave one.
	LastError string `json:"last_error,omitempty"`
	// Blocked are the files whose latest verdict is a block.
	Blocked []BlockedFile `json:"blocked"`

	Tokens Tokens `json:"tokens"`
	// CostUSD leaves out the models that are not Priced.
	CostUSD float64 `json:"cost_usd"`
	// CacheHitRate is the share, from 0 to 1, of billed calls that read the rubric from the cache.
	CacheHitRate float64 `json:"cache_hit_rate"`
	// CachedInputShare is the share of all input tokens that were read from the cache.
	CachedInputShare float64     `json:"cached_input_share"`
	ByModel          []ModelBill `json:"by_model"`
}

// A BlockedFile is a page that still awaits revision.
type BlockedFile struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

func readJudge(path string, since time.Time) (Judge, error) {
	judge := Judge{Blocked: []BlockedFile{}, ByModel: []ModelBill{}}
	var err error
	judge.Source, err = readLines(path, since, func(j records.Judgement) (time.Time, bool) {
		var used usage
		hasBadUsage := j.Usage != nil && json.Unmarshal(j.Usage, &used) != nil
		hasOutcome := j.Assessment != nil || j.ParseError != "" || j.Error != ""
		if hasBadUsage || !hasOutcome {
			return j.Time, false
		}
		if !j.Time.Before(since) {
			judge.count(j)
			judge.charge(j, used)
		}
		return j.Time, true
	})
	billed, hits := 0, 0
	for _, bill := range judge.ByModel {
		judge.Tokens.add(bill.Tokens)
		judge.CostUSD += bill.CostUSD
		billed, hits = billed+bill.Calls, hits+bill.CacheHits
	}
	judge.CacheHitRate = float64(hits) / float64(max(billed, 1))
	judge.CachedInputShare = float64(judge.Tokens.CacheRead) / float64(max(judge.Tokens.allInput(), 1))
	return judge, err
}

func (judge *Judge) count(j records.Judgement) {
	judge.Calls++
	judge.LastError = j.ParseError + j.Error
	switch {
	case j.ParseError != "":
		judge.Unreadable++
	case j.Error != "":
		judge.Failed++
	default:
		judge.countVerdict(j)
	}
}

func (judge *Judge) countVerdict(j records.Judgement) {
	judge.Blocked = slices.DeleteFunc(judge.Blocked, func(b BlockedFile) bool { return b.File == j.File })
	switch j.Verdict {
	case records.Pass:
		judge.Pass++
	case records.SoftFail:
		judge.SoftFail++
	case records.Block:
		judge.Block++
		judge.Blocked = append(judge.Blocked, BlockedFile{File: j.File, Reason: j.Reason})
	default:
		judge.Unreadable++
	}
}

func (judge *Judge) charge(j records.Judgement, used usage) {
	if used == (usage{}) {
		return
	}
	i := slices.IndexFunc(judge.ByModel, func(b ModelBill) bool { return b.Model == j.Model })
	if i < 0 {
		i = len(judge.ByModel)
		judge.ByModel = append(judge.ByModel, ModelBill{Model: j.Model})
	}
	judge.ByModel[i].add(used, j.RubricChars)
}
