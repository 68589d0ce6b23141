package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// redirect gives c its redirects and f its stdin, and returns the one that takes stdout, if any.
func (r *reader) redirect(c *Command, redirects []*syntax.Redirect, s *scope, f *frame) *Redirect {
	stdout := -1
	for _, redirect := range redirects {
		if redirect.Op == syntax.Hdoc || redirect.Op == syntax.DashHdoc {
			f.stdin = r.heredoc(redirect, s, *f)
			continue
		}
		if input, ok := soleProcessInput(redirect.Word); ok && redirect.Op == syntax.RdrIn {
			f.stdin = r.list(input.Stmts, s.subshell(), *f)
			continue
		}
		target := r.expandOne(redirect.Word, s, *f)
		mode := Overwrite
		switch redirect.Op {
		case syntax.WordHdoc:
			f.stdin = target.text + "\n"
			continue
		case syntax.DplIn:
			continue
		case syntax.DplOut: // >&2 copies a descriptor, and >&log writes a file
			if strings.Trim(target.text, "0123456789-") == "" || strings.HasPrefix(target.text, markOpen) {
				continue
			}
		case syntax.RdrIn:
			mode, f.stdin = Read, r.mark("$(<file)", Gap{From: c})
		case syntax.AppOut, syntax.AppAll, syntax.AppClob, syntax.AppAllClob, syntax.RdrInOut:
			mode = Append
		}
		c.Redirects = append(c.Redirects, Redirect{Mode: mode, File: r.word(target)})
		if mode == Read {
			continue
		}
		if redirect.N == nil || redirect.N.Value == "1" {
			stdout = len(c.Redirects) - 1
		} else {
			c.Redirects[len(c.Redirects)-1].Text = r.word(field{text: r.unknown("…")})
		}
	}
	if stdout < 0 {
		return nil
	}
	return &c.Redirects[stdout]
}

func soleProcessInput(word *syntax.Word) (*syntax.ProcSubst, bool) {
	if word == nil || len(word.Parts) != 1 {
		return nil, false
	}
	process, ok := word.Parts[0].(*syntax.ProcSubst)
	return process, ok
}

func (r *reader) heredoc(redirect *syntax.Redirect, s *scope, f frame) string {
	if redirect.Hdoc == nil {
		return ""
	}
	if delimiter := redirect.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return redirect.Hdoc.Lit() // any quoting of the delimiter makes the body literal
	}
	x := expansion{reader: r, scope: s, frame: f}
	x.parts(redirect.Hdoc.Parts, inHeredoc)
	return joinFields(x.finish()).text
}
