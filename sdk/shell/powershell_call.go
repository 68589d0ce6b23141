package shell

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/powershell"
)

// An argument is a -Parameter, a value or both, with its value worked out.
type argument struct {
	parameter string
	value     value
	// hasValue is true for -Parameter:value.
	hasValue bool
	// isBare is true for a word without quotes, which Unix matches against file names for a program.
	isBare, adjoins bool
}

// piped is the input of a command, which may be given and yet be empty.
type piped struct {
	value
	given bool
}

// call runs a command as PowerShell finds it: a block, a function, a cmdlet, or else a program. It
// returns the output, and the Command that was recorded for it, if any.
func (p *session) call(n *powershell.Command, input piped) (value, *Command) {
	line := p.line
	name := p.evaluate(n.Name)
	if meant, isAlias := p.names.lookup(aliasPrefix + name.text()); isAlias {
		name = meant
	}
	args := p.arguments(n)
	p.line = line
	var outputs []value
	var typed *Command
	for _, each := range name.asChoice().items {
		var output value
		output, typed = p.callOne(each, n.Sourced, args, input)
		outputs = append(outputs, output)
	}
	return p.joinedValues(outputs...), typed
}

func (p *session) callOne(name item, sourced bool, args []argument, input piped) (value, *Command) {
	body := name.block
	if body == nil {
		body = p.names.function(name.text)
	}
	switch {
	case body != nil && sourced:
		return p.runBlock(body, args, input.value), nil
	case body != nil:
		return p.local().runBlock(body, args, input.value), nil
	case sourced:
		return p.source(p.path(name.text), args), nil
	}
	if folder, ok := folderShortcut(name.text); ok {
		name.text, args = "cd", []argument{{value: textValue(folder)}}
	}
	if known := p.cmdlet(name.text); known != nil {
		if builtin := cmdBuiltinNamed(name.text); builtin != nil && hasCmdSwitch(p.argumentWords(args)) {
			return p.asInCmd(builtin, args) // it fails here, but is judged as it was meant
		}
		if bound := known.bind(args); !known.isProgramToo(name.text, bound) {
			bound.mayBeProgram = !p.system.Windows && containsFold(known.programs, name.text)
			return p.invoke(known, bound, input)
		}
	}
	return p.program(name.text, args, input)
}

// source runs a script in this session, if the line has written it.
func (p *session) source(file string, args []argument) value {
	c := p.command(".", flags(file), "")
	p.record(c)
	if code, ok := p.writtenScript(c, c.Args[0]); ok {
		return p.code(code, args...)
	}
	return textValue(p.outputOf(c))
}

// folderShortcut reads cd.., cd\ and D:, which are functions.
func folderShortcut(name string) (string, bool) {
	if containsFold([]string{"cd..", `cd\`, "cd~"}, name) {
		return name[len("cd"):], true
	}
	return name, len(name) == 2 && name[1] == ':'
}

func (p *session) asInCmd(builtin *cmdBuiltin, args []argument) (value, *Command) {
	typed := p.command(builtin.names[0], p.argumentWords(args), "")
	return linesOf(builtin.run(&p.translator, typed)), typed
}

// arguments also spreads what is splatted, and splits what follows --%.
func (p *session) arguments(n *powershell.Command) []argument {
	var args []argument
	for _, written := range n.Arguments {
		arg := argument{
			parameter: written.Parameter, value: p.evaluate(written.Value), hasValue: written.Value != nil,
			adjoins: written.Adjoins,
		}
		p.spendOn(arg.value)
		switch node := written.Value.(type) {
		case *powershell.Text:
			arg.isBare = node.Bare
		case *powershell.Template:
			arg.isBare = node.Bare
		case *powershell.Variable:
			if node.Splatted {
				args = append(args, splatted(arg.value)...)
				continue
			}
		}
		args = append(args, arg)
	}
	for _, word := range splitCommandLine(p.expandPercents(n.Verbatim)) {
		args = append(args, argument{value: textValue(word.text)})
	}
	return args
}

func splatted(v value) []argument {
	var args []argument
	for _, each := range v.items {
		if !strings.HasPrefix(each.text, "@{") {
			args = append(args, argument{value: one(each)})
		}
		for _, e := range each.entries {
			args = append(args, argument{parameter: e.key, value: e.value, hasValue: true})
		}
	}
	return args
}

// argumentWords returns arguments as a program gets them.
func (p *session) argumentWords(args []argument) []field {
	var words []field
	for _, arg := range args {
		switch {
		case arg.parameter != "" && arg.hasValue:
			words = append(words, field{text: "-" + arg.parameter + ":" + strings.Join(arg.value.texts(), ",")})
		case arg.parameter != "":
			words = append(words, field{text: "-" + arg.parameter})
		case arg.adjoins && arg.value.onlyBlock() != nil && len(words) > 0: // stash@{0} is meant as one word
			words[len(words)-1].text += "{" + arg.value.text() + "}"
		default:
			for _, each := range arg.value.items {
				if arg.isBare {
					each.text = p.withHome(each.text)
				}
				words = append(words, field{p.programArgument(each.text), arg.isBare && isGlob(each.text)})
			}
		}
	}
	return words
}

// program runs what is no cmdlet of the tables. Such a cmdlet is taken to run any block that it is given.
func (p *session) program(name string, args []argument, input piped) (value, *Command) {
	if last := len(args) - 1; strings.EqualFold(name, "pwsh") && last >= 0 && args[last].value.onlyBlock() != nil {
		args = []argument{{parameter: "Command"}, args[last]} // a block needs no -Command before it
	}
	c := p.command(programName(p.withHome(name)), p.argumentWords(args), p.printed(input.value))
	c.LooseGlobs = false
	output := linesOf(p.start(c))
	last := p.last
	p.latest = c
	if Lookup(c.Name()) == nil {
		for _, arg := range args {
			output = p.joinedValues(output, p.runBlocksIn(arg.value, input.value))
		}
	}
	p.last = last
	return output, c
}

// runBlocksIn runs the blocks among some values, and those in their tables, for each item of the input.
func (p *session) runBlocksIn(v, input value) value {
	var outputs []value
	for _, each := range v.items {
		if each.block != nil && !slices.Contains(p.running, each.block) {
			inner := p.local()
			inner.running = append(slices.Clip(p.running), each.block)
			outputs = append(outputs, inner.forEach("_", input, each.block.Statements))
		}
		for _, e := range each.entries {
			if e.value.onlyBlock() != nil {
				outputs = append(outputs, p.runBlocksIn(e.value, input))
			}
		}
	}
	return p.joinedValues(outputs...)
}

// local returns the session for a call, whose variables are its own. Its folder and environment are not.
func (p *session) local() *session {
	child := *p
	child.names = &names{parent: p.names}
	return &child
}

// runBlock does not follow a function into itself, since all of its branches are read anyway.
func (p *session) runBlock(block *powershell.Block, args []argument, input value) value {
	if slices.Contains(p.running, block) {
		return value{}
	}
	running, outerInput := p.running, p.input
	p.running, p.input = append(slices.Clip(running), block), input
	p.takeArguments(block.Parameters, args)
	output := p.statements(block.Statements)
	p.running, p.input, p.last = running, outerInput, unknownOutcome(p.known)
	return output
}

func (p *session) takeArguments(parameters []powershell.Parameter, args []argument) {
	if len(parameters) == 0 && len(args) == 0 {
		return
	}
	declared := cmdlet{rest: "args"}
	for _, parameter := range parameters {
		if parameter.IsSwitch {
			declared.switches = append(declared.switches, parameter.Name)
		} else {
			declared.positional = append(declared.positional, parameter.Name)
		}
	}
	p.spend(len(parameters) * (len(parameters) + len(args)))
	bound := declared.bind(args)
	p.names.store("args", bound.get("args"))
	for _, parameter := range parameters {
		switch {
		case bound.has(parameter.Name):
			p.assignVariable(parameter.Name, bound.get(parameter.Name))
		case parameter.FromPipeline:
			p.assignVariable(parameter.Name, p.input)
		default:
			p.assignVariable(parameter.Name, p.evaluate(parameter.Default))
		}
	}
}

// evaluatingBlock returns { Invoke-Expression code }.
func evaluatingBlock(code string) *powershell.Block {
	call := &powershell.Command{
		Name:      &powershell.Text{Value: "Invoke-Expression"},
		Arguments: []powershell.Argument{{Value: &powershell.Text{Value: code}}},
	}
	return &powershell.Block{Statements: []powershell.Node{&powershell.Pipeline{Stages: []powershell.Stage{{Node: call}}}}}
}
