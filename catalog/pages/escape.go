package pages

import (
	"strings"

	"github.com/rba/rba/internal/lazy"
)

// markdownSyntax matches what could start markup: anywhere, or at the start of a line.
var markdownSyntax = lazy.Regexp("[\\\\`*_\\[\\]<>|~$#]|&[#a-zA-Z]|^[-+=]|^\\d+[.)]( |$)")

// markdownText returns text on one line, which Markdown shows as it stands.
func markdownText(text string) string { return escapeMarkdown(strings.TrimSpace(text)) }

func escapeMarkdown(text string) string {
	return markdownSyntax().ReplaceAllStringFunc(singleLine(text), func(syntax string) string {
		mark := strings.TrimLeft(syntax, "0123456789")
		return strings.TrimSuffix(syntax, mark) + `\` + mark
	})
}

var lineBreaks = strings.NewReplacer("\r\n", " ", "\n", " ", "\t", " ")

func singleLine(text string) string { return visible(lineBreaks.Replace(text)) }

func markdownCode(code string) string {
	code = singleLine(code)
	ticks := longerTicks(code, "`")
	if ticks != "`" {
		code = " " + code + " "
	}
	return ticks + code + ticks
}

// markdownCell is markdownCode within a table, where a bar would end the cell.
func markdownCell(code string) string { return strings.ReplaceAll(markdownCode(code), "|", `\|`) }

func markdownFence(language, code string) string {
	ticks := longerTicks(code, "```")
	return ticks + language + "\n" + visible(code) + "\n" + ticks
}

// longerTicks returns a run of backticks that does not occur in the code.
func longerTicks(code, ticks string) string {
	for strings.Contains(code, ticks) {
		ticks += ticks
	}
	return ticks
}
