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

func cellsOf(line string, barred bool) (cells []string) {
	if barred {
		cells = strings.FieldsFunc(line, isBar)
	} else {
		cells = strings.Split(strings.ReplaceAll(line, "\t", "  "), "  ")
	}
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	if barred {
		return cells
	}
	return slices.DeleteFunc(cells, func(cell string) bool { return cell == "" })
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
		cells := cellsOf(line, t.barred)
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
	columns := cellsOf(heading, barred)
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
	const start = "\x00" // stands for the cell that is asked about
	row := cellsOf(lastLine(before)+start, t.barred)
	column := len(row) - 1
	if row[column] != start || column >= len(t.columns) {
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
		return label{name: heading, sign: cellSign, trust: ifPassword}, isSecretName(heading)
	}
}

func (t *table) nameOf(row []string) string {
	name := row[t.names]
	if name == "" {
		return t.rowName
	}
	if t.secrets && !isPlainName(name) {
		return anySecret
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
