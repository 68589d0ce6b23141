package shell

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/powershell"
)

// The files named powershell_* follow PowerShell's syntax tree. Like those for Bash they take every
// branch, and run nothing.

type powerShellLanguage struct{}

// A session is one PowerShell, in one branch or call.
type session struct {
	translator
	*runspace
	names *names
	// input is what is piped to the function or block at hand, and running the blocks that have been entered.
	input   value
	running []*powershell.Block
	// loopVariables each hold one item at a time of what a search lists.
	loopVariables []string
}

// A runspace is what all the branches and calls of one PowerShell share.
type runspace struct {
	cmdlets [][]cmdlet
	// processDir is where PowerShell started. Set-Location does not change it, and .NET goes by it.
	processDir field
	// latest is the command of which $? and $LASTEXITCODE tell.
	latest *Command
}

func (powerShellLanguage) read(r *reader, code string, s *scope, f frame) string {
	p := &session{
		translator: translator{reader: r, scope: s, frame: f, line: 1},
		runspace:   &runspace{cmdlets: cmdletTables[:], processDir: s.dir},
		names:      &names{},
		input:      linesOf(f.stdin),
	}
	if script, isFile := s.lookup("0"); isFile {
		file := p.resolve(s.dir, joinFields(script.values), f.place)
		p.names.store("PSScriptRoot", textValue(p.system.Parent(file.text)))
	}
	given, _ := s.lookup("@")
	return p.printed(p.code(code, scriptArguments(given.values)...))
}

// scriptArguments reads what follows pwsh -File and the script.
func scriptArguments(words []field) []argument {
	args := make([]argument, len(words))
	for i, word := range words {
		if name, isParameter := strings.CutPrefix(word.text, "-"); isParameter {
			args[i].parameter = name
		} else {
			args[i].value = textValue(word.text)
		}
	}
	return args
}

// code reads marked text. PowerShell runs nothing of code with a syntax error, but the error may be
// this parser's own, so the statements around it count.
func (p *session) code(code string, args ...argument) value {
	if !p.spend(len(code)) {
		return value{}
	}
	whole := &powershell.Block{}
	// A level of nesting takes the parser a few steps.
	limits := powershell.Limits{Depth: 4 * MaxDepth, Nodes: maxPieces}
	var limit *powershell.Failure
	for from, failures := 0, 0; from < len(code); failures++ {
		script, failure := powershell.Parse(code, from, limits)
		whole.Parameters = append(whole.Parameters, script.Parameters...)
		whole.Statements = append(whole.Statements, script.Statements...)
		if failure == nil || failure.TooDeep || failure.TooLarge {
			limit = failure
			break
		}
		rest, _, _ := strings.Cut(code[failure.Offset:], "\n")
		from = failure.Offset + len(rest) + 1
		if from > len(code) || failures == maxSyntaxErrors {
			from = len(code)
		}
		p.noteUnparsed(code[failure.Start:from], p.unixName)
	}
	output := p.runBlock(whole, args, p.input)
	if limit != nil && limit.TooDeep {
		p.tooDeep()
	} else if limit != nil {
		p.tooManyPieces()
	}
	return output
}

// evaluate returns what a statement puts out, or what an expression is. It leaves the outcome in last.
func (p *session) evaluate(n powershell.Node) value {
	switch n := n.(type) {
	case nil:
		return value{}
	case *powershell.Text:
		return textValue(n.Value)
	case *powershell.Variable:
		return p.variable(n.Name)
	case *powershell.Block:
		return one(item{text: n.Source, block: n})
	}
	defer p.leave()
	if !p.enter() {
		return value{}
	}
	switch n := n.(type) {
	case *powershell.Group:
		return p.group(n)
	case *powershell.Pipeline:
		return p.pipeline(n)
	case *powershell.Chain:
		return p.pipelineChain(n)
	case *powershell.Assignment:
		p.assignment(n)
	case *powershell.If:
		return p.ifStatement(n.Branches)
	case *powershell.ForEach:
		return p.forEach(n.Variable, p.evaluate(n.In), n.Body.Statements)
	case *powershell.Process:
		return p.process(n)
	case *powershell.Loop:
		p.group(n.Before)
		output := p.forEach("", value{}, n.Body.Statements)
		p.group(n.After)
		return output
	case *powershell.Function:
		p.names.define(n.Name, n.Body)
	case *powershell.Jump:
		output := p.evaluate(n.Value)
		p.last.leaves = true
		return output
	default:
		return p.expression(n)
	}
	return value{}
}

func (p *session) group(g *powershell.Group) value {
	output := p.statements(g.Statements)
	if g.IsList {
		output.shape = list
	}
	return output
}

func (p *session) statements(statements []powershell.Node) value {
	var outputs []value
	known, leaves := p.known, false
	for _, statement := range statements {
		p.last = unknownOutcome(p.known)
		output := p.evaluate(statement)
		outputs, leaves = append(outputs, output), leaves || p.last.leaves
		if p.err != nil {
			break
		}
		p.known = p.last.either
	}
	p.known = known
	if len(statements) != 1 {
		p.last = unknownOutcome(known)
	}
	p.last.leaves = leaves
	return p.joinedValues(outputs...)
}

func (p *session) pipelineChain(chain *powershell.Chain) value {
	outputs := []value{p.evaluate(chain.Pipelines[0])}
	known := p.known
	for i, operator := range chain.Operators {
		left, right := p.last, chain.Pipelines[i+1]
		if operator == "&&" {
			p.known = left.succeeded
			outputs = append(outputs, p.evaluate(right))
			p.last = left.and(p.last)
		} else { // the left is taken to succeed, so a change of folder here does not last
			p.known = left.failed
			end := p.inBranch()
			outputs = append(outputs, p.branch().evaluate(right))
			end()
			p.last = left.or(p.last)
		}
	}
	p.known = known
	return p.joinedValues(outputs...)
}

func (p *session) pipeline(pipeline *powershell.Pipeline) value {
	var output value
	for i, stage := range pipeline.Stages {
		p.line = stage.Line
		var typed *Command
		if call, ok := stage.Node.(*powershell.Command); ok {
			output, typed = p.call(call, piped{output, i > 0})
		} else {
			output = p.evaluate(stage.Node)
		}
		if stage.Redirects != nil {
			output = p.redirects(p.redirected(typed), stage.Redirects, output)
		}
	}
	return output
}

// redirects returns what is left of the output.
func (p *session) redirects(c *Command, written []powershell.Redirect, output value) value {
	last := p.last
	for _, redirect := range written {
		mode, text := Overwrite, p.unknown("…")
		if redirect.Appends {
			mode = Append
		}
		if redirect.TakesOutput {
			text, output = p.printed(output), value{}
		}
		for _, file := range p.evaluate(redirect.File).items {
			p.redirect(c, mode, p.pathOf(file, true), text)
		}
	}
	p.last = last
	return output
}

// process runs a function's process block for each item that is piped in, or once.
func (p *session) process(block *powershell.Process) value {
	if len(p.input.items) == 0 {
		return p.group(block.Body)
	}
	var outputs []value
	for _, each := range p.input.items {
		for _, parameter := range p.running[len(p.running)-1].Parameters {
			if parameter.FromPipeline {
				p.names.store(parameter.Name, one(each))
			}
		}
		outputs = append(outputs, p.forEach("_", one(each), block.Body.Statements))
	}
	return p.joinedValues(outputs...)
}

// forEach reads a body once for each item, and once for all that a listing or a program may give.
func (p *session) forEach(variable string, over value, body []powershell.Node) value {
	defer p.inBranch()()
	outer, wasSet := p.names.lookup(variable)
	items := over.items
	if len(items) == 0 {
		items = []item{{text: p.unknown("$" + variable)}}
	}
	var outputs []value
	p.loopVariables = append(slices.Clip(p.loopVariables), variable)
	for _, each := range items {
		if !p.spend(wordCost) {
			break
		}
		p.assignVariable(variable, one(each))
		outputs = append(outputs, p.statements(body))
	}
	p.loopVariables = p.loopVariables[:len(p.loopVariables)-1]
	if wasSet && variable == "_" {
		p.names.store(variable, outer)
	}
	p.last = unknownOutcome(p.known)
	return p.joinedValues(outputs...)
}
