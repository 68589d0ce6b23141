package shell

import (
	"errors"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxSyntaxErrors is how often reading resumes after an error, before the rest is left unparsed.
const maxSyntaxErrors = 16

// script reads marked text as code, and returns what it prints.
func (r *reader) script(code string, s *scope, f frame) string {
	if !r.spend(len(code)) {
		return ""
	}
	var statements []*syntax.Stmt
	for failures := 0; code != "" && r.err == nil; failures++ {
		parsed, err := r.parseAnyDialect(code)
		statements = append(statements, parsed...)
		if err == nil || r.err != nil {
			break
		}
		start, end := brokenStretch(code, parsed, err)
		if failures == maxSyntaxErrors {
			end = len(code)
		}
		r.found.Unparsed = append(r.found.Unparsed, strings.TrimSpace(r.word(field{text: code[start:end]}).Text))
		// Blank lines stand in for what has been read, so that line numbers hold.
		blank := strings.Repeat("\n", strings.Count(code[:end], "\n"))
		code = code[end:]
		if code != "" {
			code = blank + code
		}
	}
	// What was parsed before a limit was reached is still worth listing.
	limit := r.err
	r.err = nil
	output := r.list(statements, s, f)
	if limit != nil {
		r.err = limit
	}
	return output
}

func (r *reader) parseAnyDialect(code string) ([]*syntax.Stmt, error) {
	// Bash would take zsh's >! for a redirect to a file named "!".
	if strings.Contains(code, ">! ") {
		if inZsh, err := r.parse(code, syntax.LangZsh); err == nil || r.err != nil {
			return inZsh, err
		}
	}
	statements, err := r.parse(code, syntax.LangBash)
	// A shell lets the end of the text close a here-document.
	if delimiter, ok := unclosedHeredoc(err); ok {
		if closed, err := r.parse(code+"\n"+delimiter+"\n", syntax.LangBash); err == nil {
			return closed, nil
		}
	}
	if err != nil && r.err == nil {
		if inZsh, err := r.parse(code, syntax.LangZsh); err == nil {
			return inZsh, nil
		}
	}
	return statements, err
}

// parse returns the statements before the first error.
func (r *reader) parse(code string, dialect syntax.LangVariant) ([]*syntax.Stmt, error) {
	var statements []*syntax.Stmt
	var failure error
	for statement, err := range syntax.NewParser(syntax.Variant(dialect)).StmtsSeq(r.guarded(code)) {
		if err != nil {
			failure = err
		} else if failure == nil {
			statements = append(statements, statement)
		}
		if len(statements) > MaxCommands {
			r.tooLong()
		}
	}
	return statements, failure
}

func unclosedHeredoc(err error) (delimiter string, ok bool) {
	parseError, ok := errors.AsType[syntax.ParseError](err)
	if !ok {
		return "", false
	}
	quoted, ok := strings.CutPrefix(parseError.Text, "unclosed here-document ")
	delimiter, err = strconv.Unquote(quoted)
	return delimiter, ok && err == nil
}

// brokenStretch runs from the last good statement to the end of the line that has the error.
func brokenStretch(code string, parsed []*syntax.Stmt, err error) (start, end int) {
	if len(parsed) > 0 {
		start = min(int(parsed[len(parsed)-1].End().Offset()), len(code))
	}
	if parseError, ok := errors.AsType[syntax.ParseError](err); ok {
		end = int(parseError.Pos.Offset())
	} else if dialectError, ok := errors.AsType[syntax.LangError](err); ok {
		end = int(dialectError.Pos.Offset())
	}
	end = min(max(start, end), len(code))
	if rest := strings.IndexByte(code[end:], '\n'); rest >= 0 {
		return start, end + rest + 1
	}
	return start, len(code)
}
