package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/powershell"
)

func (p *session) member(n *powershell.Member) value {
	name := p.evaluate(n.Name).text()
	if class, ok := n.Of.(*powershell.Type); ok && class.Operand == nil {
		p.line = n.Line
		return p.dotNet("["+typeName(class.Name)+"]::"+name, p.evaluateAll(n.Arguments))
	}
	of := p.evaluate(n.Of)
	if !n.Called {
		return p.property(of, name)
	}
	args := p.evaluateAll(n.Arguments)
	p.line = n.Line
	variable, isVariable := n.Of.(*powershell.Variable)
	if isVariable && len(args) == 1 && slices.Contains([]string{"add", "addrange"}, strings.ToLower(name)) {
		p.assignVariable(variable.Name, p.sum(value{of.items, list}, args[0]))
		return value{}
	}
	return p.method(of, name, args)
}

// dotNet reads a method that the tables have as a cmdlet, with its arguments by position.
func (p *session) dotNet(name string, args []value) value {
	known := p.cmdlet(name)
	if known == nil {
		return textValue(p.derived(name, p.printed(p.joinedValues(args...))))
	}
	arguments := make([]argument, len(args))
	for i, v := range args {
		arguments[i].value = v
	}
	output, _ := p.invoke(known, known.bind(arguments), piped{})
	return output
}

// summaries are the properties that show nothing of an object's text.
var summaries = []string{"count", "length", "keys", "linenumber", "path", "filename", "name", "statuscode"}

func (p *session) property(of value, written string) value {
	name := strings.ToLower(written)
	if name == "count" || name == "length" {
		return textValue(p.hidden("."+written, of.text()))
	}
	return p.mapped(of, func(each item) value {
		if v, ok := each.entry(name); ok {
			return v
		}
		switch {
		case name == "values" && each.entries != nil:
			return p.property(p.pairsOf(each), "Value")
		case name == "keys" && each.entries != nil:
			return p.property(p.pairsOf(each), "Key")
		case each.isFile:
			return p.fileProperty(each, written)
		case slices.Contains(summaries, name):
			return textValue(p.hidden("."+written, each.text))
		case name == "content" || name == "line":
			return one(each)
		}
		return textValue(p.derived("."+written, each.text))
	})
}

// pairsOf returns what a table's GetEnumerator gives.
func (p *session) pairsOf(table item) value {
	pairs := make([]value, len(table.entries))
	for i, e := range table.entries {
		pairs[i] = p.tableOf([]entry{{"Key", textValue(e.key)}, {"Name", textValue(e.key)}, {"Value", e.value}})
	}
	return p.joinedValues(pairs...)
}

func (p *session) fileProperty(file item, written string) value {
	name, isKnown := path.Base(file.text), !hasMark(file.text)
	switch property := strings.ToLower(written); {
	case slices.Contains([]string{"fullname", "path", "providerpath", "pspath"}, property):
		return one(item{text: file.text, search: file.search})
	case property == "name" && isKnown:
		return textValue(name)
	case property == "name" && file.search != nil && file.search.isOfHere():
		return one(item{text: file.text, search: file.search})
	case property == "basename" && isKnown:
		return textValue(strings.TrimSuffix(name, path.Ext(name)))
	case property == "extension" && isKnown:
		return textValue(path.Ext(name))
	case slices.Contains([]string{"parent", "directory", "directoryname"}, property) && isKnown:
		return one(item{text: p.system.Parent(file.text), isFile: property != "directoryname"})
	}
	return textValue(p.hidden("$_."+written, file.text))
}

// isOfHere reports whether the search lists only the working directory, where a name is a path too.
func (s *search) isOfHere() bool { return s.root.text == "." && s.maxDepth == 1 }

func (p *session) fileObject(each item) value {
	if each.isFile {
		return one(each)
	}
	absolute := p.resolve(p.scope.dir, p.pathOf(each, false), p.frame.place)
	return one(item{text: absolute.text, isFile: true, search: each.search})
}

func (p *session) method(of value, written string, args []value) value {
	first := append(slices.Clip(args), value{})[0]
	switch name := strings.ToLower(written); {
	case name == "foreach" && first.onlyBlock() != nil:
		return p.forEach("_", of, first.onlyBlock().Statements)
	case name == "where" && first.onlyBlock() != nil:
		return p.where(of, first.onlyBlock())
	case name == "getenumerator" && len(of.items) == 1 && of.items[0].entries != nil:
		return p.pairsOf(of.items[0])
	case name == "invoke" && of.onlyBlock() != nil:
		return p.local().runBlock(of.onlyBlock(), []argument{{value: p.joinedValues(args...)}}, value{})
	case slices.ContainsFunc(of.items, func(each item) bool { return each.isFile }) && p.cmdlet("[FileInfo]."+name) != nil:
		return p.dotNet("[FileInfo]."+name, append([]value{of}, args...))
	case p.cmdlet("."+name) != nil:
		return p.dotNet("."+name, args)
	}
	return p.mapped(of, func(each item) value { return p.stringMethod(each.text, written, args) })
}

func (v value) onlyBlock() *powershell.Block {
	if len(v.items) != 1 {
		return nil
	}
	return v.items[0].block
}

func (p *session) stringMethod(text, written string, args []value) value {
	args = append(slices.Clip(args), value{}, value{})
	first, isKnown := args[0].text(), !hasMark(text+args[0].text())
	switch name := strings.ToLower(written); {
	case name == "tostring", strings.HasPrefix(name, "trim") && !isKnown:
		return textValue(text)
	case name == "trim" && first == "":
		return textValue(strings.TrimSpace(text))
	case name == "trimend" && first != "":
		return textValue(strings.TrimRight(text, strings.ReplaceAll(first, `\`, `\/`)))
	case name == "tolower" && isKnown:
		return textValue(strings.ToLower(text))
	case name == "replace":
		return p.replaced(text, first, args[1].text())
	case name == "split":
		return p.splitAt(text, first)
	case slices.Contains([]string{"contains", "startswith", "endswith", "indexof", "containskey"}, name):
		return textValue(p.hidden("."+written, text))
	}
	return textValue(p.derived("."+written, text))
}
