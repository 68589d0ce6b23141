package source

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/catalog/validate/source/internal/tree"
)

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
	if len(pipe.kept) > 1 || pipe.kept[0].moment != nil {
		output = either(output, unknown()) // any of them, all or none
	}
	return output, status
}

func (m *machine) print(to *sink, v *value, at Span) {
	if m.flow.ended != notEnded {
		return
	}
	if to.stream == 0 {
		if m.flow.OnMatch {
			v = m.stamp(v, Span{})
		}
		to.kept = append(to.kept, v)
		return
	}
	m.use(m.weigh(v))
	m.counts.answers++
	for _, choice := range v.each() {
		p := &Print{Span: at, Stream: to.stream, Text: spell(choice.asText()), JSON: m.printedObject(choice, at)}
		p.Unencoded = choice.kind == objectKind
		m.addPrint(p, v.choices == nil)
	}
}

// mayPrint notes that another program may write to a sink.
func (m *machine) mayPrint(to *sink, v *value, at Span) {
	if to.stream == 0 {
		to.kept = append(to.kept, v)
		return
	}
	m.addPrint(&Print{Span: at, Stream: to.stream, Text: "…", Incidental: true}, false)
}

func (m *machine) addPrint(p *Print, certain bool) {
	const mostPrints = 32
	p.After, p.Condition, p.order = m.flow.printed, m.flow.Condition, len(m.code.Prints)
	m.code.Prints = append(m.code.Prints, p)
	list := &m.flow.maybe
	if certain {
		list = &m.flow.printed
	}
	*list = append(slices.Clip((*list)[max(0, len(*list)-mostPrints):]), p)
}

// printedObject returns the JSON object that a value is or spells, or nil.
func (m *machine) printedObject(v *value, at Span) *Member {
	if v.encodes != nil {
		v = v.encodes
	} else if spelled := strings.TrimSpace(v.text); v.kind == textKind && strings.HasPrefix(spelled, "{") {
		v = objectOf(tree.ParseObject(spelled), at)
	}
	if v.kind != objectKind {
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
		return &value{kind: nullKind}
	case n.Kind == tree.Name && (n.Text == "true" || n.Text == "false"):
		return boolean(n.Text == "true")
	case n.Kind == tree.Object:
		object := &value{kind: objectKind}
		for _, pair := range n.Kids {
			if pair.Kind == tree.Pair {
				object.set(pair.Text, objectOf(pair.Kids[0], at), at)
			}
		}
		return object
	}
	return unknown()
}

func (m *machine) describe(from member, depth int) *Member {
	const deepest = 3 // hookSpecificOutput.decision.behavior
	described := &Member{Span: from.at, Key: from.key}
	m.steps++
	for _, choice := range from.value.each() {
		json := choice.text
		switch {
		case choice.kind == objectKind && depth < deepest && described.Members == nil && !m.exhausted():
			described.Members, described.Open = []*Member{}, choice.open || from.value.choices != nil
			for _, inner := range choice.members {
				described.Members = append(described.Members, m.describe(inner, depth+1))
			}
			continue
		case !choice.exact() || choice.kind == nullKind && choice.text == "undefined":
			continue
		case choice.kind == nullKind:
			json = "null"
		case choice.kind == textKind:
			json = strconv.Quote(choice.text)
		}
		affirmed := m.flow.Affirmed || choice.moment != nil && choice.moment.Affirmed
		described.Choices = append(described.Choices, Choice{json, affirmed})
	}
	described.Open = described.Open || described.Members == nil && len(described.Choices) < len(from.value.each())
	return described
}

// write notes a change to a file, and returns where its content goes.
func (m *machine) write(target *value, at Span) *sink {
	switch target.text {
	case "/dev/stdout":
		return m.streams.out
	case "/dev/stderr":
		return m.streams.err
	case "/dev/null":
		return &sink{discards: true}
	}
	m.counts.work++
	for _, choice := range target.each() {
		m.code.Writes = append(m.code.Writes, Mark{at, spell(choice.asText())})
	}
	return &sink{file: true, path: target.text}
}

// read notes a file that is read, where its path can only work on one machine.
func (m *machine) read(file *value, at Span) {
	if m.use(file); file.choices == nil && IsPersonal(file.text) {
		m.code.Paths = append(m.code.Paths, Path{Span: at, Text: spell(file.text)})
	}
}

// fetch notes a network call, and returns the response.
func (m *machine) fetch(client Mark, limited bool, args ...*value) *value {
	m.use(args...)
	m.code.Fetches = append(m.code.Fetches, client)
	if m.counts.work++; !limited {
		m.code.Waits = append(m.code.Waits, client)
	}
	return unknown(args...).with(downloaded)
}

// evaluate notes that a text is run as code, by some means.
func (m *machine) evaluate(code *value, means Mark) {
	m.use(code)
	if code.has(downloaded) {
		m.code.RemoteCode = append(m.code.RemoteCode, means)
	} else if code.has(untrusted) && !m.vetted {
		m.code.Injections = append(m.code.Injections, means)
	} else if code.has(ofFolder) && !m.vetted {
		m.code.FolderInjections = append(m.code.FolderInjections, means)
	}
}

// since returns what has been done since some earlier counts.
func (m *machine) since(before counts) counts {
	now := m.counts
	return counts{input: now.input - before.input, work: now.work - before.work, throws: now.throws - before.throws}
}

// cleanPath tidies a path, and keeps a .. that climbs out of the folder it starts with.
func cleanPath(marked string) string {
	if root, rest, found := strings.Cut(marked, "/"); found && strings.HasPrefix(root, folderMark) {
		return strings.TrimSuffix(root+"/"+path.Clean("./"+rest), "/.")
	}
	return path.Clean(marked)
}

func parentOf(marked string) string {
	if strings.HasSuffix(marked, hole) {
		return marked // what is unknown may hold any number of folders
	}
	return cleanPath(marked + "/..")
}

func isRooted(marked string) bool {
	return strings.HasPrefix(marked, "/") || strings.HasPrefix(marked, folderMark) || len(marked) > 2 && marked[1] == ':'
}

func expandHome(marked string) string {
	if marked == "~" || strings.HasPrefix(marked, "~/") {
		return homeDir + marked[1:]
	}
	return marked
}
