package source

import (
	"slices"
	"strconv"
	"strings"
)

// Marks in the text of a value. Both count as letters in every language, so marked text still parses.
const (
	// hole stands for text that is not known.
	hole = "\ufffc"
	// folderMark stands for the $ of a variable that was expanded to a folder, as in ${HOME}.
	folderMark = "\ufffb"
)

const (
	pluginRoot = folderMark + "{CLAUDE_PLUGIN_ROOT}"
	projectDir = folderMark + "{CLAUDE_PROJECT_DIR}"
	homeDir    = folderMark + "{HOME}"
)

func markPlaceholders(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "${CLAUDE_", folderMark+"{CLAUDE_"), "${HOME}", homeDir)
}

// spell returns marked text as a person would write it.
func spell(marked string) string {
	return strings.ReplaceAll(strings.ReplaceAll(marked, folderMark, "$"), hole, "…")
}

// Limits on what is kept of one value.
const (
	maxChoices    = 16
	maxParts      = 1 << 10
	maxTextLength = 1 << 14
)

type kind uint8

const (
	textKind kind = iota // also a value of which nothing is known
	numberKind
	booleanKind
	nullKind
	regexKind
	listKind
	objectKind
	functionKind
	libraryKind // something outside the hook's own code; its text is its qualified name
	fileKind    // an open file; its text is the path
)

// An origin is a set of things that went into a value.
type origin uint16

const (
	ofEvent    origin = 1 << iota // it depends on the content of the event
	untrusted                     // it holds text that the model, a file or a web page may have chosen
	ofFolder                      // it holds the name of a folder that Claude has entered
	rawEvent                      // it holds the JSON from stdin
	anyTool                       // it holds something that every tool call has
	downloaded                    // it came over the network
	matched                       // it is the result of judging the event
	failure                       // it is an error, or tells of one
	given                         // it is fixed by the handler's event or arguments
)

// A value is what is known of an expression. Only members and items ever change.
type value struct {
	kind   kind
	text   string
	origin origin
	// choices are set when it is one of several values, none of which has choices itself.
	choices []*value
	// field is set when it is just that part of the event: "." for all of it, or such as ".tool_input.command".
	field string

	members  []member
	open     bool // an object may have more members
	items    []*value
	function *function
	module   *scope
	// encodes is the object whose JSON it is.
	encodes *value
	// missing is the argument that it stands for, which nobody passes.
	missing *Mark
	// moment is where it was decided, as for the code that a function returns.
	moment *moment
	test
}

type member struct {
	key   string
	value *value
	at    Span
}

// A test describes a value that judges the event.
type test struct {
	// negated is set if it holds when the event does not match, and mixed if that varies among its parts.
	negated, mixed bool
	// ofTool is set if it asks which tool was called.
	ofTool bool
	anchor *Mark
}

func text(s string) *value { return &value{text: s} }

func number(n int) *value { return &value{kind: numberKind, text: strconv.Itoa(n)} }

func boolean(b bool) *value { return &value{kind: booleanKind, text: strconv.FormatBool(b)} }

func library(name string) *value { return &value{kind: libraryKind, text: name} }

func list(items ...*value) *value { return &value{kind: listKind, items: items} }

// unknown returns a value that depends on others, and holds none of their text.
func unknown(from ...*value) *value {
	return &value{text: hole, origin: origins(from) & (ofEvent | matched | failure)}
}

// derived returns a value that holds some of the text of others.
func derived(from ...*value) *value {
	v := &value{text: hole, origin: origins(from) &^ given}
	for _, source := range from {
		if source.missing != nil {
			v.missing = source.missing
		}
	}
	return v
}

func origins(values []*value) (all origin) {
	for _, v := range values {
		all |= v.origin
	}
	return all
}

func (v *value) has(o origin) bool { return v.origin&o != 0 }

func (v *value) clone() *value {
	c := *v
	return &c
}

func (v *value) with(o origin) *value {
	c := v.clone()
	c.origin |= o
	return c
}

// each returns the values that it can be.
func (v *value) each() []*value {
	if v.choices != nil {
		return v.choices
	}
	return []*value{v}
}

// first returns the first of its choices of which something is known.
func (v *value) first() *value {
	for _, choice := range v.choices {
		if choice.text != hole && choice.text != "" {
			return choice
		}
	}
	return v
}

// exact reports whether it is one known string, number, boolean or null.
func (v *value) exact() bool {
	return v.kind <= nullKind && v.choices == nil && !strings.Contains(v.text, hole)
}

// empty reports whether it is a usual stand-in for a value that is absent.
func (v *value) empty() bool {
	return v.kind == nullKind || v.exact() && (v.text == "" || v.text == "null") ||
		v.kind == objectKind && len(v.members) == 0 && v.module == nil
}

// asText returns what it adds to a string.
func (v *value) asText() string {
	if v.kind > regexKind && v.kind != fileKind {
		return hole
	}
	return v.text
}

func (v *value) get(key string) *value {
	if i := slices.IndexFunc(v.members, func(m member) bool { return m.key == key }); i >= 0 {
		return v.members[i].value
	}
	return nil
}

func (v *value) set(key string, to *value, at Span) {
	const mostMembers = 256
	v.origin |= to.origin &^ given
	if i := slices.IndexFunc(v.members, func(m member) bool { return m.key == key }); i >= 0 {
		v.members[i].value = to
	} else if key == "" || strings.Contains(key, hole) || len(v.members) == mostMembers {
		v.open = true
	} else {
		v.members = append(v.members, member{key, to, at})
	}
}

// either returns a value that is one of some others. Nil ones are left out.
func either(values ...*value) *value {
	var choices []*value
	var all origin
	for _, v := range values {
		if v == nil {
			continue
		}
		all |= v.origin
		for _, choice := range v.each() {
			same := func(other *value) bool {
				return other == choice || other.exact() && other.text == choice.text && other.moment == choice.moment
			}
			if len(choices) < maxChoices && !slices.ContainsFunc(choices, same) {
				choices = append(choices, choice)
			}
		}
	}
	switch len(choices) {
	case 0:
		return unknown()
	case 1:
		return choices[0]
	}
	merged := derived(choices...)
	merged.choices, merged.origin, merged.test = choices, all&^given, combine(values...)
	// A field with a default is still that field. Of several, it is the first that the client sends.
	for _, choice := range choices {
		if choice.field != "" && (merged.field == "" || !isSent(merged.field) && isSent(choice.field)) {
			merged.field = choice.field
		}
	}
	return merged
}

// combine returns the test that is made of several.
func combine(values ...*value) (all test) {
	seen := false
	for _, v := range values {
		if v == nil || !v.has(matched) {
			continue
		}
		if !seen {
			all, seen = v.test, true
		}
		all.mixed = all.mixed || v.mixed || v.negated != all.negated
		all.ofTool = all.ofTool || v.ofTool
		if all.anchor == nil {
			all.anchor = v.anchor
		}
	}
	return all
}
