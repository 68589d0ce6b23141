package shell

import (
	"slices"
	"strings"
)

// A cmdlet says how one of PowerShell's own commands, or a method of .NET, takes its arguments and
// what it does. Names and parameters have no case.
type cmdlet struct {
	// names are the usual one and then its aliases. A method is [Type]::Name, [Type].Name, or .Name for any type.
	names []string
	// programs are aliases that only Windows has, because Unix has programs by those names.
	programs []string
	// positional parameters may go without their names, and rest takes any further values.
	positional []string
	rest       string
	// switches has all the parameters that take no value, and valued those others that matter here.
	switches, valued []string
	// like is the Unix program that it is nearest to, where that changes something.
	like string
	acts func(*invocation) value
}

var cmdletTables = [...][]cmdlet{itemCmdlets, contentCmdlets, pipelineCmdlets, systemCmdlets, dotNetMethods}

var (
	commonSwitches = []string{"WhatIf", "Confirm", "Verbose", "Debug"}
	commonValued   = []string{"ErrorAction", "WarningAction", "ErrorVariable", "OutVariable", "ProgressAction"}
)

// parameterAliases hold for any cmdlet that has the parameter.
var parameterAliases = [...]struct{ alias, name string }{
	{"ea", "ErrorAction"}, {"wa", "WarningAction"}, {"ev", "ErrorVariable"}, {"ov", "OutVariable"}, {"wi", "WhatIf"},
	{"cf", "Confirm"}, {"vb", "Verbose"}, {"LP", "LiteralPath"}, {"PSPath", "LiteralPath"}, {"Path", "FilePath"},
	{"Type", "ItemType"}, {"Type", "PathType"}, {"Target", "Value"}, {"Args", "ArgumentList"}, {"s", "Recurse"},
	{"ad", "Directory"}, {"af", "File"}, {"h", "Hidden"}, {"cn", "ComputerName"}, {"Command", "ScriptBlock"},
	{"Head", "TotalCount"}, {"First", "TotalCount"}, {"Last", "Tail"},
}

func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

func (p *session) cmdlet(name string) *cmdlet {
	if module, plain, ok := strings.Cut(name, `\`); ok && strings.HasPrefix(strings.ToLower(module), "microsoft.") {
		name = plain
	}
	for _, table := range p.cmdlets {
		for i := range table {
			if containsFold(table[i].names, name) || containsFold(table[i].programs, name) {
				return &table[i]
			}
		}
	}
	return nil
}

// unixName is for a word of text that could not be parsed.
func (p *session) unixName(word string) string {
	if class, method, ok := strings.Cut(word, "]::"); ok {
		word = "[" + typeName(strings.TrimLeft(class, "[")) + "]::" + method
	} else if dot := strings.LastIndexByte(word, '.'); dot >= 0 {
		word = "[FileInfo]" + word[dot:]
	}
	if known := p.cmdlet(word); known != nil {
		return known.like
	}
	return ""
}

// A binding is arguments under the names of their parameters.
type binding struct {
	entries []entry
	// typed are the arguments with the parameters' names in full.
	typed []argument
	// fails is true where PowerShell would reject the arguments. They are then bound as they were meant.
	fails bool
	// namesInFull is true where a parameter is longer than the flags of a program are.
	namesInFull bool
	// mayBeProgram is true where this system has a program in the place of the alias.
	mayBeProgram bool
}

func (b *binding) has(name string) bool {
	_, given := item{entries: b.entries}.entry(name)
	return given
}

// get returns the value of the first of the parameters that is given.
func (b *binding) get(names ...string) value {
	for _, name := range names {
		if v, given := (item{entries: b.entries}).entry(name); given {
			return v
		}
	}
	return value{}
}

// on reports whether a switch may be on.
func (b *binding) on(name string) bool { return b.get(name).mayBeTrue() }

func (c *cmdlet) bind(args []argument) *binding {
	b := &binding{typed: slices.Clone(args)}
	var unnamed []value
	for i := 0; i < len(args); i++ {
		arg := args[i]
		if arg.parameter == "" {
			if !arg.isBare || arg.value.text() != "--" {
				unnamed = append(unnamed, arg.value)
			}
			b.fails = b.fails || (arg.isBare && strings.HasPrefix(arg.value.text(), "--"))
			continue
		}
		name, isSwitch, isSure := c.parameter(arg.parameter)
		b.typed[i].parameter = name
		b.fails, b.namesInFull = b.fails || !isSure, b.namesInFull || len(arg.parameter) > 2
		switch {
		case arg.hasValue:
		case isSwitch || i+1 == len(args) || args[i+1].parameter != "":
			arg.value, b.fails = boolValue(true), b.fails || !isSwitch
		default:
			i++
			arg.value = args[i].value
		}
		b.entries = append(b.entries, entry{name, arg.value})
	}
	c.bindByPosition(b, unnamed)
	return b
}

func (c *cmdlet) bindByPosition(b *binding, values []value) {
	for _, name := range c.positional {
		isPath := name == "Path" || name == "FilePath"
		if len(values) > 0 && !b.has(name) && (!isPath || !b.has("LiteralPath")) {
			b.entries, values = append(b.entries, entry{name, values[0]}), values[1:]
		}
	}
	if len(values) == 0 {
		return
	}
	rest := value{slices.Clone(b.get(c.rest).items), list}
	for _, v := range values {
		rest.items = append(rest.items, v.items...)
	}
	b.entries, b.fails = append(b.entries, entry{c.rest, rest}), b.fails || c.rest == ""
}

// parameter returns the one that a name, an alias or the start of a name stands for. One that is not
// listed is taken to have a value.
func (c *cmdlet) parameter(typed string) (name string, isSwitch, isSure bool) {
	own := slices.Concat(c.switches, c.positional, c.valued)
	all := slices.Concat(own, commonSwitches, commonValued)
	whole := typed
	for _, known := range parameterAliases {
		if strings.EqualFold(known.alias, typed) && !containsFold(all, typed) && slices.Contains(all, known.name) {
			whole = known.name
		}
	}
	isStartOf := func(name string) bool { return len(name) >= len(typed) && strings.EqualFold(name[:len(typed)], typed) }
	matches := filtered(all, func(name string) bool { return strings.EqualFold(name, whole) })
	if matches == nil {
		matches = filtered(own, isStartOf)
	}
	if matches == nil {
		matches = filtered(all, isStartOf)
	}
	if matches == nil {
		return typed, typed == "?", false
	}
	name = matches[0]
	return name, slices.Contains(c.switches, name) || slices.Contains(commonSwitches, name), len(matches) == 1
}

func filtered(names []string, keeps func(string) bool) []string {
	var kept []string
	for _, name := range names {
		if keeps(name) {
			kept = append(kept, name)
		}
	}
	return kept
}

// isProgramToo reports whether the arguments are those of the program that shares the alias, as in rm -rf.
// curl and wget are aliases only in Windows PowerShell, so they count as the cmdlet only where that is plain.
func (c *cmdlet) isProgramToo(name string, b *binding) bool {
	return containsFold(c.programs, name) && (b.fails || (c.like == "curl" && !b.namesInFull))
}

// takesWhatIf is true for the cmdlets that change something, but for those that fetch or run code.
func (c *cmdlet) takesWhatIf() bool {
	return !c.isMethod() && !slices.Contains([]string{"", "curl", "eval", "psql"}, c.like)
}

func (c *cmdlet) isMethod() bool { return strings.ContainsAny(c.names[0][:1], "[.") }

// An invocation is the session at one cmdlet.
type invocation struct {
	*session
	*binding
	c  *Command
	in piped
	// isMethod is true for .NET, which takes no wildcards and has a working directory of its own.
	isMethod bool
}

func (p *session) invoke(known *cmdlet, b *binding, input piped) (value, *Command) {
	c := p.command(known.names[0], p.argumentWords(b.typed), p.printed(input.value))
	p.record(c)
	p.last = outcomeOf(c, p.known)
	preference, _ := p.names.lookup("WhatIfPreference")
	if b.has("WhatIf") {
		preference = b.get("WhatIf")
	}
	if (preference.isTrue() && known.takesWhatIf()) || b.has("?") || p.err != nil {
		return value{}, c
	}
	output := known.acts(&invocation{p, b, c, input, known.isMethod()})
	if p.last.succeeded != nil {
		p.latest = p.last.succeeded.Command
	}
	if p.stopsOnError(b) {
		p.last.either = p.last.succeeded
	}
	if b.has("OutVariable") {
		p.assignVariable(b.get("OutVariable").text(), output)
	}
	return output, c
}

func (p *session) stopsOnError(b *binding) bool {
	action, _ := p.names.lookup("ErrorActionPreference")
	if b.has("ErrorAction") {
		action = b.get("ErrorAction")
	}
	return strings.EqualFold(action.text(), "Stop")
}

// as runs the Unix command that does what the cmdlet does, and returns what that prints.
func (v *invocation) as(program string, args ...[]field) value {
	return linesOf(v.standIn(v.c, "", program, args...))
}

// asFilter is like as, for a command that reads the input.
func (v *invocation) asFilter(program string, args ...[]field) value {
	return linesOf(v.standIn(v.c, v.printed(v.objects()), program, args...))
}

// objects returns what is piped in, or else is given as -InputObject.
func (v *invocation) objects() value {
	if v.in.given {
		return v.in.value
	}
	return v.get("InputObject")
}

func (v *invocation) words(name string) []field { return flags(v.get(name).texts()...) }

// option returns a program's flag with the parameter's value, if that is given.
func (v *invocation) option(flag, name string) []field {
	if !v.has(name) {
		return nil
	}
	return flags(flag, v.get(name).text())
}
