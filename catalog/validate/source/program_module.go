package source

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/rba/rba/catalog/validate/source/internal/tree"
	"github.com/rba/rba/sdk"
)

func (m *machine) newProgram(language Language, args []*value) *program {
	return &program{
		machine: m, language: language, args: args, modules: map[string]*value{}, tags: map[string]string{},
		cachedResults: map[*tree.Node]*value{}, exitCode: variable{number(0)},
	}
}

// runProgram walks a script, or the files of a Go package, and returns its exit status.
func (m *machine) runProgram(units []*unit, interpreter string, args []*value, limited bool) *value {
	p := m.newProgram(units[0].language, args)
	p.interpreter, p.limited, p.mainPath = interpreter, limited, units[0].path
	defer func(outer streams) { m.streams = outer }(m.streams)
	return m.process(func() *value {
		module := p.initialise(units, "__main__")
		if module == nil {
			return unknown()
		}
		p.scope = module.module
		if p.language == Go {
			p.invoke(p.lookup("main"), nil, nil)
		}
		return m.status(p.exitCode.value, Span{})
	})
}

// runHookPackage walks the Hook function of a Go hook.
func (m *machine) runHookPackage(dir string) {
	p := m.newProgram(Go, nil)
	for _, structure := range []reflect.Type{reflect.TypeFor[sdk.Event](), reflect.TypeFor[sdk.ToolInput]()} {
		for field := range structure.Fields() {
			p.tags[field.Name], _, _ = strings.Cut(field.Tag.Get("json"), ",")
		}
	}
	m.code.UsesSDK, m.code.ReadsStdin = true, true
	m.streams.out = m.streams.err // the runner keeps stdout for the answer
	module := p.initialise(m.loadPackage(dir), "")
	if module == nil {
		m.code.Unseen = true
		return
	}
	p.scope = module.module
	m.running.values = append(m.running.values, p.invoke(p.lookup("Hook"), nil, []*value{wholeEvent()}))
}

// initialise walks the top level of a module, and returns it. That is nil if it cannot be read.
func (p *program) initialise(units []*unit, name string) *value {
	if len(units) == 0 || slices.ContainsFunc(units, func(u *unit) bool { return !p.open(u) }) {
		return nil
	}
	outer, module := p.scope, &value{kind: objectKind, open: true, module: newScope(nil, units[0])}
	p.modules[units[0].path], p.scope = module, module.module
	defer func() { p.scope = outer }()
	p.define("__name__", text(name).with(fromHandler), true)
	if p.language == JavaScript {
		exports, self := &value{kind: objectKind}, &value{kind: objectKind}
		self.set(member{key: "exports", value: exports})
		self.set(member{key: "parent", value: boolean(name != "__main__").with(fromHandler)})
		p.define("exports", exports, true)
		p.define("module", self, true)
	}
	for _, u := range units {
		tags := maps.Clone(u.program.Tags)
		maps.DeleteFunc(tags, func(name, _ string) bool { return p.code.UsesSDK && p.tags[name] != "" })
		maps.Copy(p.tags, tags)
	}
	for _, u := range units {
		// The files of a package share their variables, and differ in where they are.
		p.scope = &scope{variables: module.module.variables, unit: u}
		p.eval(u.program.Body)
	}
	return module
}

// isMain returns whether the current module is the one that was started, as opposed to one that was imported.
func (p *program) isMain() *value { return boolean(p.scope.unit.path == p.mainPath).with(fromHandler) }

// asksIfMain reports whether a comparison is one by which a JavaScript module learns that.
func (p *program) asksIfMain(left, right *value) bool {
	if left.text == "require.main" || right.text == "require.main" {
		return true
	}
	// The path of the started script, from the arguments, against the module's own path or URL.
	own, started := p.scope.unit.path, p.mainPath
	areBoth := func(a, b *value) bool { return strings.HasSuffix(a.text, own) && strings.HasSuffix(b.text, started) }
	isImported := p.language == JavaScript && started != "" && own != started
	return isImported && (areBoth(left, right) || areBoth(right, left))
}

// moduleMember returns what a module has under a name.
func (p *program) moduleMember(module *value, name string) *value {
	self := module.module.variables["module"]
	if p.language == JavaScript && self.value != nil && self.value.get("exports") != nil {
		for _, exports := range self.value.get("exports").each() {
			if v := exports.get(name); v != nil {
				return v
			} else if name == "default" && exports.kind == functionKind {
				return exports
			}
		}
	}
	if v := module.module.variables[name]; v != nil && v.value != nil {
		return v.value
	}
	p.code.Partial = true
	return unknown()
}

// invoke walks a function of the hook's own. For anything else it returns nil.
func (p *program) invoke(callee, self *value, args []*value, keywords ...member) *value {
	f := callee.function
	switch {
	case callee.module != nil:
		return either(p.invoke(p.moduleMember(callee, "default"), nil, args))
	case callee.text == "class" && callee.kind == objectKind:
		instance := &value{kind: objectKind}
		instance.merge(callee)
		if p.invoke(either(callee.get("__init__"), callee.get("constructor")), instance, args, keywords...) == nil {
			// Its fields are set as in a dataclass.
			instance.merge(&value{kind: objectKind, members: keywords, origin: origins(args)})
			p.code.MixesEvents = p.code.MixesEvents || origins(args)&ofEventName != 0
		}
		return instance
	case f == nil:
		return nil
	case f.native != nil:
		f.native(args)
		return unknown()
	case p.cachedResults[f.node] != nil:
		return p.cachedResults[f.node]
	case slices.Contains(p.active, f.node):
		return madeFrom(args...)
	}
	outer, looping := p.scope, p.looping
	p.scope, p.looping, p.active = newScope(f.scope, f.scope.unit), nil, append(p.active, f.node)
	defer func() { p.scope, p.looping, p.active = outer, looping, p.active[:len(p.active)-1] }()
	parameters := f.node.Kids[0].Kids
	if self != nil {
		namesIt := len(parameters) > 0 && (parameters[0].Text == "self" || parameters[0].Text == "cls")
		if p.language == Go || namesIt {
			args = append([]*value{self}, args...)
		}
		p.define("this", self, true)
	}
	p.bindParameters(parameters, args, &value{members: keywords})
	result := p.callFunction(f.node, args, func() *value {
		isDecorated := len(f.node.Kids) > 2
		p.catching(isDecorated, func() { p.eval(f.node.Kids[1]) })
		return p.withSnapshot(undefined(), Span{}, p.calling.branch)
	})
	if len(parameters) == 0 && slices.ContainsFunc(f.node.Kids[2:], isCaching) {
		p.cachedResults[f.node] = result
	}
	return result
}

func isCaching(decorator *tree.Node) bool {
	return decorator.Text == "cache" || decorator.Text == "lru_cache"
}

func (p *program) bindParameters(parameters []*tree.Node, args []*value, keywords *value) {
	for i, parameter := range parameters {
		v := keywords.get(parameter.Text)
		if v == nil && i < len(args) {
			v = args[i]
		}
		switch {
		case parameter.Kind == tree.Spread && len(keywords.members) == 0:
			p.bind(parameter.Kids[0], list(args[min(i, len(args)):]...), true)
		case parameter.Kind == tree.Pair && v == nil:
			p.define(parameter.Text, p.eval(parameter.Kids[0]), true)
		case parameter.Kind == tree.Pair:
			p.define(parameter.Text, v, true)
		default:
			p.bind(parameter, either(v), true)
		}
	}
}

// callBack walks the functions among some values, as calls that may or may not happen.
func (p *program) callBack(candidates []*value, args ...*value) *value {
	var results []*value
	for _, callback := range candidates {
		if callback.kind == functionKind {
			p.loop(func() { results = append(results, p.invoke(callback, nil, args)) })
		}
	}
	return either(results...)
}
