package shell

import (
	"path"

	"mvdan.cc/sh/v3/syntax"
)

// chosenItems returns the one branch, if any, that a case in a stored script takes, and false where
// that cannot be told. Many a script has a branch for each thing that it can be told to do.
func (r *reader) chosenItems(clause *syntax.CaseClause, subject field, s *scope, f frame) ([]*syntax.CaseItem, bool) {
	if r.stored.source == nil || r.stored.branches > 0 || hasMark(subject.text) || r.isVaried(clause.Word) {
		return nil, false
	}
	for i, item := range clause.Items {
		for _, word := range item.Patterns {
			pattern := r.expandOne(word, s, f).text
			fits, err := path.Match(pattern, subject.text)
			if hasMark(pattern) || err != nil || item.Op != syntax.Break {
				return nil, false
			}
			if fits || pattern == "*" {
				return clause.Items[i : i+1], true
			}
			if isGlob(pattern) && path.Dir(subject.text) != "." { // to a shell, * fits a slash too
				return nil, false
			}
		}
	}
	return nil, true
}

// isVaried reports whether a word has a variable that a branch has set.
func (r *reader) isVaried(word *syntax.Word) (varied bool) {
	syntax.Walk(word, func(node syntax.Node) bool {
		if p, ok := node.(*syntax.ParamExp); ok && p.Param != nil {
			varied = varied || r.stored.varied[p.Param.Value]
		}
		return !varied
	})
	return varied
}
