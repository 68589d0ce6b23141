package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/term"

	"github.com/rba/rba/catalog/jsondoc"
)

// A printer writes to one stream, in colour when that is a terminal and NO_COLOR is not set.
// Its styles make their text [plain], so anything that users wrote can be passed to them.
type printer struct {
	io.Writer
	renderer *lipgloss.Renderer
	// width is the terminal's, or 0 when the stream is not a terminal.
	width int
	// styled is set when styles show.
	styled bool
}

func newPrinter(w io.Writer) *printer {
	p := &printer{Writer: w, renderer: lipgloss.NewRenderer(w)}
	p.styled = p.style().Bold(true).Render("x") != "x"
	if file, ok := w.(*os.File); ok {
		p.width, _, _ = term.GetSize(file.Fd()) // a pipe has no size
	}
	return p
}

func (p *printer) linef(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *printer) warning(text string) { p.linef("%s %s", p.warn("warning:"), plain(text)) }

// hanging prints text after a label, and in a terminal wraps it to start under itself. Both are
// printed as they are given, styles included.
func (p *printer) hanging(label, text string) {
	const narrowest, widest = 20, 110
	indent := lipgloss.Width(label)
	if room := min(p.width, widest) - indent; room >= narrowest {
		text = p.style().Width(room).Render(text)
	}
	for line := range strings.SplitSeq(text, "\n") {
		p.linef("%s", strings.TrimRight(label+line, " "))
		label = strings.Repeat(" ", indent)
	}
}

// padded fills a text with spaces up to a width.
func padded(text string, width int) string {
	return text + strings.Repeat(" ", max(width-lipgloss.Width(text), 0))
}

// table prints a heading row and the rows below it. So many columns hold names, and the rest hold
// figures, which are set to the right.
func (p *printer) table(rows [][]string, names int) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], lipgloss.Width(plain(cell)))
		}
	}
	for n, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cell = plain(cell); i < names {
				cells[i] = padded(cell, widths[i])
			} else {
				cells[i] = padded("", widths[i]-lipgloss.Width(cell)) + cell
			}
		}
		line := strings.TrimRight(strings.Join(cells, "  "), " ")
		if n == 0 {
			line = p.faint(line)
		}
		p.linef("  %s", line)
	}
}

func (p *printer) json(value any) error {
	text, err := jsondoc.Marshal(value)
	if err == nil {
		_, err = p.Write(text)
	}
	return err
}

func (p *printer) bold(text string) string   { return p.render(p.style().Bold(true), text) }
func (p *printer) faint(text string) string  { return p.render(p.style().Faint(true), text) }
func (p *printer) bad(text string) string    { return p.render(p.colour("1").Bold(true), text) }
func (p *printer) good(text string) string   { return p.render(p.colour("2"), text) }
func (p *printer) warn(text string) string   { return p.render(p.colour("3"), text) }
func (p *printer) accent(text string) string { return p.render(p.colour("6"), text) }

// render spares the work of a style that would not show, which adds up in a long report.
func (p *printer) render(style lipgloss.Style, text string) string {
	if !p.styled {
		return plain(text)
	}
	return style.Render(plain(text))
}

func (p *printer) style() lipgloss.Style {
	return p.renderer.NewStyle().TabWidth(lipgloss.NoTabConversion)
}

// colour uses the terminal's own palette, which suits its background without asking what that is.
func (p *printer) colour(ansi lipgloss.Color) lipgloss.Style { return p.style().Foreground(ansi) }

// plain spells out the characters with which text could steer a terminal or forge a line of output.
func plain(text string) string {
	unsafe := func(r rune) bool { return r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if unsafe(r) {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// plainLines is [plain] for a text of several lines.
func plainLines(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = plain(line)
	}
	return strings.Join(lines, "\n")
}

// shortPath spells a path from the current folder, when it lies in there.
func shortPath(path string) string {
	if cwd, err := os.Getwd(); err == nil {
		return pathFrom(cwd, path)
	}
	return path
}

// pathFrom spells a path from a folder, when it lies in there.
func pathFrom(dir, path string) string {
	if rel, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return path
}
