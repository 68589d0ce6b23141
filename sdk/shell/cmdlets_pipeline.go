package shell

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/powershell"
)

// pipelineCmdlets pass objects on, pick among them, or run code.
var pipelineCmdlets = []cmdlet{
	{
		names: []string{"ForEach-Object", "foreach", "%"}, positional: []string{"Process"}, rest: "ArgumentList",
		switches: []string{"AsJob", "UseNewRunspace"}, acts: forEachObject,
		valued: []string{"Begin", "End", "Parallel", "MemberName", "ArgumentList", "InputObject"},
	},
	{
		names: []string{"Where-Object", "where", "?"}, positional: []string{"Property", "Value"}, acts: whereObject,
		switches: []string{"EQ", "NE", "GT", "GE", "LT", "LE", "Like", "NotLike", "Match", "NotMatch", "In", "NotIn",
			"Contains", "NotContains", "Is", "IsNot", "Not", "CEQ", "CNE", "CGT", "CGE", "CLT", "CLE", "CLike", "CNotLike",
			"CMatch", "CNotMatch", "CIn", "CNotIn", "CContains", "CNotContains"},
		valued: []string{"FilterScript", "InputObject"},
	},
	{
		names: []string{"Select-Object", "select"}, positional: []string{"Property"}, acts: selectObject,
		switches: []string{"Unique", "Wait", "CaseInsensitive"},
		valued:   []string{"ExpandProperty", "ExcludeProperty", "First", "Last", "Skip", "SkipLast", "Index", "InputObject"},
	},
	{
		names: []string{"Sort-Object"}, programs: []string{"sort"}, positional: []string{"Property"}, acts: selectObject,
		switches: []string{"Descending", "Unique", "Stable", "CaseSensitive"}, valued: []string{"Top", "Bottom"},
	},
	{
		names: []string{"Measure-Object", "measure"}, positional: []string{"Property"}, acts: measureObject,
		switches: []string{"Sum", "Average", "Maximum", "Minimum", "Line", "Word", "Character", "AllStats",
			"StandardDeviation", "IgnoreWhiteSpace"},
	},
	{
		names: []string{"Compare-Object"}, programs: []string{"compare"}, acts: compareObjects,
		positional: []string{"ReferenceObject", "DifferenceObject"},
		switches:   []string{"ExcludeDifferent", "IncludeEqual", "PassThru", "CaseSensitive"},
	},
	{
		names: []string{"New-Object"}, positional: []string{"TypeName", "ArgumentList"}, switches: []string{"Strict"},
		acts: newObject,
	},
	{
		names: []string{"Set-Alias", "sal"}, positional: []string{"Name", "Value"}, switches: []string{"Force", "PassThru"},
		acts: setAlias,
	},
	{names: []string{"Out-Null"}, acts: outNull},
	{
		names: []string{"Out-String"}, switches: []string{"Stream", "NoNewline"}, valued: []string{"InputObject"},
		acts: outString,
	},
	{
		names: []string{"Write-Output", "echo", "write"}, positional: []string{"InputObject"}, rest: "InputObject",
		switches: []string{"NoEnumerate"}, acts: writeOutput,
	},
	{
		names: []string{"Write-Host"}, positional: []string{"Object"}, rest: "Object", switches: []string{"NoNewline"},
		valued: []string{"ForegroundColor", "BackgroundColor", "Separator"}, acts: writeHost,
	},
	{
		names: []string{"Invoke-Expression", "iex"}, positional: []string{"Command"}, like: "eval", acts: invokeExpression,
	},
	{
		names: []string{"Invoke-Command", "icm"}, positional: []string{"ComputerName", "ScriptBlock"}, acts: invokeCommand,
		switches: []string{"AsJob", "NoNewScope", "UseSSL", "HideComputerName", "InDisconnectedSession", "AllowRedirection",
			"EnableNetworkAccess", "RemoteDebug", "RunAsAdministrator", "SSHTransport"},
		valued: []string{"Session", "HostName", "VMName", "ContainerId", "ArgumentList"},
	},
	{
		names: []string{"Start-Job", "sajb"}, positional: []string{"ScriptBlock"}, switches: []string{"RunAs32"},
		valued: []string{"ArgumentList", "WorkingDirectory"}, acts: startJob,
	},
	{
		names: []string{"Set-Variable", "set", "sv"}, positional: []string{"Name", "Value"},
		switches: []string{"Force", "PassThru", "Append"}, acts: setVariable,
	},
	{names: []string{"Set-StrictMode"}, switches: []string{"Off"}, acts: setStrictMode},
}

func forEachObject(v *invocation) value {
	body := v.get("Process", "Parallel", "MemberName")
	if body.onlyBlock() == nil { // the name of a property or a method
		if name := body.text(); v.has("ArgumentList") || containsFold([]string{"Delete", "Trim", "ToString"}, name) {
			return v.method(v.objects(), name, v.get("ArgumentList").each())
		}
		return v.property(v.objects(), body.text())
	}
	var outputs []value
	for _, each := range v.joinedValues(v.get("Begin"), body, v.get("ArgumentList"), v.get("End")).items {
		if each.block != nil {
			outputs = append(outputs, v.forEach("_", v.objects(), each.block.Statements))
		}
	}
	return v.joinedValues(outputs...)
}

func whereObject(v *invocation) value {
	property := v.get("FilterScript", "Property")
	if block := property.onlyBlock(); block != nil {
		return v.where(v.objects(), block)
	}
	// Where-Object Name -like x is short for { $_.Name -like x }.
	var condition powershell.Node = &powershell.Member{
		Of: &powershell.Variable{Name: "_"}, Name: &powershell.Text{Value: property.text()},
	}
	operand := &powershell.List{}
	for _, text := range v.get("Value").texts() {
		operand.Items = append(operand.Items, &powershell.Text{Value: text})
	}
	for _, e := range v.entries {
		if operator := "-" + strings.ToLower(e.key); operator == "-not" {
			condition = &powershell.Unary{Operator: operator, Operand: condition}
		} else if operator != "-property" && operator != "-value" && len(operand.Items) > 0 {
			condition = &powershell.Operation{Operands: []powershell.Node{condition, operand}, Operators: []string{operator}}
		}
	}
	return v.where(v.objects(), &powershell.Block{Statements: []powershell.Node{condition}})
}

func (p *session) where(objects value, condition *powershell.Block) value {
	return p.mapped(objects, func(each item) value {
		p.forEach("_", one(each), condition.Statements)
		inner := p.local()
		inner.names.store("_", one(each))
		return p.narrowed(each, inner.fileTest(&powershell.Group{Statements: condition.Statements}, "_"))
	})
}

func selectObject(v *invocation) value {
	objects, properties := v.objects(), v.get("Property")
	computed := v.runBlocksIn(properties, objects)
	if slices.ContainsFunc([]string{"First", "Last", "Skip", "SkipLast", "Index", "Top", "Bottom"}, v.has) {
		objects = v.someOf(objects)
	}
	isSummary := func(name string) bool { return containsFold(summaries, name) }
	onlySummaries := len(properties.items) > 0 && len(filtered(properties.texts(), isSummary)) == len(properties.items)
	switch {
	case v.c.Name() == "Sort-Object":
		return objects
	case v.has("ExpandProperty"):
		return v.property(objects, v.get("ExpandProperty").text())
	case onlySummaries && !slices.ContainsFunc(objects.items, func(each item) bool { return each.isFile }):
		return textValue(v.hidden("…", objects.text()))
	case len(computed.items) > 0:
		return textValue(v.derived("Select-Object", v.printed(v.joinedValues(objects, computed))))
	}
	return objects
}

func measureObject(v *invocation) value { return v.asFilter("wc") }

func compareObjects(v *invocation) value {
	compared := v.joinedValues(v.in.value, v.get("ReferenceObject"), v.get("DifferenceObject"))
	return textValue(v.derived("Compare-Object", v.printed(compared)))
}

func newObject(v *invocation) value {
	return v.dotNet("["+typeName(v.get("TypeName").text())+"]::new", v.get("ArgumentList").each())
}

// setAlias gives the name a variable of its own, which no line can spell.
func setAlias(v *invocation) value {
	v.names.store(aliasPrefix+v.get("Name").text(), v.get("Value"))
	return value{}
}

const aliasPrefix = "alias:"

func outNull(*invocation) value { return value{} }

func outString(v *invocation) value { return v.joinedBy(v.objects(), "\n") }

func writeOutput(v *invocation) value {
	v.as("echo", flags(v.objects().texts()...))
	return v.objects()
}

// writeHost is seen even where the output is taken.
func writeHost(v *invocation) value {
	v.aside(v.printed(v.as("echo", flags(v.joinedValues(v.in.value, v.get("Object")).texts()...))), v.frame)
	return value{}
}

func invokeExpression(v *invocation) value {
	inner := *v.session
	inner.frame.launcher = v.c
	return v.mapped(v.joinedValues(v.in.value, v.get("Command")), func(each item) value { return inner.code(each.text) })
}

func invokeCommand(v *invocation) value {
	if block := v.get("ComputerName").onlyBlock(); block != nil {
		return v.local().runBlock(block, splatted(v.get("ArgumentList")), v.in.value)
	}
	inner := v.local()
	if slices.ContainsFunc([]string{"ComputerName", "Session", "HostName", "VMName", "ContainerId"}, v.has) {
		inner.scope = v.firstScope(Start{Home: "~", Place: Remote})
		inner.frame.place, inner.frame.launcher = Remote, v.c
	}
	return v.runScriptBlock(inner)
}

func startJob(v *invocation) value {
	job := v.branch()
	for _, folder := range v.operands(v.get("WorkingDirectory"), false) {
		job.scope.dir = v.resolve(v.scope.dir, folder, v.frame.place)
	}
	return textValue(v.derived("Start-Job", v.printed(v.runScriptBlock(job))))
}

func (v *invocation) runScriptBlock(in *session) value {
	if block := v.get("ScriptBlock").onlyBlock(); block != nil {
		return in.runBlock(block, splatted(v.get("ArgumentList")), v.in.value)
	}
	return in.code(v.get("ScriptBlock").text())
}

func setVariable(v *invocation) value {
	v.assignVariable(v.get("Name").text(), v.joinedValues(v.in.value, v.get("Value")))
	return value{}
}

func setStrictMode(v *invocation) value {
	v.scope.strict = !v.on("Off")
	return value{}
}
