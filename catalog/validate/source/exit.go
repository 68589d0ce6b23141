package source

import (
	"slices"
	"strconv"
)

// status returns an exit status, with the place and flow of each code that it can be.
func (m *machine) status(code *value, at Span) *value {
	var codes []*value
	for _, choice := range code.each() {
		c := choice.clone()
		c.kind, c.moment = numberKind, &moment{at: at, flow: m.flow}
		if decided := choice.moment; decided != nil {
			c.moment.context = decided.context
			c.moment.maybe, c.moment.others = slices.Concat(decided.maybe, decided.printed), m.flow.maybe
			if decided.at != (Span{}) {
				c.moment.at = decided.at
			}
		}
		if choice.kind == nullKind {
			c.text = "0"
		} else if c.text == "2" {
			m.blocks = append(m.blocks, c.moment)
		}
		codes = append(codes, c)
	}
	return either(codes...)
}

func (m *machine) exit(code *value, at Span) {
	m.counts.exits++
	m.leaveBy(m.running, exited, m.status(code, at))
}

// finish draws the facts that need the whole walk.
func (m *machine) finish(status *value) *Code {
	c := m.code
	c.Partial = c.Partial || c.Unseen
	for _, choice := range status.each() {
		if choice.moment != nil {
			c.Exits = append(c.Exits, exitOf(choice))
		}
	}
	mayBlock := func(e Exit) bool { return e.Code == 2 || e.Code == UnknownCode }
	if len(m.blocks) > 0 && m.lostBy.Text != "" && !slices.ContainsFunc(c.Exits, mayBlock) {
		c.LostBlocks = append(c.LostBlocks, m.lostBy)
	}
	for i, s := range c.Swallows {
		c.Swallows[i].Work = s.Work || s.work > 0 && (s.Input || s.work == m.counts.work && m.counts.answers == 0)
	}
	for i, p := range c.Paths {
		c.Paths[i].Optional = p.Optional || slices.Contains(m.tested, p.Text)
	}
	return c
}

func exitOf(code *value) Exit {
	at := code.moment
	e := Exit{Span: at.at, Code: UnknownCode, Condition: at.Condition, Prints: slices.Clone(at.others)}
	if n, err := strconv.Atoi(code.text); err == nil {
		e.Code = int(uint8(n))
	}
	for _, p := range slices.Concat(at.maybe, at.printed) {
		if e.Prints = appendNew(e.Prints, p); p.order >= at.since {
			e.Said = appendNew(e.Said, p)
		}
	}
	return e
}
