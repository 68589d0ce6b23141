package validate

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/validate/source"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// Limits on the hooks of one subject: its handlers, and the JSON values that they are made of.
const maxHandlers, maxHookValues = 1000, 20_000

// An EventMap is an object with a list of groups for each event, and the file that holds it.
type EventMap struct {
	File *File
	Node *jsondoc.Node
}

// A Group is a matcher with its handlers.
type Group struct {
	File *File
	// Node is the group's object. Node.Get("matcher") may be nil, and Node.Parent.Key is the event's name.
	Node *jsondoc.Node
	// Event is the client's description of the event. Of one that it does not know, only Name is set.
	Event   claude.Event
	Matcher string

	problems []matcherProblem
}

// A WrittenHandler is one item of a group's "hooks" list, as it is written. A field whose value has the
// wrong type is left empty.
type WrittenHandler struct {
	claude.Handler
	*Group
	// Node is the handler's object.
	Node *jsondoc.Node
	// Roots are the folders that its command can name, the most specific first.
	Roots []Root

	// code is what the rules have read of a command, kept so that it is read once.
	code *source.Code
}

// A Root says which folder of the subject's file system a path in a command stands for.
type Root struct {
	// Prefix spells its variable with braces, and has no slash at the end: ${CLAUDE_PLUGIN_ROOT},
	// ${CLAUDE_PROJECT_DIR}/.claude/hooks/name or ${HOME}/.claude. It may be an absolute path.
	Prefix string
	Dir    string
}

// Locate returns the name, in the subject's file system, of a path that starts with one of the
// handler's roots. A path with .. in it may come out above that root's Dir.
func (h *WrittenHandler) Locate(spelled string) (name string, root Root, ok bool) {
	for _, root := range h.Roots {
		if rest, ok := strings.CutPrefix(spelled, root.Prefix); ok && (rest == "" || rest[0] == '/') {
			return path.Join(root.Dir, rest), root, true
		}
	}
	return "", Root{}, false
}

// Field returns the span of a field's value, or of the handler when it has no such field.
func (h *WrittenHandler) Field(key string) Span {
	if field := h.Node.Get(key); field != nil {
		return h.File.At(field)
	}
	return h.File.At(h.Node)
}

// Registration returns the handler with its event and matcher.
func (h *WrittenHandler) Registration() claude.Registration {
	return claude.Registration{Event: h.Event.Name, Matcher: h.Matcher, Handler: h.Handler}
}

// addEvents notes an event map, with whatever groups and handlers can be made out in it.
func (s *Subject) addEvents(file *File, events *jsondoc.Node, roots []Root) {
	if events == nil || events.Is(jsondoc.Null) {
		return
	}
	inner := events.Get("hooks")
	if inner.Is(jsondoc.Object) && !slices.ContainsFunc(events.Members(), claude.IsEventMember) {
		events = inner // wrapped once too often
	}
	if limit := s.limitPassedBy(events); limit != "" {
		file.Root, file.Doc, file.Err = nil, nil, &jsondoc.Error{
			Offset:  events.Start,
			Message: "the hooks are over the limit of " + limit,
		}
		return
	}
	s.EventMaps = append(s.EventMaps, EventMap{File: file, Node: events})
	for _, list := range events.Members() {
		event, _ := claude.LookupEvent(sdk.EventName(list.Key.Text))
		event.Name = sdk.EventName(list.Key.Text)
		for _, node := range list.Items() {
			s.addGroup(&Group{File: file, Node: node, Event: event, Matcher: node.Get("matcher").Str()}, roots)
		}
	}
}

// limitPassedBy names the limit that the subject would pass with one more event map, or returns "".
func (s *Subject) limitPassedBy(events *jsondoc.Node) string {
	handlers, values := len(s.Handlers), s.hookValues+countValues(events)
	for _, list := range events.Members() {
		for _, group := range list.Items() {
			handlers += len(group.Get("hooks").Items())
		}
	}
	switch {
	case handlers > maxHandlers:
		return fmt.Sprint(maxHandlers, " handlers")
	case values > maxHookValues:
		return fmt.Sprint(maxHookValues, " values")
	}
	s.hookValues = values
	return ""
}

func countValues(n *jsondoc.Node) int {
	count := 1
	for _, child := range n.Children {
		count += countValues(child)
	}
	return count
}

func (s *Subject) addGroup(group *Group, roots []Root) {
	nodes := group.Node.Get("hooks").Items()
	generated := 0
	for _, node := range nodes {
		h := &WrittenHandler{Handler: readHandler(node), Group: group, Node: node, Roots: roots}
		if s.isCopy(h) || (s.Entry != nil && !s.Entry.Built && s.Entry.IsGenerated(h.Handler)) {
			generated++
		} else if node.Is(jsondoc.Object) {
			s.Handlers = append(s.Handlers, h)
		}
	}
	if group.Node.Is(jsondoc.Object) && (generated == 0 || generated < len(nodes)) {
		s.Groups = append(s.Groups, group)
	}
}

func readHandler(n *jsondoc.Node) claude.Handler {
	isTrue := func(key string) bool { return n.Get(key).Is(jsondoc.Bool) && n.Get(key).Text == "true" }
	h := claude.Handler{
		Type: claude.HandlerType(n.Get("type").Str()), Command: n.Get("command").Str(), Shell: n.Get("shell").Str(),
		URL: n.Get("url").Str(), Prompt: n.Get("prompt").Str(), If: n.Get("if").Str(), OnFailure: n.Get("onFailure").Str(),
		Async: isTrue("async"), AsyncRewake: isTrue("asyncRewake"),
	}
	if timeout := n.Get("timeout"); timeout.Is(jsondoc.Number) {
		h.Timeout, _ = strconv.ParseFloat(timeout.Text, 64) // out of range, it is infinite
	}
	if args := n.Get("args"); args.Is(jsondoc.Array) {
		h.Args = make([]string, len(args.Children))
		for i, arg := range args.Children {
			h.Args[i] = arg.Str()
		}
	}
	if hook := n.Get("x-rba"); hook.Is(jsondoc.String) {
		h.SetOther("x-rba", []byte(strconv.Quote(hook.Text)))
	}
	if runs := runsOf(n); runs != nil {
		h.Command = runs.Text
	}
	return h
}

// runsOf returns the command that a locating handler stands for, and nil for any other handler.
func runsOf(n *jsondoc.Node) *jsondoc.Node {
	if _, ok := catalog.ParseLocating(claude.Handler{Command: n.Get("command").Str()}); ok {
		return n.Get(catalog.RunsKey)
	}
	return nil
}

// isCopy reports whether a handler is a project's, copied to where a session in a subfolder loads it.
func (s *Subject) isCopy(h *WrittenHandler) bool {
	l, isLocating := catalog.ParseLocating(claude.Handler{Command: h.Node.Get("command").Str()})
	isProject := s.has(places.Lock) || s.has(path.Join("hooks", l.Entry))
	return isLocating && (path.Base(h.File.Path) == places.LocalSettings || !isProject)
}
