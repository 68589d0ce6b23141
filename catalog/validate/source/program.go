package source

import (
	"strings"

	"github.com/rba/rba/catalog/validate/source/internal/tree"
)

// A program is one process of Python, JavaScript or Go.
type program struct {
	*machine
	language Language
	// interpreter is the name of the program that runs it, where that is known.
	interpreter string
	args        []*value
	// searchPath holds the folders that the code adds to Python's sys.path.
	searchPath []string
	// imported are the libraries that it has imported, apart from the language's own.
	imported []Mark
	// switches are the options without a value that it has declared to argparse.
	switches []string
	// cachedResults holds the results of functions that are called only once.
	cachedResults map[*tree.Node]*value
	// timerDepth is above 0 in a function that a timer calls.
	timerDepth int
	scope      *scope
	modules    map[string]*value
	// tags maps the names of Go's struct fields to their keys in JSON.
	tags map[string]string
	// active holds the functions that are being walked.
	active []*tree.Node
	// exitCode is process.exitCode.
	exitCode variable
	// mainPath is that of the script that was started, or "" for code on the command line.
	mainPath string
	// caught is set where an exception may be caught, and handlesUncaught once all are.
	caught, handlesUncaught bool
	// exitsOutright is set once it has used os._exit, which no except catches.
	exitsOutright bool
	// limited is set once something bounds all waiting.
	limited bool
	// lastCall is what the latest call did, which is what a catch on its promise covers.
	lastCall counts
}

// A scope holds the variables of a function or a module.
type scope struct {
	variables map[string]*variable
	parent    *scope
	unit      *unit
}

type function struct {
	node  *tree.Node
	scope *scope
	// native stands in for a function of the runtime, such as a promise's resolve.
	native func(args []*value)
}

func newScope(parent *scope, u *unit) *scope {
	return &scope{variables: map[string]*variable{}, parent: parent, unit: u}
}

func (s *scope) find(name string) *variable {
	for ; s != nil; s = s.parent {
		if v := s.variables[name]; v != nil {
			return v
		}
	}
	return nil
}

func (p *program) at(n *tree.Node) Span { return p.scope.unit.span(n.Start, n.End) }

// eval walks a statement or an expression, and returns its value.
func (p *program) eval(n *tree.Node) *value {
	if !p.enter() {
		return unknown()
	}
	defer p.leave()
	switch n.Kind {
	case tree.Name:
		p.checkDefined(n.Text, p.at(n))
		return p.lookup(n.Text)
	case tree.String:
		return text(n.Text)
	case tree.Number:
		return &value{kind: numberKind, text: n.Text}
	case tree.Regex:
		return &value{kind: regexKind, text: n.Text}
	case tree.Template:
		return p.countSize(concat(p.evalAll(n.Kids)...))
	case tree.List:
		items := p.evalAll(n.Kids)
		made := list(items...).with(origins(items) &^ (fromHandler | ofEventName))
		made.branch = p.flow.branch
		return made
	case tree.Object:
		return p.object(n)
	case tree.Member:
		return p.member(p.eval(n.Kids[0]), n.Text, p.at(n))
	case tree.Index:
		return p.index(n)
	case tree.Call:
		return p.call(n)
	case tree.Not:
		return not(p.eval(n.Kids[0]))
	case tree.Binary:
		return p.binary(n)
	case tree.Assign:
		return p.assignment(n)
	case tree.Function:
		return &value{kind: functionKind, function: &function{node: n, scope: p.scope}}
	case tree.Class:
		return p.class(n)
	case tree.Import:
		return p.importModule(n.Text, p.at(n))
	}
	return p.control(n)
}

func (p *program) evalAll(nodes []*tree.Node) (list []*value) {
	for _, n := range nodes {
		if v := p.eval(n); n.Kind == tree.Spread && v.kind == listKind {
			list = append(list, v.items[:min(len(v.items), maxChoices)]...)
		} else {
			list = append(list, v)
		}
	}
	return list
}

func (p *program) lookup(name string) *value {
	if v := p.scope.find(name); v != nil && v.value != nil {
		return p.valueOf(v)
	}
	switch name {
	case "true", "True", "false", "False":
		return boolean(strings.EqualFold(name, "true"))
	case "null", "None", "nil":
		return null()
	case "undefined":
		return undefined()
	case "__file__", "__filename":
		return p.ownPath()
	case "__dirname":
		return p.ownPath().mapText(parentOf)
	}
	return library(name)
}

func (p *program) ownPath() *value {
	if p.scope.unit.path == "" {
		return unknown()
	}
	return text(p.scope.unit.path)
}

func (p *program) object(n *tree.Node) *value {
	object := &value{kind: objectKind, text: n.Text, branch: p.flow.branch}
	for _, kid := range n.Kids {
		v := p.eval(kid)
		if kid.Kind == tree.Pair {
			object.set(member{key: p.key(kid.Text), value: v, at: p.at(kid)})
		} else {
			object.merge(v)
		}
	}
	return object
}

// key returns the key in JSON of a member. Only Go has other names for them.
func (p *program) key(name string) string {
	if key, tagged := p.tags[name]; tagged {
		return key
	}
	return name
}

func (p *program) member(of *value, name string, at Span) *value {
	switch {
	case of.isAbsent():
		return emptyInput(of.absent)
	case name == "length" && of.field == "":
		return p.length(of, at)
	case of.field != "":
		return p.eventMember(of, name, at)
	case of.module != nil:
		return p.moduleMember(of, name)
	case name == "hook_event_name" && of.has(ofEvent):
		return p.field(wholeEvent(), name, at) // of a class that the event has been loaded into
	case of.kind == libraryKind:
		return p.libraryMember(of, name, at)
	case of.choices != nil:
		var members []*value
		for _, choice := range of.choices {
			members = append(members, p.member(choice, name, at))
		}
		return either(members...)
	case of.get(p.key(name)) != nil:
		return of.get(p.key(name))
	case name == "parent" && of.kind == textKind:
		return of.mapText(parentOf)
	case of.kind == objectKind && of.has(ofPackage):
		return madeFrom(of)
	case of.kind == objectKind || of.kind == listKind:
		return unknown(of)
	}
	v := madeFrom(of)
	v.origin &^= rawEvent
	return v
}

func (p *program) eventMember(of *value, name string, at Span) *value {
	_, tagged := p.tags[name]
	switch {
	case p.code.UsesSDK && !tagged:
		return unknown() // a method
	case p.language == Go && !tagged:
		name = strings.ToLower(name) // encoding/json ignores case
	case name == "length":
		return unknown(of)
	}
	return p.field(of, p.key(name), at)
}

func (p *program) index(n *tree.Node) *value {
	if parents := n.Kids[0]; parents.Kind == tree.Member && parents.Text == "parents" {
		return ancestor(p.eval(parents.Kids[0]), p.eval(n.Kids[1]))
	}
	of, index := p.eval(n.Kids[0]), p.eval(n.Kids[1])
	switch {
	case n.Kids[1].Kind == tree.Spread:
		return p.slice(of, index, p.at(n))
	case of.isArguments():
		return p.nthArgument(of, index, p.at(n))
	case index.kind == textKind && index.isExact():
		return p.item(of, index, p.at(n))
	}
	p.code.MixesEvents = p.code.MixesEvents || index.has(ofEventName)
	return p.element(of).with(index.origin & ofEvent)
}

// item returns what a collection holds under a known key. A table may have nothing for the event's name.
func (p *program) item(of, key *value, at Span) *value {
	isTable := of.kind == objectKind && !of.open && of.module == nil && len(of.members) > 0
	if isTable && key.has(fromHandler) && of.get(key.text) == nil {
		return undefined().with(fromHandler)
	}
	p.code.MixesEvents = p.code.MixesEvents || (key.has(ofEventName) && of.kind == libraryKind)
	return p.member(of, key.text, at)
}

// element returns any one item of a collection.
func (p *program) element(of *value) *value {
	if of.kind == libraryKind && isStdin(of.text) {
		return p.readStdin(Span{}, false)
	}
	if of.isArguments() && len(of.items) == 0 && of.absent != nil {
		return p.absent(*of.absent)
	}
	if of.kind == listKind && len(of.items) > 0 {
		return either(of.items...)
	}
	return madeFrom(of)
}
