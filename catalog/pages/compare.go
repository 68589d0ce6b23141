package pages

import (
	"html/template"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/rba/rba/catalog/validate"
	"github.com/rba/rba/internal/lazy"
)

// A comparedFile is a file of one example, with what sets it apart from the other example marked.
type comparedFile struct {
	validate.ExampleFile
	// HasOwnName is set when the other example has no file of this path and mode.
	HasOwnName bool
	Lines      []comparedLine
}

// A comparedLine wraps under its own indentation, so that a phone shows all of it.
type comparedLine struct {
	Indent    int
	HTML      template.HTML
	IsChanged bool
}

// compare marks each file against its counterpart in the other example. With no other, nothing is marked.
func compare(example, other validate.Example) []comparedFile {
	files := make([]comparedFile, len(example))
	for i, file := range example {
		counterpart := file
		if len(other) > 0 {
			counterpart = counterpartOf(file, example, other)
		}
		hasOwnName := counterpart.Path != file.Path || counterpart.Executable != file.Executable
		files[i] = comparedFile{file, hasOwnName, compareLines(file, counterpart.Text)}
	}
	return files
}

// counterpartOf returns the other example's file of the same path, or else one that it has in place of this.
func counterpartOf(file validate.ExampleFile, example, other validate.Example) validate.ExampleFile {
	if i := slices.IndexFunc(other, func(o validate.ExampleFile) bool { return o.Path == file.Path }); i >= 0 {
		return other[i]
	}
	for _, renamed := range other {
		if !hasPath(example, renamed.Path) {
			return renamed
		}
	}
	return validate.ExampleFile{}
}

func compareLines(file validate.ExampleFile, other string) []comparedLine {
	marked := changedBytes(file.Text, other)
	var lines []comparedLine
	end := 0
	for line := range strings.Lines(file.Text) {
		end += len(line)
		code := strings.TrimLeft(line, " ")
		marks := marked[end-len(code) : end]
		p := painter{code: strings.TrimSuffix(code, "\n"), marked: marks}
		html := p.render(languageOf(file.Path, file.Text))
		// A line to which the other example only adds has no mark, yet differs.
		isChanged := slices.Contains(marks, true) || !strings.Contains(other+"\n", strings.TrimSpace(code)+"\n")
		lines = append(lines, comparedLine{len(line) - len(code), html, isChanged})
	}
	return lines
}

// codeToken matches a word or a sign. Space is left out, since layout is no difference.
var codeToken = lazy.Regexp(`[\pL\pN_]+|\S`)

// changedBytes tells of each byte of a text whether it lies in a run of tokens that another text lacks.
func changedBytes(text, other string) []bool {
	places := codeToken().FindAllStringIndex(text, -1)
	marked := make([]bool, len(text))
	for _, change := range lcs.DiffLines(codeToken().FindAllString(text, -1), codeToken().FindAllString(other, -1)) {
		if change.Start == change.End {
			continue
		}
		for at := places[change.Start][0]; at < places[change.End-1][1]; at++ {
			marked[at] = true
		}
	}
	return marked
}
