package source

import (
	"slices"
	"strings"
)

// method walks a method of a string, collection, pattern, path or file.
func (p *program) method(self *value, c call) *value {
	for _, walk := range []func(*value, call) *value{p.collectionMethod, p.matchMethod, p.textMethod, p.effectMethod} {
		if result := walk(self, c); result != nil {
			return result
		}
	}
	switch {
	case c.name == "then" && c.arg(0).kind == libraryKind:
		function := c.arg(0)
		c.name, c.args = function.text, []*value{self}
		return p.libraryCall(c, function)
	case c.name == "then":
		return either(p.invoke(c.arg(0), nil, []*value{self}))
	case self.isAbsent():
		return emptyInput(self.absent)
	case slices.ContainsFunc(c.args, func(v *value) bool { return v.kind == functionKind }):
		found := p.callBack(c.args, p.element(self)).with(self.origin & ofEvent)
		if found.isExact() && !slices.Contains([]string{"some", "every"}, c.name) {
			return madeFrom(self, found) // the method makes something else of the function's result
		}
		return found
	case self.kind == objectKind || self.kind == fileKind:
		if isInstance := self.kind == objectKind && self.text != ""; isInstance {
			p.record(ran) // the method is inherited
		}
		return unknown(append(c.all(), self)...)
	}
	if self.has(ofPackage) {
		p.record(ran)
	}
	return madeFrom(self, p.unknownCall(c))
}

func (p *program) collectionMethod(self *value, c call) *value {
	switch c.name {
	case "get", "Get":
		if self.text == "Client" {
			return nil
		}
		if key := c.arg(0); key.isExact() && key.kind == textKind {
			return orElse(p.item(self, key, c.at), c.arg(1))
		}
		if hasDefault := len(c.args) > 1; hasDefault {
			return either(madeFrom(self), c.arg(1))
		}
		return madeFrom(self)
	case "includes", "has":
		if c.name == "includes" && self.isEventObject() {
			return p.match(self, c.arg(0), anywhere, c.at) // it looks for no key
		}
		return p.contains(self, c.arg(0), c.at)
	case "slice":
		if len(c.args) == 1 {
			return p.slice(self, c.arg(0), c.at)
		}
	case "push", "unshift", "append", "insert", "extend", "add":
		for _, collection := range self.each() {
			p.addItem(collection, c.arg(max(0, len(c.args)-1)))
		}
		return unknown()
	case "shift", "pop", "splice", "remove":
		if self.kind == listKind {
			self.items, self.text, self.origin = []*value{madeFrom(self.items...)}, "", self.origin&^fromHandler
		}
	case "update":
		p.addItem(self, madeFrom(c.arg(0)))
		p.mergeInto(self, c.all()...)
	case "setdefault":
		p.reshapesEvent = p.reshapesEvent || (self.field != "" && !c.arg(1).isEmpty())
		if self.kind == objectKind && self.get(c.arg(0).text) == nil {
			self.set(member{key: c.arg(0).asText(), value: c.arg(1), at: c.at})
		}
		return p.member(self, c.arg(0).asText(), c.at)
	}
	return nil
}

// addItem adds to a list, which then stands for the test that led here.
func (p *program) addItem(collection, item *value) {
	if collection.kind != listKind {
		return
	}
	if len(collection.items) < maxChoices {
		collection.items = append(slices.Clip(collection.items), item)
	} else {
		collection.items[maxChoices-1] = unknown()
	}
	flag := p.withSnapshot(boolean(true), Span{}, collection.branch)
	if !collection.has(matched) {
		collection.test = flag.test
	}
	collection.origin |= (flag.origin | item.origin) &^ fromHandler
	p.counts.changes++
	p.counts.deeds++
}

func (p *program) matchMethod(self *value, c call) *value {
	switch c.name {
	case "startswith", "startsWith":
		return p.match(self, p.anyOf(c.arg(0)), prefix, c.at)
	case "endswith", "endsWith":
		return p.match(self, p.anyOf(c.arg(0)), suffix, c.at)
	case "indexOf", "find", "count":
		if c.arg(0).kind == functionKind {
			return nil
		}
		// The result is a number, which may be compared either way.
		position := unknown(p.contains(self, c.arg(0), c.at))
		position.mixed = true
		p.code.MixesEvents = p.code.MixesEvents || (self.origin|c.arg(0).origin)&ofEventName != 0
		return position
	case "test", "exec", "search", "match", "fullmatch", "findall", "MatchString", "FindString", "FindStringSubmatch":
		if self.firstKnown().kind == regexKind || c.name == "test" || p.language != JavaScript {
			return p.search(c.arg(0), self, c)
		}
		return p.search(self, c.arg(0), c)
	}
	return nil
}

// search returns the result of a regular expression, from which the code may go on to take the text.
func (p *program) search(subject, pattern *value, c call) *value {
	_, method := splitName(c.name)
	onlyTests := method == "test" || method == "MatchString"
	if subject.has(rawEvent) && !onlyTests && strings.Contains(pattern.firstKnown().text, `"(`) {
		return p.cut(subject, pattern, c.at)
	}
	how := regex
	if p.language == Python && (method == "match" || method == "fullmatch") {
		how = regexAtStart
	}
	return p.match(subject, pattern, how, c.at)
}

func (p *program) textMethod(self *value, c call) *value {
	switch c.name {
	case "strip", "lstrip", "rstrip", "decode", "encode", "resolve", "absolute", "as_posix",
		"trim", "trimStart", "trimEnd", "toString", "finally", "String", "copy":
		return self
	case "lower", "casefold", "toLowerCase":
		return self.inCase(strings.ToLower)
	case "replace", "replaceAll":
		if strings.ContainsAny(c.arg(0).text, `'"^`) {
			return unknown(self) // an attempt at quoting, which is not ours to judge
		}
		if self.isAbsent() {
			return self
		}
		return madeFrom(self, c.arg(1))
	case "format":
		pattern := self.mapText(func(text string) string { return strings.ReplaceAll(text, "{}", "%s") })
		if strings.Contains(pattern.text, "{") {
			return madeFrom(append(c.all(), self)...)
		}
		return format(pattern, c.args)
	case "join":
		if p.language == Python {
			return p.joined(c.arg(0), self)
		}
		return p.joined(self, c.arg(0))
	}
	return nil
}

// anyOf takes a tuple of patterns for any one of them.
func (p *program) anyOf(v *value) *value {
	if v.kind == listKind {
		return p.element(v)
	}
	return v
}

// joined returns the text of a collection, whose items may have been added on only some paths.
func (p *program) joined(collection, separator *value) *value {
	if collection.isArguments() && len(collection.items) == 0 {
		return p.element(collection)
	}
	if collection.kind != listKind || len(collection.items) == 0 {
		return madeFrom(collection)
	}
	return concat(joinWith(separator.asText(), collection.items), unknown(collection))
}
