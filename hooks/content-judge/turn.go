package contentjudge

import (
	"maps"
	"time"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/journal"
)

// remembered is how long a page counts as judged.
const remembered = 90 * 24 * time.Hour

// claims hold, by file, the last question that was asked about it.
type claims map[string]claim

type claim struct {
	Question string    `json:"question"`
	Expires  time.Time `json:"expires"`
}

// A turn is the right to ask a question, which keeps the same one from being paid for twice.
type turn struct {
	state          *journal.File
	file, question string
}

// claimTurn returns nil if the question has been answered, or is being asked right now. The claim
// lapses with the deadline, in case this process is killed before it can finish.
func claimTurn(e *sdk.Event, q question) (*turn, error) {
	state, err := journal.Open(e, journal.Dir+"/content-judge.json")
	if err != nil {
		return nil, err
	}
	t := &turn{state: state, file: q.file, question: journal.ID(q.model, q.rubric, q.page)}
	taken := false
	err = t.update(func(all claims) {
		if taken = all[t.file].Question == t.question; !taken {
			all[t.file] = claim{Question: t.question, Expires: time.Now().Add(deadline)}
		}
	})
	if taken || err != nil {
		return nil, err
	}
	return t, nil
}

// finish keeps the claim if the question was answered, and else lets the next edit ask again.
func (t *turn) finish(answered bool) error {
	return t.update(func(all claims) {
		switch {
		case all[t.file].Question != t.question: // a later edit has its own turn
		case answered:
			all[t.file] = claim{Question: t.question, Expires: time.Now().Add(remembered)}
		default:
			delete(all, t.file)
		}
	})
}

func (t *turn) update(change func(claims)) error {
	return journal.Update(t.state, func(all *claims) {
		if *all == nil {
			*all = claims{}
		}
		maps.DeleteFunc(*all, func(_ string, c claim) bool { return time.Now().After(c.Expires) })
		change(*all)
	})
}
