// Package tree reads Python, JavaScript, TypeScript and Go into one small syntax tree.
//
// The tree keeps what matters to a hook's behaviour and drops the rest, such as types. The parsers
// pass over syntax that they do not know, and fail only where a string or a bracket is left open.
package tree

import "slices"

// MaxDepth is how deeply brackets, blocks and operators may nest.
const MaxDepth = 200

// MaxTokens is how many tokens a file of Python or JavaScript may have.
const MaxTokens = 150_000

// A Kind is a kind of node. Each comment gives the node's Text, then its Kids.
type Kind uint8

// The kinds of node.
const (
	Unknown  Kind = iota // "global", "typeof", "delete" or nothing; whatever expressions it holds
	Name                 // the name
	String               // the decoded text
	Number               // the digits
	Regex                // the pattern
	Template             // ; the parts to join
	List                 // ; the items
	Object               // ; a Pair or Spread for each member
	Pair                 // the key, or "" if computed; the value. Also a keyword argument, or a parameter with its default
	Spread               // ; the operand
	Member               // the name; the object
	Index                // ; the object, the index
	Call                 // ; the function, the arguments
	Not                  // ; the operand
	Binary               // the operator, as JavaScript spells it; left, right
	Assign               // "=", "+=", or ":=" for a declaration; target, value
	Function             // the name, if any; a List of parameters, the body, any decorators
	Class                // the name; the body
	Import               // the module
	Block                // "with", "import" or "fallthrough" if it is one; the statements
	If                   // ; condition, then, else. Also a conditional expression
	Loop                 // "go" for a goroutine; target, what is iterated or tested, body
	Try                  // ; body, what follows on success, what follows always, each Catch
	Catch                // the type caught, or "" for all; the variable, the body
	Return               // ; the value
	Throw                // ; the value
	Jump                 // break or continue
)

// A Node is an expression or a statement. A part that is left out is an Unknown node, never nil.
type Node struct {
	Kind Kind
	Text string
	Kids []*Node
	// Start and End are byte offsets in the source.
	Start, End int
}

// A File is a parsed source file.
type File struct {
	Body *Node
	// HasImportStatement is set for JavaScript that can only be an ES module.
	HasImportStatement bool
	// Tags maps the names of Go struct fields to their keys in JSON; to "" where two structs disagree.
	Tags map[string]string
}

// An Error is a mistake that keeps a file from running at all.
type Error struct {
	Offset  int
	Message string
	// OverLimit is set when the file may be sound, but is beyond [MaxDepth] or [MaxTokens].
	OverLimit bool
}

func (e *Error) Error() string { return e.Message }

// join returns a node that spans its kids.
func join(kind Kind, text string, kids ...*Node) *Node {
	n := &Node{Kind: kind, Text: text, Kids: kids}
	for _, kid := range kids {
		if kid.End > 0 && (n.End == 0 || kid.Start < n.Start) {
			n.Start = kid.Start
		}
		n.End = max(n.End, kid.End)
	}
	return n
}

func nothing() *Node { return &Node{} }

// An arm is one case of a switch or a match. The default has no labels.
type arm struct {
	labels []*Node
	body   *Node
}

// chain turns a switch into nested Ifs.
func chain(subject *Node, arms []arm) *Node {
	rest := nothing()
	for _, a := range arms {
		if len(a.labels) == 0 {
			rest = a.body
		}
	}
	for _, a := range slices.Backward(arms) {
		if len(a.labels) > 0 {
			rest = join(If, "", join(Binary, "in", subject, join(List, "", a.labels...)), a.body, rest)
		}
	}
	return rest
}
