package source

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/validate/source/internal/tree"
)

// A Stream is where output goes.
type Stream int

// The streams that the client reads.
const (
	Stdout Stream = iota + 1
	Stderr
)

// A Print is output of the handler.
type Print struct {
	Span
	Stream Stream
	// Text has … for what is unknown.
	Text string
	// JSON is set when it is an object. Unencoded says that it is printed in the language's own notation.
	JSON      *Member
	Unencoded bool
	// Incidental is set for whatever another program may have to say, and Report if that is a linter or a test suite.
	Incidental, Report bool
	// After is the output that is certain to come before it.
	After []*Print
	// AfterWork is set if a program may have been run before it, on which it may report.
	AfterWork bool
	// Accompanied is set if the handler may go on to say something that is shown, or to fail.
	Accompanied bool
	Condition

	order int
}

// IsPlain reports whether the output is certainly text, and not JSON or a part of it.
func (p *Print) IsPlain() bool {
	text := strings.TrimSpace(p.Text)
	if p.JSON != nil || p.Incidental || text == "" {
		return false
	}
	return !strings.HasPrefix(text, "…") && !strings.ContainsAny(text[:1], `{}[]",\`)
}

// Denies reports whether the output refuses the event in JSON.
func (p *Print) Denies() bool {
	specific := p.JSON.Get("hookSpecificOutput")
	refuses := p.JSON.Get("decision").CanBe(`"block"`) ||
		specific.Get("permissionDecision").CanBe(`"deny"`) ||
		specific.Get("decision", "behavior").CanBe(`"deny"`)
	return p.Stream == Stdout && refuses
}

// Asks reports whether the output leaves the decision to the user.
func (p *Print) Asks() bool {
	return p.Stream == Stdout && p.JSON.Get("hookSpecificOutput", "permissionDecision").CanBe(`"ask"`)
}

// IsAnswer holds for JSON that is meant to have an effect, as opposed to data.
func (p *Print) IsAnswer() bool {
	return p.JSON.Get("hookSpecificOutput") != nil || p.JSON.Get("systemMessage") != nil ||
		p.JSON.Get("decision").CanBe(`"block"`)
}

// A Member is a value in printed JSON, with its key.
type Member struct {
	Span
	Key string
	// Text is the value if that is a string, with … for what is unknown.
	Text string
	// Choices are the strings, booleans and nulls that it can be, as far as they are known.
	Choices []Choice
	// Members is not nil for an object. Open says that it may have more members, or other values.
	Members []*Member
	Open    bool
	// Optional is set if the code adds it on only some paths.
	Optional bool
}

// A Choice is one value of a member.
type Choice struct {
	// JSON is the value, such as `"deny"`, `false` or `null`.
	JSON string
	// Matched is as in [Condition].
	Matched bool
}

// Get returns the member at a path of keys, or nil.
func (m *Member) Get(keys ...string) *Member {
	for _, key := range keys {
		if m == nil {
			return nil
		}
		i := slices.IndexFunc(m.Members, func(member *Member) bool { return member.Key == key })
		if i < 0 {
			return nil
		}
		m = m.Members[i]
	}
	return m
}

// CanBe reports whether the member exists and can have a value, given as JSON.
func (m *Member) CanBe(json string) bool {
	return m != nil && slices.ContainsFunc(m.Choices, func(c Choice) bool { return c.JSON == json })
}

// streams are those of the current process. With no in, it reads the handler's own stdin.
type streams struct {
	in       *value
	out, err *sink
}

// A sink is one of the handler's streams, or else a pipe or file that keeps what it is given.
type sink struct {
	stream Stream
	// discards is set for /dev/null, and file for any other file.
	discards, file bool
	// path is that of a file, where it is known.
	path string
	kept []*value
}

// isCaptured holds for a pipe or a command substitution.
func (s *sink) isCaptured() bool { return s.stream == 0 && !s.discards && !s.file }

// capture returns what a body prints, with its status.
func (m *machine) capture(body func() *value) (output, status *value) {
	outer, pipe := m.streams.out, &sink{}
	m.streams.out = pipe
	status = body()
	m.streams.out = outer
	if len(pipe.kept) == 0 {
		return text(""), status
	}
	output = either(pipe.kept...)
	if len(pipe.kept) > 1 || pipe.kept[0].snapshot != nil {
		output = either(output, madeFrom(output)) // any of them, all or none
	}
	return output, status
}

func (m *machine) print(to *sink, v *value, at Span) {
	if m.flow.ended != notEnded {
		return
	}
	if to.stream == 0 {
		m.keep(to, v)
		return
	}
	m.use(m.countSize(v))
	m.counts.answers++
	for _, choice := range v.each() {
		p := &Print{Span: at, Stream: to.stream, Text: spell(choice.asText()), JSON: m.printedObject(choice, at)}
		p.Unencoded = choice.kind == objectKind && v.choices == nil
		p.Report = choice.has(checkerOutput) && p.JSON == nil
		m.addPrint(p, v.choices == nil)
		if p.Denies() || p.Asks() {
			m.noteRefusal()
		}
		if p.Stream == Stdout && p.IsAnswer() {
			m.counts.changes++
			m.record(answered)
		}
		if m.isShown(p) {
			for _, earlier := range slices.Concat(m.flow.printed, m.flow.maybe) {
				earlier.Accompanied = earlier.Accompanied || earlier != p
			}
		}
	}
}

// isShown holds for output that gives Claude or the user something to read.
func (m *machine) isShown(p *Print) bool {
	if p.Stream != Stdout {
		return false
	}
	if p.JSON == nil {
		event, _ := claude.LookupEvent(m.handler.Event)
		return event.StdoutToClaude
	}
	context := p.JSON.Get("hookSpecificOutput", "additionalContext")
	return p.Denies() || p.Asks() || p.JSON.Get("systemMessage") != nil || context != nil || p.JSON.Open
}

func (m *machine) noteRefusal() {
	m.counts.refusals++
	m.lastRefusal = m.flow.branch
	m.record(answered | refused)
}

// keep gives a value to a pipe or a file.
func (m *machine) keep(to *sink, v *value) {
	if to.file {
		m.use(v)
	}
	if to.file && v.has(downloaded) {
		m.noteDownload(to.path)
	}
	if m.flow.branch != m.running.branch {
		v = m.withSnapshot(v, Span{}, m.running.branch)
	}
	to.kept = append(to.kept, v)
}

// mayPrint notes that another program may write to a sink.
func (m *machine) mayPrint(to *sink, v *value, at Span) {
	if to.file && v.has(downloaded) {
		m.noteDownload(to.path)
	}
	if to.stream == 0 {
		to.kept = append(to.kept, v)
		return
	}
	m.addPrint(&Print{Span: at, Stream: to.stream, Text: "…", Incidental: true, Report: v.has(checkerOutput)}, false)
}

func (m *machine) addPrint(p *Print, certain bool) {
	p.After, p.Condition, p.order = m.flow.printed, m.flow.Condition, len(m.code.Prints)
	p.AfterWork = m.all.did(ran)
	m.code.Prints = append(m.code.Prints, p)
	list := &m.flow.maybe
	if certain {
		list = &m.flow.printed
	}
	*list = append(slices.Clip(latest(*list)), p)
}

// latest bounds the prints that a flow remembers. Of those that it forgets, nothing is ruled out.
func latest(prints []*Print) []*Print {
	const mostPrints = 32
	excess := max(0, len(prints)-mostPrints)
	for _, p := range prints[:excess] {
		p.Accompanied = true
	}
	return prints[excess:]
}

// printedObject returns the JSON object that a value is or spells, or nil.
func (m *machine) printedObject(v *value, at Span) *Member {
	if v.encodes != nil {
		v = v.encodes
	} else if spelled := strings.TrimSpace(v.text); v.kind == textKind && strings.HasPrefix(spelled, "{") {
		v = objectOf(tree.ParseObject(spelled), at)
	}
	if v.kind != objectKind || v.get("toJSON") != nil || v.get("__str__") != nil {
		return nil
	}
	return m.describe(member{value: v, at: at}, 0)
}

// objectOf returns the value of JSON, or of a jq filter, in which anything but a literal is unknown.
func objectOf(n *tree.Node, at Span) *value {
	switch {
	case n == nil:
	case n.Kind == tree.String && !strings.Contains(n.Text, `\(`):
		return text(n.Text)
	case n.Kind == tree.Name && n.Text == "null":
		return null()
	case n.Kind == tree.Name && (n.Text == "true" || n.Text == "false"):
		return boolean(n.Text == "true")
	case n.Kind == tree.Object:
		object := &value{kind: objectKind}
		for _, pair := range n.Kids {
			if pair.Kind == tree.Pair {
				object.set(member{key: pair.Text, value: objectOf(pair.Kids[0], at), at: at})
			}
		}
		return object
	}
	return unknown()
}

func (m *machine) describe(from member, depth int) *Member {
	const deepest = 3 // hookSpecificOutput.decision.behavior
	described := &Member{Span: from.at, Key: from.key, Optional: from.optional}
	described.Text = spell(from.value.firstKnown().asText())
	m.steps++
	for _, choice := range from.value.each() {
		json := choice.text
		switch {
		case choice.kind == objectKind && depth < deepest && described.Members == nil && !m.exhausted():
			described.Members, described.Open = []*Member{}, choice.open || from.value.choices != nil
			for _, inner := range choice.members {
				if !inner.value.isUndefined() {
					described.Members = append(described.Members, m.describe(inner, depth+1))
				}
			}
			continue
		case !choice.isExact() || choice.isUndefined() || choice.absent != nil:
			continue
		case choice.kind == nullKind:
			json = "null"
		case choice.kind == textKind:
			json = strconv.Quote(choice.text)
		}
		chosenOnMatch := choice.snapshot != nil && choice.snapshot.Matched
		described.Choices = append(described.Choices, Choice{json, m.flow.Matched || chosenOnMatch})
	}
	if described.Members == nil {
		described.Open = len(described.Choices) < len(from.value.each())
	}
	return described
}
