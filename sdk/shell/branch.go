package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// fallback reads the right side of ||. The left is taken to succeed, so a cd here does not last,
// and an assignment gives a variable a second choice.
func (r *reader) fallback(statement *syntax.Stmt, s *scope, f frame) {
	defer r.inBranch()()
	branch := s.subshell()
	if r.known != nil && r.known.Command == s.movedBy && !r.known.Succeeded { // it runs because the cd has failed
		branch.dir, branch.movedBy = s.previousDir, s.movedBy.MovedBy
	}
	movedBy := branch.movedBy
	r.aside(r.statement(statement, branch, f), f)
	if branch.movedBy != movedBy && !r.last.leaves {
		s.otherDir = branch.dir
	}
	for name, v := range branch.variables {
		if old, set := s.lookup(name); set {
			s.store(name, variable{old.values, old.exported, [][]field{old.values, v.values}})
		} else {
			r.set(s, name, v.exported, v.values...)
		}
	}
}

func (r *reader) ifClause(clause *syntax.IfClause, s *scope, f frame) string {
	var output strings.Builder
	var branches []*scope
	known, after := r.known, r.known
	defer r.inBranch()()
	for ; clause != nil && r.err == nil; clause = clause.Else {
		r.aside(r.list(clause.Cond, s, f), f)
		test := r.last
		r.known = test.succeeded
		branches = append(branches, s.subshell())
		r.collect(&output, r.list(clause.Then, branches[len(branches)-1], f))
		if r.last.leaves && len(branches) == 1 {
			after = test.failed
		}
		r.known = test.failed
	}
	r.known, r.last = known, unknownOutcome(after)
	r.merge(s, branches)
	return output.String()
}

func (r *reader) caseClause(clause *syntax.CaseClause, s *scope, f frame) string {
	items, isChosen := r.chosenItems(clause, r.expandOne(clause.Word, s, f), s, f)
	if !isChosen {
		items = clause.Items
		defer r.inBranch()()
	}
	var output strings.Builder
	var branches []*scope
	for _, item := range items {
		branches = append(branches, s.subshell())
		r.collect(&output, r.list(item.Stmts, branches[len(branches)-1], f))
	}
	r.merge(s, branches)
	return output.String()
}

// maxChoices is how many of the values that branches give a variable are kept.
const maxChoices = 4

// merge takes in what the branches of an if or a case did.
func (r *reader) merge(s *scope, branches []*scope) {
	start := s.dir
	assigned := map[string][][]field{}
	for _, branch := range branches {
		if branch.dir != start && branch.dir != s.dir {
			if s.dir != start {
				branch.dir = field{text: r.unknown("$PWD")}
			}
			s.dir, s.previousDir, s.pushedDirs = branch.dir, branch.previousDir, branch.pushedDirs
			s.movedBy = branch.movedBy
		}
		for name, v := range branch.variables {
			if v.choices == nil {
				v.choices = [][]field{v.values}
			}
			for _, choice := range v.choices {
				known := slices.ContainsFunc(assigned[name], func(other []field) bool { return slices.Equal(other, choice) })
				if !known && len(assigned[name]) < maxChoices {
					assigned[name] = append(assigned[name], choice)
				}
			}
			if choices := assigned[name]; len(choices) == 1 {
				r.set(s, name, v.exported, v.values...)
			} else {
				r.set(s, name, v.exported, field{text: r.unknown("$" + name)})
				s.store(name, variable{s.variables[name].values, v.exported, choices})
			}
		}
		for name, body := range branch.functions {
			s.define(name, body)
		}
	}
}

// eachChoice reads a command once for each value of the first variable on which branches differ.
func (r *reader) eachChoice(c *Command, call *syntax.CallExpr, s *scope, f frame) string {
	for _, arg := range call.Args {
		name, v := undecided(arg.Parts, s)
		if v.choices == nil || s.function(call.Args[0].Lit()) != nil {
			continue
		}
		var output string
		for _, choice := range v.choices {
			run := *c
			s.store(name, variable{values: choice, exported: v.exported})
			output = r.simple(&run, call, s, f)
		}
		s.store(name, v)
		return output
	}
	return r.simple(c, call, s, f)
}

func undecided(parts []syntax.WordPart, s *scope) (name string, v variable) {
	for _, part := range parts {
		if quoted, ok := part.(*syntax.DblQuoted); ok {
			name, v = undecided(quoted.Parts, s)
		} else if p, ok := part.(*syntax.ParamExp); ok && p.Param != nil {
			name = p.Param.Value
			v, _ = s.lookup(name)
		}
		if v.choices != nil {
			break
		}
	}
	return name, v
}
