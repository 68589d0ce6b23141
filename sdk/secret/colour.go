package secret

import (
	"math"
	"sort"
	"strings"
)

const (
	colourStart   = "\x1b"
	longestColour = 32
	// longestColourRun bounds what a Writer holds for one byte of text. Further codes count as text.
	longestColourRun = 4 * longestColour
)

// colours remembers where a terminal's colour codes were taken out of text. grep and jq put them
// between a name and its value, and in the middle of a token.
type colours struct {
	cuts       []cut
	plain, raw int // how much text there has been, without the codes and with them
	run        int // the length of the codes since the last byte of text
}

// A cut gives the offset of the byte that follows some codes, without them and with them.
type cut struct{ plain, raw int }

// strip takes the codes out of the next piece of text. If the text is unfinished, the start of a
// code at its end is left out of the count, to be given again.
func (c *colours) strip(text string, unfinished bool) string {
	var pieces []string // of which one alone is not copied
	for read := 0; read < len(text); {
		length, open := colourAt(text[read:])
		if open && unfinished {
			break
		}
		if length > 0 && c.run+length <= longestColourRun {
			c.remove(length)
		} else {
			stretch, _, _ := strings.Cut(text[read+1:], colourStart)
			length = 1 + len(stretch)
			pieces = append(pieces, text[read:read+length])
			c.plain, c.raw, c.run = c.plain+length, c.raw+length, 0
		}
		read += length
	}
	return strings.Join(pieces, "")
}

func (c *colours) remove(length int) {
	if c.run > 0 {
		c.cuts = c.cuts[:len(c.cuts)-1]
	}
	c.raw, c.run = c.raw+length, c.run+length
	c.cuts = append(c.cuts, cut{c.plain, c.raw})
}

// colourAt returns the length of the code that text starts with: an escape, a bracket, numbers and a
// final letter. It is open if text ends before the code does.
func colourAt(text string) (length int, open bool) {
	if text == colourStart {
		return 0, true
	}
	if !strings.HasPrefix(text, colourStart+"[") && !strings.HasPrefix(text, colourStart+"(") {
		return 0, false
	}
	code := head(text, longestColour)
	rest := strings.TrimLeft(code[2:], "0123456789;:?")
	if !letter.occursIn(head(rest, 1)) {
		return 0, rest == "" && len(code) < longestColour
	}
	return len(code) - len(rest) + 1, false
}

// endsColour reports whether s ends like a colour code that was written out, as in \033[1m, up to its "m".
func endsColour(s string) bool {
	n := len(s) - len(digit.suffixOf(s))
	return n > 0 && (s[n-1] == '[' || s[n-1] == ';')
}

// cutsUpTo returns how many cuts lie at or before an offset in the plain text.
func (c *colours) cutsUpTo(offset int) int {
	return sort.Search(len(c.cuts), func(i int) bool { return c.cuts[i].plain > offset })
}

// nextChange returns the first offset from this one on that follows a code.
func (c *colours) nextChange(offset int) int {
	if len(c.cuts) == 0 {
		return math.MaxInt
	}
	if n := c.cutsUpTo(offset - 1); n < len(c.cuts) {
		return c.cuts[n].plain
	}
	return math.MaxInt
}

// rawOffset turns an offset in the plain text into one in the text with its codes.
func (c *colours) rawOffset(offset int) int {
	n := c.cutsUpTo(offset)
	if n == 0 {
		return offset
	}
	return c.cuts[n-1].raw + offset - c.cuts[n-1].plain
}

// restore moves matches from the plain text to the text with its codes.
func (c *colours) restore(found []Match) []Match {
	for i, m := range found {
		found[i].Start, found[i].End = c.rawOffset(m.Start), c.rawOffset(m.End-1)+1
	}
	return found
}

// forget counts offsets from the nth byte of plain text on, and returns that byte's former raw offset.
func (c *colours) forget(n int) int {
	raw := c.rawOffset(n)
	c.cuts = c.cuts[c.cutsUpTo(n):]
	for i := range c.cuts {
		c.cuts[i].plain -= n
		c.cuts[i].raw -= raw
	}
	c.plain, c.raw = c.plain-n, c.raw-raw
	return raw
}
