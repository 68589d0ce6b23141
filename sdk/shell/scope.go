package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/paths"
	"mvdan.cc/sh/v3/syntax"
)

// A scope is the state of one shell. A subshell lays its own maps over its parent's, so that
// starting one costs the same however much has been set.
type scope struct {
	parent    *scope
	variables map[string]variable
	functions map[string]*syntax.Stmt
	// inherited is the environment that the line did not set, and exported the part that it did.
	inherited map[string]string
	exported  []Assignment

	dir, previousDir field
	pushedDirs       []field
	otherDir         field
	movedBy          *Command
	// stopsOnError is set -e, under which a command that fails ends the shell.
	stopsOnError bool
	// strict is set -u, under which an unset variable ends the shell.
	strict bool
}

// A variable has one value unless it is an array. The positional parameters are the array "@".
type variable struct {
	values   []field
	exported bool
	// choices are the values that different branches gave it, where they differ.
	choices [][]field
}

func (r *reader) firstScope(start Start) *scope {
	s := &scope{inherited: map[string]string{"TMPDIR": cmp.Or(start.TempDir, "/tmp"), "HOME": start.Home}}
	if start.Home == "" {
		s.inherited["HOME"] = r.unknown("~")
	} else if start.Place == Local {
		s.inherited["USER"] = path.Base(start.Home)
	}
	s.dir.text = start.Dir
	if start.Dir == "" {
		s.dir.text = r.unknown("$PWD")
	}
	return s
}

func (s *scope) subshell() *scope {
	child := *s
	child.parent, child.variables, child.functions = s, nil, nil
	child.exported, child.pushedDirs = slices.Clip(s.exported), slices.Clip(s.pushedDirs)
	return &child
}

// process returns the scope of a shell that c starts, which sees only c's environment.
func (r *reader) process(c *Command, s *scope) *scope {
	child := &scope{inherited: s.inherited, exported: slices.Clip(c.Env), dir: field{r.marked(c.Dir), c.Dir.Glob}}
	r.spend(wordCost * len(c.Env))
	for _, assigned := range c.Env {
		child.store(assigned.Name, variable{values: r.fields([]Word{assigned.Value}), exported: true})
	}
	return child
}

func (s *scope) lookup(name string) (variable, bool) {
	for layer := s; layer != nil; layer = layer.parent {
		if v, ok := layer.variables[name]; ok {
			return v, true
		}
	}
	if name == "PWD" {
		return variable{values: []field{s.dir}}, true
	}
	if name == "OLDPWD" && s.previousDir.text != "" {
		return variable{values: []field{s.previousDir}}, true
	}
	if value, ok := s.inherited[name]; ok {
		return variable{values: []field{{text: value}}, exported: true}, true
	}
	return variable{}, false
}

func (s *scope) text(name string) string {
	v, _ := s.lookup(name)
	return joinFields(v.values).text
}

func (s *scope) store(name string, v variable) {
	if s.variables == nil {
		s.variables = map[string]variable{}
	}
	s.variables[name] = v
}

func (r *reader) set(s *scope, name string, export bool, values ...field) {
	r.noteVaried(name)
	old, _ := s.lookup(name)
	v := variable{values: values, exported: export || old.exported}
	s.store(name, v)
	if len(s.exported) == cap(s.exported) && v.exported {
		r.spend(wordCost * len(s.exported)) // for the copy that append makes
	}
	if v.exported {
		s.exported = append(s.exported, Assignment{name, r.word(joinFields(values))})
	}
}

// vouchFor notes that the line has checked a variable, which is then not taken to be empty.
func (r *reader) vouchFor(s *scope, name string) {
	if _, set := s.lookup(name); !set {
		s.store(name, variable{values: []field{{text: r.mark("$"+name, Gap{Inherited: true, Variable: name})}}})
	}
}

func (s *scope) function(name string) *syntax.Stmt {
	for layer := s; layer != nil; layer = layer.parent {
		if body := layer.functions[name]; body != nil {
			return body
		}
	}
	return nil
}

func (s *scope) define(name string, body *syntax.Stmt) {
	if s.functions == nil {
		s.functions = map[string]*syntax.Stmt{}
	}
	s.functions[name] = body
}

// resolve returns the folder that cd would reach from dir.
func (r *reader) resolve(dir, target field, place Place) field {
	if !isRooted(target.text, place) && !strings.HasPrefix(target.text, markOpen) {
		target = field{dir.text + "/" + target.text, dir.glob || target.glob}
	}
	r.spend(len(target.text))
	// Cleaning would let ".." cancel a gap or a ~, either of which may be several folders.
	opaque := hasMark(target.text) || strings.HasPrefix(target.text, "~")
	if !opaque || !strings.Contains(target.text, "..") {
		target.text = r.clean(target.text, place)
	}
	return target
}

// clean goes by the rules of Windows for a path on a drive, which may be reached from WSL too.
func (r *reader) clean(name string, place Place) string {
	if (r.system.Windows && place == Local) || paths.HasDrive(name) {
		return paths.System{Windows: true}.Clean(name)
	}
	return path.Clean(name)
}
