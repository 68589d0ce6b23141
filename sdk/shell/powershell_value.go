package shell

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/powershell"
)

// A value is what an expression gives or a pipeline carries. $null has no items.
type value struct {
	items []item
	shape shape
}

type shape int

const (
	// scalar is a value with at most one item.
	scalar shape = iota
	list
	// choice is a scalar that is any one of its items, since branches differ on it.
	choice
)

// An item is one object, or all those that only running would tell.
type item struct {
	// text is marked, and is what the object becomes in a string.
	text string
	// isFile is true for a file or folder as an object. Its text is then its path, and no pattern.
	isFile bool
	// search is set where the text is a gap for the files that are listed.
	search *search
	// block is set for { }, and entries for @{ }.
	block   *powershell.Block
	entries []entry
	// test is the command whose success the item tells of, as that of Test-Path does.
	test *Command
}

type entry struct {
	key   string
	value value
}

func one(only item) value { return value{items: []item{only}} }

func textValue(text string) value { return one(item{text: text}) }

func boolValue(holds bool) value {
	if holds {
		return textValue("True")
	}
	return textValue("False")
}

// linesOf makes an item of each line that a program prints.
func linesOf(output string) value {
	output = strings.TrimSuffix(output, "\n")
	if output == "" {
		return value{}
	}
	lines := strings.SplitN(output, "\n", maxItems)
	if len(lines) == 1 {
		return textValue(output)
	}
	v := value{shape: list}
	for _, line := range lines {
		v.items = append(v.items, item{text: line})
	}
	return v
}

func (v value) texts() []string {
	texts := make([]string, len(v.items))
	for i, each := range v.items {
		texts[i] = each.text
	}
	return texts
}

// text is the value in a string.
func (v value) text() string {
	if len(v.items) == 1 {
		return v.items[0].text
	}
	return strings.Join(v.texts(), " ")
}

// choices returns each text that the value may have in a string.
func (v value) choices() []string {
	if v.shape == choice {
		return v.texts()
	}
	return []string{v.text()}
}

// mayBeTrue is false only for what is known to be false.
func (v value) mayBeTrue() bool {
	return slices.ContainsFunc(v.items, func(each item) bool {
		return each.text != "" && each.text != "False" && each.text != "0"
	})
}

func (v value) isTrue() bool { return len(v.items) == 1 && v.mayBeTrue() && !hasMark(v.text()) }

// mapped returns the value with each item changed.
func (p *session) mapped(v value, change func(item) value) value {
	changed := make([]value, len(v.items))
	for i, each := range v.items {
		if p.spend(len(each.text)) {
			changed[i] = change(each)
		}
	}
	whole := p.joinedValues(changed...)
	if v.shape != scalar {
		whole.shape = v.shape
	}
	return whole
}

// joinedValues returns the items of several values in a row.
func (p *session) joinedValues(values ...value) value {
	var whole value
	for _, v := range values {
		if len(whole.items) == 0 && (len(v.items) > 0 || v.shape == list) {
			whole = value{slices.Clip(v.items), v.shape}
		} else if len(v.items) > 0 && p.spendOn(v) {
			whole = value{append(whole.items, v.items...), list}
		}
	}
	return whole
}

// spendOn pays for a copy of a value, and for making a text of that.
func (p *session) spendOn(v value) bool {
	size := wordCost * len(v.items)
	for _, each := range v.items {
		size += len(each.text)
	}
	return p.spend(size)
}

// printed returns a value as lines of text.
func (p *session) printed(v value) string {
	if len(v.items) == 0 {
		return ""
	}
	return strings.Join(v.texts(), "\n") + "\n"
}

// maxTexts is how many of the texts that a string with several choices in it may have are followed.
const maxTexts = 16

// concatenated returns values as one string.
func (p *session) concatenated(parts ...value) value {
	texts := [][]string{nil}
	for _, part := range parts {
		choices := part.choices()
		if len(texts)*len(choices) > maxTexts {
			choices = []string{p.unknown("…")}
		}
		var longer [][]string
		for _, start := range texts {
			for i, text := range choices {
				if i > 0 {
					start = slices.Clone(start)
				}
				if p.spend(len(text)) {
					longer = append(longer, append(start, text))
				}
			}
		}
		texts = longer
	}
	var whole value
	for _, pieces := range texts {
		whole.items = append(whole.items, item{text: strings.Join(pieces, "")})
	}
	if len(texts) > 1 {
		whole.shape = choice
	}
	return whole
}

func (each item) entry(key string) (value, bool) {
	for _, e := range slices.Backward(each.entries) {
		if strings.EqualFold(e.key, key) {
			return e.value, true
		}
	}
	return value{}, false
}

// tableOf returns @{ } with these entries.
func (p *session) tableOf(entries []entry) value {
	var text strings.Builder
	for _, e := range entries {
		p.collect(&text, e.key+"="+e.value.text()+"; ")
	}
	p.spend(wordCost * len(entries))
	return one(item{text: "@{" + text.String() + "}", entries: entries})
}
