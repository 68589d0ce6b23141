package tree

import (
	"errors"
	"go/ast"
	goparser "go/parser"
	"go/scanner"
	gotoken "go/token"
	"path"
	"reflect"
	"strconv"
	"strings"
)

// ParseGo parses a Go file. Its error is an [*Error]. A method is declared as ".Name", and takes its receiver first.
func ParseGo(src string) (*File, error) {
	parsed, err := goparser.ParseFile(gotoken.NewFileSet(), "", src, goparser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, &Error{Offset: list[0].Pos.Offset, Message: list[0].Msg}
	}
	file := &File{Body: join(Block, ""), Tags: map[string]string{}}
	for n := range ast.Preorder(parsed) {
		if structure, ok := n.(*ast.StructType); ok {
			file.addTags(structure)
		}
	}
	for _, declaration := range parsed.Decls {
		file.Body.Kids = append(file.Body.Kids, goDeclaration(declaration))
	}
	return file, nil
}

func (f *File) addTags(structure *ast.StructType) {
	for _, field := range structure.Fields.List {
		if field.Tag == nil || len(field.Names) == 0 {
			continue
		}
		tag, _ := strconv.Unquote(field.Tag.Value) // the parser has checked it
		key, _, _ := strings.Cut(reflect.StructTag(tag).Get("json"), ",")
		name := field.Names[0].Name
		if earlier, seen := f.Tags[name]; seen && earlier != key {
			key = ""
		}
		f.Tags[name] = key
	}
}

// goNode relies on the first file of a set starting at position 1.
func goNode(at ast.Node, kind Kind, text string, kids ...*Node) *Node {
	return &Node{Kind: kind, Text: text, Kids: kids, Start: int(at.Pos()) - 1, End: int(at.End()) - 1}
}

func goDeclaration(declaration ast.Decl) *Node {
	block := join(Block, "")
	declare := func(name string, value *Node) {
		block.Kids = append(block.Kids, join(Assign, ":=", &Node{Kind: Name, Text: name}, value))
	}
	switch d := declaration.(type) {
	case *ast.FuncDecl:
		if d.Recv != nil {
			declare("."+d.Name.Name, goFunction(d.Body, d.Recv, d.Type.Params))
		} else {
			declare(d.Name.Name, goFunction(d.Body, d.Type.Params))
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			switch spec := spec.(type) {
			case *ast.ImportSpec:
				module := goExpression(spec.Path).Text
				name := path.Base(module)
				if spec.Name != nil {
					name = spec.Name.Name
				}
				declare(name, goNode(spec, Import, module))
			case *ast.ValueSpec:
				for i, name := range spec.Names {
					if i < len(spec.Values) {
						declare(name.Name, goExpression(spec.Values[i]))
					} else {
						declare(name.Name, goNode(name, Object, ""))
					}
				}
			}
		}
	}
	return block
}

func goFunction(body *ast.BlockStmt, lists ...*ast.FieldList) *Node {
	parameters := join(List, "")
	for _, list := range lists {
		for _, field := range list.List {
			if len(field.Names) == 0 {
				parameters.Kids = append(parameters.Kids, nothing())
			}
			for _, name := range field.Names {
				parameter := goExpression(name)
				if _, variadic := field.Type.(*ast.Ellipsis); variadic {
					parameter = join(Spread, "", parameter)
				}
				parameters.Kids = append(parameters.Kids, parameter)
			}
		}
	}
	if body == nil {
		return nothing()
	}
	return join(Function, "", parameters, goStatement(body))
}

func goBlock(statements ...ast.Stmt) *Node {
	var kids []*Node
	for _, s := range statements {
		kids = append(kids, goStatement(s))
	}
	return join(Block, "", kids...)
}

func goStatement(statement ast.Stmt) *Node {
	switch s := statement.(type) {
	case *ast.BlockStmt:
		return goBlock(s.List...)
	case *ast.ExprStmt:
		return goExpression(s.X)
	case *ast.DeclStmt:
		return goDeclaration(s.Decl)
	case *ast.LabeledStmt:
		return goStatement(s.Stmt)
	case *ast.GoStmt:
		return join(Loop, "go", nothing(), nothing(), goExpression(s.Call))
	case *ast.DeferStmt:
		return join(Loop, "", nothing(), nothing(), goExpression(s.Call))
	case *ast.IncDecStmt:
		return goNode(s, Assign, "+=", goExpression(s.X), nothing())
	case *ast.AssignStmt:
		op := "+="
		if s.Tok == gotoken.ASSIGN || s.Tok == gotoken.DEFINE {
			op = s.Tok.String()
		}
		return goNode(s, Assign, op, goTuple(s.Lhs), goTuple(s.Rhs))
	case *ast.ReturnStmt:
		return goNode(s, Return, "", goTuple(s.Results))
	case *ast.BranchStmt:
		return goNode(s, Jump, s.Tok.String())
	case *ast.IfStmt:
		branch := goNode(s, If, "", goExpression(s.Cond), goStatement(s.Body), goStatement(s.Else))
		return join(Block, "", goStatement(s.Init), branch)
	case *ast.ForStmt:
		return join(Block, "", goStatement(s.Init), join(Loop, "", nothing(), goExpression(s.Cond), goStatement(s.Body)))
	case *ast.RangeStmt:
		return join(Loop, "", goExpression(s.Value), goExpression(s.X), goStatement(s.Body))
	case *ast.SwitchStmt:
		return join(Block, "", goStatement(s.Init), goSwitch(s.Tag, s.Body))
	case *ast.TypeSwitchStmt:
		return join(Block, "", goStatement(s.Assign), goSwitch(ast.NewIdent("_"), s.Body))
	}
	return nothing()
}

func goSwitch(subject ast.Expr, body *ast.BlockStmt) *Node {
	var arms []arm
	for _, statement := range body.List {
		clause := statement.(*ast.CaseClause)
		arms = append(arms, arm{goExpressions(clause.List), goBlock(clause.Body...)})
	}
	first := chain(goExpression(subject), arms)
	// With no subject, each label is a condition of its own.
	for n, i := first, 0; subject == nil && i < len(arms); i++ {
		if labels := arms[i].labels; len(labels) > 0 {
			n.Kids[0] = labels[0]
			for _, label := range labels[1:] {
				n.Kids[0] = join(Binary, "||", n.Kids[0], label)
			}
			n = n.Kids[2]
		}
	}
	return first
}

func goExpressions(list []ast.Expr) (nodes []*Node) {
	for _, e := range list {
		nodes = append(nodes, goExpression(e))
	}
	return nodes
}

func goTuple(list []ast.Expr) *Node {
	if len(list) == 1 {
		return goExpression(list[0])
	}
	return join(List, "", goExpressions(list)...)
}

func goExpression(expression ast.Expr) *Node {
	switch e := expression.(type) {
	case *ast.Ident:
		return goNode(e, Name, e.Name)
	case *ast.BasicLit:
		if text, err := strconv.Unquote(e.Value); err == nil {
			return goNode(e, String, text)
		}
		return goNode(e, Number, e.Value)
	case *ast.ParenExpr:
		return goExpression(e.X)
	case *ast.StarExpr:
		return goExpression(e.X)
	case *ast.TypeAssertExpr:
		return goExpression(e.X)
	case *ast.ArrayType:
		return goNode(e, Name, "string") // as the function of a conversion
	case *ast.UnaryExpr:
		if e.Op == gotoken.NOT {
			return goNode(e, Not, "", goExpression(e.X))
		}
		return goExpression(e.X)
	case *ast.BinaryExpr:
		return goNode(e, Binary, e.Op.String(), goExpression(e.X), goExpression(e.Y))
	case *ast.SelectorExpr:
		return goNode(e, Member, e.Sel.Name, goExpression(e.X))
	case *ast.IndexExpr:
		return goNode(e, Index, "", goExpression(e.X), goExpression(e.Index))
	case *ast.SliceExpr:
		return goNode(e, Index, "", goExpression(e.X), join(Spread, "", goExpression(e.Low)))
	case *ast.CallExpr:
		call := goNode(e, Call, "", append([]*Node{goExpression(e.Fun)}, goExpressions(e.Args)...)...)
		if last := len(call.Kids) - 1; e.Ellipsis.IsValid() {
			call.Kids[last] = join(Spread, "", call.Kids[last])
		}
		return call
	case *ast.FuncLit:
		return goFunction(e.Body, e.Type.Params)
	case *ast.KeyValueExpr:
		key := goExpression(e.Key)
		if key.Kind == Name {
			key.Kind = String
		}
		return pair(key, goExpression(e.Value))
	case *ast.CompositeLit:
		items := goExpressions(e.Elts)
		_, isList := e.Type.(*ast.ArrayType)
		if hasNoKeys := len(items) > 0 && items[0].Kind != Pair; isList || hasNoKeys {
			return goNode(e, List, "", items...)
		}
		return goNode(e, Object, goExpression(e.Type).Text, items...)
	}
	return nothing()
}
