package shell

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/powershell"
)

// names holds variables and functions in lower case. A branch or a call lays its own over its parent's.
type names struct {
	parent    *names
	variables map[string]value
	functions map[string]*powershell.Block
}

func (n *names) lookup(name string) (value, bool) {
	for name = strings.ToLower(name); n != nil; n = n.parent {
		if v, ok := n.variables[name]; ok {
			return v, true
		}
	}
	return value{}, false
}

func (n *names) store(name string, v value) {
	if n.variables == nil {
		n.variables = map[string]value{}
	}
	n.variables[strings.ToLower(name)] = v
}

func (n *names) function(name string) *powershell.Block {
	for name = strings.ToLower(name); n != nil; n = n.parent {
		if body := n.functions[name]; body != nil {
			return body
		}
	}
	return nil
}

func (n *names) define(name string, body *powershell.Block) {
	if n.functions == nil {
		n.functions = map[string]*powershell.Block{}
	}
	_, name = splitScope(name)
	n.functions[strings.ToLower(name)] = body
}

// splitScope takes apart a name such as env:PATH or script:count.
func splitScope(written string) (scope, name string) {
	if scope, name, ok := strings.Cut(written, ":"); ok {
		return strings.ToLower(scope), name
	}
	if strings.EqualFold(written, "PSItem") {
		return "", "_"
	}
	return "", written
}

// readOnlyVariables cannot be assigned. The attempt fails, and the next statement gets the old value.
var readOnlyVariables = []string{"home", "pid", "host", "pshome", "error", "true", "false", "null"}

// automaticVariables are never empty, although no line sets them.
var automaticVariables = []string{
	"_", "?", "error", "host", "iswindows", "islinux", "ismacos", "lastexitcode", "matches", "myinvocation", "pid",
	"pshome", "psversiontable", "this",
}

func (p *session) variable(written string) value {
	scope, name := splitScope(written)
	if scope == "env" {
		return textValue(p.environment(name))
	}
	if v, set := p.names.lookup(name); set && p.spendOn(v) {
		return v
	}
	switch lower := strings.ToLower(name); {
	case lower == "true", lower == "false":
		return boolValue(lower == "true")
	case lower == "null", lower == "args", lower == "psscriptroot": // a line is no script, and has no folder
		return value{}
	case lower == "input":
		return p.input
	case lower == "home":
		return textValue(p.scope.inherited["HOME"])
	case lower == "profile":
		return textValue(p.scope.inherited["HOME"] + "/Documents/PowerShell/Microsoft.PowerShell_profile.ps1")
	case lower == "pwd":
		return p.location()
	case lower == "pid":
		return textValue(p.freshName("$PID"))
	case lower == "?":
		return one(item{text: p.unknown("$?"), test: p.latest})
	case p.scope.strict || slices.Contains(automaticVariables, lower):
		checked := textValue(p.unknown("$" + name))
		p.names.store(name, checked)
		return checked
	}
	return textValue(p.mark("$"+name, Gap{Unset: true}))
}

func (p *session) location() value { return one(item{text: p.scope.dir.text, isFile: true}) }

func (p *session) assignVariable(written string, v value) {
	switch scope, name := splitScope(written); {
	case scope == "env":
		p.setEnvironment(name, v.text())
	case slices.Contains(readOnlyVariables, strings.ToLower(name)):
	case scope == "script" || scope == "global":
		for layer := p.names; layer != nil; layer = layer.parent {
			layer.store(name, v)
		}
	default:
		p.names.store(name, v)
	}
}

func (p *session) assignment(a *powershell.Assignment) {
	v := p.evaluate(a.Value)
	last := p.last
	last.leaves = false
	if a.Operator != "=" {
		v = p.operate(p.evaluate(a.Target), strings.TrimSuffix(a.Operator, "="), v)
	}
	p.assignTo(a.Target, v)
	p.last = last
}

func (p *session) assignTo(target powershell.Node, v value) {
	switch target := target.(type) {
	case *powershell.Variable:
		p.assignVariable(target.Name, v)
	case *powershell.Type:
		p.assignTo(target.Operand, v)
	case *powershell.Member:
		p.assignEntry(target.Of, target.Name, v)
	case *powershell.Index:
		p.assignEntry(target.Of, target.At, v)
	case *powershell.List:
		for i, each := range target.Items {
			if i < len(v.items) && (len(v.items) > 1 || !hasMark(v.text())) {
				p.assignTo(each, one(v.items[i]))
			} else {
				p.assignTo(each, textValue(p.derived("split", v.text())))
			}
		}
	}
}

// assignEntry changes a table. What is put in any other object goes with that from then on.
func (p *session) assignEntry(of, key powershell.Node, v value) {
	old, name := p.evaluate(of), p.evaluate(key).text()
	variable, ok := of.(*powershell.Variable)
	switch {
	case !ok || len(old.items) != 1:
	case strings.HasPrefix(old.text(), "@{"):
		p.assignVariable(variable.Name, p.tableOf(append(slices.Clip(old.items[0].entries), entry{name, v})))
	case !old.items[0].isFile:
		p.assignVariable(variable.Name, textValue(p.derived("assignment", old.text()+"\n"+v.text())))
	}
}
