// Package powershell parses PowerShell into a tree that has what is needed to tell which commands
// would run, and with which arguments. It takes some code that PowerShell rejects.
package powershell

// A Node is a statement or an expression: a pointer to one of the types in this file.
type Node interface{ isNode() }

type node struct{}

func (node) isNode() {}

// A Block is a script, the body of a function, or { } as a value.
type Block struct {
	node
	Parameters []Parameter
	Statements []Node
	// Source is the text between the braces.
	Source string
}

// A Parameter is declared by a function or a block.
type Parameter struct {
	Name     string
	IsSwitch bool
	// FromPipeline is true where it takes what is piped in.
	FromPipeline bool
	Default      Node
}

// A Group is statements in ( ), $( ) or @( ), or those of a begin, end, try or finally.
type Group struct {
	node
	Statements []Node
	// IsList is true for @( ).
	IsList bool
}

// A Process is the part of a function that runs for each item of its input.
type Process struct {
	node
	Body *Group
}

// A Chain is pipelines with && or || between them.
type Chain struct {
	node
	Pipelines []Node
	Operators []string
}

// A Pipeline has commands as its stages. The first may also be an expression.
type Pipeline struct {
	node
	Stages []Stage
}

// A Stage is one part of a pipeline.
type Stage struct {
	Node      Node
	Redirects []Redirect
	Line      int
}

// A Redirect sends a stream to a file. Those that merge streams, as 2>&1 does, are left out.
type Redirect struct {
	File    Node
	Appends bool
	// TakesOutput is false for the streams of errors and messages.
	TakesOutput bool
}

// A Command runs a cmdlet, a function, a program or a block.
type Command struct {
	node
	Name      Node
	Arguments []Argument
	// Sourced is true after the . operator.
	Sourced bool
	// Verbatim is the text after --%.
	Verbatim string
}

// An Argument is a -Parameter, a value, or both, as in -Parameter:value.
type Argument struct {
	// Parameter has no dash.
	Parameter string
	Value     Node
	// Adjoins is true where no space parts it from the argument before.
	Adjoins bool
}

// An Assignment has an operator such as = or +=.
type Assignment struct {
	node
	Target, Value Node
	Operator      string
}

// An If is also what a ? b : c, a switch and a catch become.
type If struct {
	node
	Branches []Branch
}

// A Branch without a condition is an else.
type Branch struct {
	Condition Node
	Body      *Group
}

// A ForEach is a foreach loop, or a switch with _ as its variable.
type ForEach struct {
	node
	Variable string
	In       Node
	Body     *Group
}

// A Loop is a for, a while or a do, with its parts in the order in which they first run.
type Loop struct {
	node
	Before, Body, After *Group
}

// A Function is the definition of one.
type Function struct {
	node
	Name string
	Body *Block
}

// A Jump is return, exit, throw, break or continue. Value may be nil.
type Jump struct {
	node
	Keyword string
	Value   Node
}

// Text is a string or a number without variables.
type Text struct {
	node
	Value string
	// Bare is true where it does not start with a quote.
	Bare bool
}

// A Template is a string with variables or $( ) in it.
type Template struct {
	node
	Parts []Node
	Bare  bool
}

// A Variable has its name as written, with any scope or drive: env:PATH.
type Variable struct {
	node
	Name string
	// Splatted is true for @name.
	Splatted bool
}

// A List is values with commas between them.
type List struct {
	node
	Items []Node
}

// A Table is @{ }.
type Table struct {
	node
	Keys, Values []Node
}

// A Type is [Name], or a cast where there is an operand.
type Type struct {
	node
	Name    string
	Operand Node
}

// A Unary operator is in lower case, with its dash.
type Unary struct {
	node
	Operator string
	Operand  Node
}

// An Operation is operands with binary operators of one precedence between them.
type Operation struct {
	node
	Operands  []Node
	Operators []string
}

// A Member is a property, or the call of a method, after . or ::.
type Member struct {
	node
	Of, Name  Node
	Called    bool
	Arguments []Node
	Line      int
}

// An Index is Of[At].
type Index struct {
	node
	Of, At Node
}
