package source

import (
	"cmp"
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
	maxExits      = 128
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
type origin uint32

const (
	ofEvent        origin = 1 << iota // it depends on the content of the event
	ofEventName                       // it holds the event's name
	ofStopFlag                        // it depends on stop_hook_active
	ofProject                         // it depends on the project's files or its git status
	ofChecker                         // it depends on what a linter or a test suite says
	ofPlatform                        // it depends on the operating system
	ofShellVersion                    // it depends on which shell is running
	ofPackage                         // it comes from a library that is not the language's own
	untrusted                         // it holds text that the model, a file or a web page may have chosen
	rawEvent                          // it holds the JSON from stdin
	anyTool                           // it holds something that every tool call has
	checkerOutput                     // it holds the output of a linter or a test suite
	downloaded                        // it came over the network
	ofChecksum                        // it depends on the checksum of a download
	hasDeadline                       // it carries a deadline
	transformed                       // it has been turned into text, or its letters have changed case
	quoted                            // it is written as a string of JSON, which is one in Python and JavaScript too
	matched                           // it is the result of judging the event
	ofError                           // it is an error, or tells of one
	fromHandler                       // it is fixed by the handler's event or arguments
)

// dependence are the origins that pass to whatever is computed from a value, even if its text does not.
const dependence = ofEvent | ofStopFlag | ofProject | ofChecker | ofPlatform | ofShellVersion |
	ofChecksum | hasDeadline | matched | ofError

// A value is what is known of an expression. Only members and items ever change.
type value struct {
	kind   kind
	text   string
	origin origin
	// choices are set when it is one of several values, none of which has choices itself.
	choices []*value
	// field is set when it is just that part of the event: "." for all of it, or such as ".tool_input.command".
	field string

	members []member
	open    bool // an object may have more members
	items   []*value
	// branch is where an object was made.
	branch   *branch
	function *function
	module   *scope
	// encodes is the object whose JSON it is.
	encodes *value
	// absent is the input that it stands for or is made from, which never arrives.
	absent *Input
	// snapshot is where it was chosen, as for the code that a function returns.
	snapshot *snapshot
	test
}

type member struct {
	key   string
	value *value
	at    Span
	// optional is set if it was added on only some of the paths since the object was made.
	optional bool
}

func text(s string) *value { return &value{text: s} }

func number(n int) *value { return &value{kind: numberKind, text: strconv.Itoa(n)} }

func boolean(b bool) *value { return &value{kind: booleanKind, text: strconv.FormatBool(b)} }

func library(name string) *value { return &value{kind: libraryKind, text: name} }

func list(items ...*value) *value { return &value{kind: listKind, items: items} }

func null() *value { return &value{kind: nullKind} }

// undefined is JavaScript's, and what any function gives that returns nothing.
func undefined() *value { return &value{kind: nullKind, text: "undefined"} }

// emptyInput returns the empty value of an absent input.
func emptyInput(input *Input) *value { return &value{origin: fromHandler, absent: input} }

// knownResult returns the known result of a test of some values.
func knownResult(result bool, of ...*value) *value {
	v := boolean(result)
	for _, operand := range of {
		v.origin, v.absent = v.origin|operand.origin&fromHandler, cmp.Or(v.absent, operand.absent)
	}
	return v
}

// unknown returns a value that depends on others, and holds none of their text.
func unknown(from ...*value) *value {
	return &value{text: hole, origin: origins(from) & dependence}
}

// externalResult returns what the world outside makes of some values. That is no longer a test of the event.
func externalResult(of ...*value) *value {
	return &value{text: hole, origin: origins(of) & (ofEvent | ofChecksum | hasDeadline)}
}

// madeFrom returns a value that holds some of the text of others. A part of an absent input is absent.
func madeFrom(from ...*value) *value {
	if len(from) == 1 && from[0].isAbsent() {
		return emptyInput(from[0].absent)
	}
	v := &value{text: hole, origin: origins(from) &^ fromHandler}
	for _, source := range from {
		v.absent = cmp.Or(v.absent, source.absent)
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

func (v *value) without(o origin) *value {
	c := v.clone()
	c.origin &^= o
	return c
}

// each returns the values that it can be.
func (v *value) each() []*value {
	if v.choices != nil {
		return v.choices
	}
	return []*value{v}
}

// firstKnown returns the first of its choices of which something is known.
func (v *value) firstKnown() *value {
	for _, choice := range v.choices {
		if choice.text != hole && choice.text != "" {
			return choice
		}
	}
	return v
}

// isExact reports whether it is one known string, number, boolean or null.
func (v *value) isExact() bool {
	return v.kind <= nullKind && v.choices == nil && !strings.Contains(v.text, hole)
}

// isPlainData holds for one value of the code's own making: no choice of several, no part of the event, no code.
func (v *value) isPlainData() bool {
	isCode := v.kind > objectKind || v.module != nil
	return !isCode && v.choices == nil && v.field == ""
}

// isConstant holds for what the code spells out, as opposed to what the handler fixes.
func (v *value) isConstant() bool { return v.isExact() && !v.has(fromHandler) }

// isEmpty reports whether it is a usual stand-in for a value that is absent.
func (v *value) isEmpty() bool {
	if v.kind == objectKind {
		return len(v.members) == 0 && v.module == nil
	}
	isEmptyText := v.isExact() && (v.text == "" || v.text == "null")
	return isEmptyText || v.kind == nullKind
}

// isAbsent reports whether it is empty because an input never arrives.
func (v *value) isAbsent() bool { return v.absent != nil && v.has(fromHandler) && v.isEmpty() }

func (v *value) isUndefined() bool { return v.kind == nullKind && v.text == "undefined" }

// onlyAbsence returns a value that has nothing of this one but the input that it lacks.
func (v *value) onlyAbsence() *value { return &value{text: hole, absent: v.absent} }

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

func (v *value) set(to member) {
	const mostMembers = 256
	v.origin |= to.value.origin &^ (fromHandler | ofEventName)
	if i := slices.IndexFunc(v.members, func(m member) bool { return m.key == to.key }); i >= 0 {
		v.members[i].value = to.value
	} else if to.key == "" || strings.Contains(to.key, hole) || len(v.members) == mostMembers {
		v.open = true
	} else {
		v.members = append(v.members, to)
	}
}

// merge copies the members of another object.
func (v *value) merge(other *value) {
	v.open = v.open || other.kind != objectKind || other.open
	v.origin |= other.origin &^ fromHandler
	for _, m := range other.members {
		v.set(m)
	}
}

// either returns a value that is one of some others. Nil ones are left out.
func either(values ...*value) *value {
	if len(values) == 1 && values[0] != nil {
		return values[0]
	}
	var choices []*value
	var all origin
	for _, v := range values {
		if v == nil {
			continue
		}
		all |= v.origin
		for _, choice := range v.each() {
			choices = addChoice(choices, choice)
		}
	}
	switch len(choices) {
	case 0:
		return unknown()
	case 1:
		return choices[0]
	}
	merged := &value{text: hole, choices: choices, origin: all &^ fromHandler, test: combine(values...)}
	hasContent := false
	for _, choice := range choices {
		// A field with a default is still that field, and an absent input with an empty one is still absent.
		merged.field, merged.absent = cmp.Or(merged.field, choice.field), cmp.Or(merged.absent, choice.absent)
		hasContent = hasContent || (choice.absent == nil && !choice.isEmpty())
	}
	if hasContent {
		merged.absent = nil
	}
	return merged
}

// addChoice keeps a list of choices short. When it is full, one that is unknown stands for the rest.
func addChoice(choices []*value, choice *value) []*value {
	same := func(other *value) bool {
		isAlike := other.text == choice.text && other.snapshot == choice.snapshot && other.isExact()
		return isAlike || other == choice
	}
	most := maxChoices
	if choice.kind == numberKind && choice.snapshot != nil {
		most = maxExits
	}
	switch {
	case slices.ContainsFunc(choices, same):
		return choices
	case len(choices) < most:
		return append(choices, choice)
	case choices[len(choices)-1].text != hole:
		return append(choices, unknown())
	}
	return choices
}
