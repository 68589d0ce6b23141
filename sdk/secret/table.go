package secret

import (
	"slices"
	"strings"
)

// A table is one whose heading has a column of secrets, or columns of names and values, as vault, doppler,
// az, aws and database shells print them. Its cells are apart by bars, or by several spaces.
type table struct {
	columns []string // none outside a table
	barred  bool
	names   int // the column that names each row's value, or -1
	trust   trust
	// secrets holds where Vault prints an entry's data, so that a name need not say that it is a secret.
	secrets bool
	// rowName is the name in the last row that had one. A long value goes on in rows that have none.
	rowName string
}

const bars = "|│║┃"

func isBar(r rune) bool { return r == '|' || r == '│' || r == '║' || r == '┃' }

// isRule reports whether line is one that is drawn under a heading.
func isRule(line string) bool {
	isDrawn := func(r rune) bool { return strings.ContainsRune("-=+|: \t\r", r) || ('─' <= r && r <= '╿') }
	return strings.TrimRightFunc(line, isDrawn) == "" && containsAnyOf(line, "---", "──", "══", "━━")
}

// maxColumns is how many of a table's columns are read.
const maxColumns = 32

// cellsOf returns the first cells of line, up to most of them.
func cellsOf(line string, barred bool, most int) (cells []string) {
	for line != "" && len(cells) < most {
		var cell string
		if barred {
			line = strings.TrimLeftFunc(line, isBar)
			cell = line[:lengthBefore(line, strings.IndexFunc(line, isBar))]
		} else {
			line = strings.TrimLeft(line, " \t\r")
			cell = line[:lengthBefore(line, strings.Index(line, "  "))]
			cell, _, _ = strings.Cut(cell, "\t")
		}
		if line = line[len(cell):]; cell != "" {
			cells = append(cells, strings.TrimSpace(cell))
		}
	}
	return cells
}

// lengthBefore returns index, or the length of s if a search of it found nothing.
func lengthBefore(s string, index int) int {
	if index < 0 {
		return len(s)
	}
	return index
}

// follow takes note of the line that text ends with.
func (t *table) follow(text string) {
	line := lastLine(text)
	switch {
	case isRule(line):
		t.open(strings.TrimSuffix(text[:len(text)-len(line)], "\n"), line)
	case t.columns == nil:
	case len(line) == reach: // a long row, whose start is out of sight
	default:
		cells := cellsOf(line, t.barred, len(t.columns))
		if len(cells) < 2 {
			*t = table{}
		} else if t.names >= 0 && t.names < len(cells) && cells[t.names] != "" {
			t.rowName = cells[t.names]
		}
	}
}

// open starts a table if text ends with a heading that calls for it.
func (t *table) open(text, rule string) {
	heading := lastLine(text)
	barred := strings.ContainsAny(heading, bars)
	columns := cellsOf(heading, barred, maxColumns)
	names := slices.IndexFunc(columns, func(column string) bool { return isOneOf(column, "key", "name", "secret name") })
	hasValues := names >= 0 && slices.ContainsFunc(columns, isValueColumn)
	// A row between two rules is no heading of a new table.
	hasSecrets := t.rowName == "" && slices.ContainsFunc(columns, isSecretName)
	if len(columns) < 2 || (!hasValues && !hasSecrets) {
		return
	}
	*t = table{columns: columns, barred: barred, names: names, trust: always}
	t.secrets = strings.Contains(tail(text[:len(text)-len(heading)], 30), "= Data =")
	isMarkdown := strings.Contains(rule, "|") && !strings.Contains(rule, "+")
	if isMarkdown {
		t.trust = ifPassword
	}
}

func isValueColumn(column string) bool { return isOneOf(column, "value", "secret value") }

// label returns the label of a cell that starts after before, from the table's heading and its row's name.
func (t *table) label(before string) (label, bool) {
	if strings.HasSuffix(before, "\t") && isStoreField(lastLine(before)) {
		return label{name: anySecret, sign: cellSign, trust: always}, true
	}
	if t.columns == nil {
		return label{}, false
	}
	if !strings.ContainsAny(tail(before, 1), " \t|") {
		return label{}, false
	}
	const start = "\x00" // stands for the cell that is asked about
	row := cellsOf(lastLine(before)+start, t.barred, len(t.columns))
	column := len(row) - 1
	if row[column] != start {
		return label{}, false
	}
	switch heading := t.columns[column]; {
	case heading == "SecretString", isValueColumn(heading) && slices.Contains(row, "SecureString"):
		return label{name: anySecret, sign: cellSign, trust: always}, true
	case isValueColumn(heading) && 0 <= t.names && t.names < column:
		return label{name: t.nameOf(row), sign: cellSign, trust: t.trust}, true
	case column == t.names:
		return label{}, true
	default:
		// A column of passwords that people chose lists demo accounts: a database would hold their hashes.
		return label{name: heading, sign: cellSign, trust: ifRandom}, isSecretName(heading)
	}
}

func (t *table) nameOf(row []string) string {
	name := row[t.names]
	if name == "" {
		return t.rowName
	}
	if t.secrets {
		return nameAmongSecrets(name)
	}
	return name
}

// cell returns the rest of the table's cell at the scanner's position.
func (s *scanner) cell() string {
	cell := s.until(s.pos, "\t", maxValue)
	for _, gap := range [...]string{"  ", " |", " │", " ║", " ┃"} {
		cell, _, _ = strings.Cut(cell, gap)
	}
	return trimBlanks(strings.TrimRight(cell, bars))
}
