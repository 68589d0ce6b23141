package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/install"
	"github.com/rba/rba/catalog/pages"
	"github.com/rba/rba/internal/suggest"
)

// remark says what the rows do not: that there are none, or that they lack some of the words. It may be "".
func (r listReport) remark(c *catalog.Catalog, query pages.Query, onlyInstalled bool) string {
	var guess string
	if name, near := suggest.Closest(query.Words, c.Offers()); near && name != query.Words {
		guess = fmt.Sprintf(" Or did you mean %q?", name)
	}
	switch {
	case len(r.Closest) > 0:
		var names []string
		for _, l := range r.Closest {
			names = append(names, l.Name)
		}
		return "Only some of these words are in " + strings.Join(names, ", ") + "." + guess
	case len(r.Entries)+len(r.Others)+len(r.Topics) > 0:
		return ""
	case onlyInstalled:
		return "No such entry is installed. Add one with rba install NAME."
	case len(c.Offers()) == 0:
		return "There are no entries in " + c.String() + " yet. Start one with rba new hook NAME."
	}
	return "Nothing in " + c.String() + " matches." + guess
}

// A listRow is a name, a kind, a mark and a description, each with its style.
type listRow [4]string

func (p *printer) listRows(r listReport) []listRow {
	var entries, topics []listRow
	for _, l := range slices.Concat(r.Entries, r.Closest) {
		name, description := oneLine(l.Name), plain(oneLine(l.Description))
		entries = append(entries, listRow{p.bold(name), p.faint(l.kind()), p.installationMark(l.Installed), description})
	}
	for _, i := range r.Others {
		mark := p.installationMark(installationsOf(i.Name, []install.Installed{i}))
		entries = append(entries, listRow{p.bold(i.Name), "", mark, p.faint("from " + i.Source.String())})
	}
	for _, topic := range r.Topics {
		topics = append(topics, listRow{p.bold(topic.Name), p.faint(topic.Kind), "", plain(topic.Summary)})
	}
	if r.namesTopic {
		return append(topics, entries...)
	}
	return append(entries, topics...)
}

func (l listing) kind() string {
	switch {
	case l.Remote != nil && l.Remote.IsGit():
		return "git"
	case l.Remote != nil:
		return oneLine(l.Remote.Kind)
	case l.Primitive:
		return string(l.Kind) + "*"
	}
	return string(l.Kind)
}

// list prints a line for each row. A terminal gets the description wrapped, or below when it is narrow.
func (p *printer) list(rows []listRow) {
	const leastRoom = 45
	var widths [3]int
	for _, row := range rows {
		for i := range widths {
			widths[i] = max(widths[i], lipgloss.Width(row[i]))
		}
	}
	for _, row := range rows {
		var label string
		for i, width := range widths {
			if width > 0 {
				label += padded(row[i], width+2)
			}
		}
		if p.width > 0 && p.width-lipgloss.Width(label) < leastRoom {
			p.hanging("", strings.Join(row[:3], "  "))
			label = "  "
		}
		p.hanging(label, row[3])
	}
}

// footnote is for someone at a terminal. A pipe gets the entries alone.
func (p *printer) footnote(listings []listing, c *catalog.Catalog, from string) {
	if p.width == 0 {
		return
	}
	text := "From " + c.String() + ". For more, run rba show NAME."
	if from != "" {
		text = "For more, run rba show NAME --from " + plain(publicSource(from))
	}
	if slices.ContainsFunc(listings, func(l listing) bool { return l.Primitive }) {
		text = "* marks a primitive. " + text
	}
	p.linef("")
	p.hanging("", p.faint(text))
}

func (p *printer) installationMark(copies []installation) string {
	var scopes []string
	for _, c := range copies {
		if !c.Disabled && !slices.Contains(scopes, string(c.Scope)) {
			scopes = append(scopes, string(c.Scope))
		}
	}
	switch {
	case len(scopes) > 0:
		return p.good("installed (" + strings.Join(scopes, ", ") + ")")
	case len(copies) > 0:
		return p.warn("disabled")
	}
	return ""
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
