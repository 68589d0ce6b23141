// Package sql reads just enough SQL to find the statements that destroy data.
package sql

import (
	"slices"
	"strings"
)

// A Dialect is a way to write and run SQL.
type Dialect struct {
	// MySQL has # comments and backslash escapes, commits a DROP even inside a transaction, and
	// reads a.b as a table of the database a.
	MySQL bool
}

// A Loss is what a statement destroys.
type Loss struct {
	// Does follows "it".
	Does string
	// Database is in upper case, and is "" for the one that the client connected to.
	Database string
	// Schema is set where a whole schema goes.
	Schema string
}

// Losses returns what the text's statements destroy, less those that are rolled back.
func (d Dialect) Losses(text string) []Loss {
	var committed, pending []Loss
	database, inTransaction := "", false
	temporary := map[string]bool{}
	for words := range d.statements(text) {
		if name, ok := temporaryTable(words); ok {
			temporary[name] = true
		}
		if isOnlyAbout(words, temporary) {
			continue
		}
		for _, loss := range d.lossesOf(words) {
			if loss.Database == "" {
				loss.Database = database
			}
			commitsItself := d.MySQL && words[0] != "DELETE"
			if inTransaction && !commitsItself {
				pending = append(pending, loss)
			} else {
				committed = append(committed, loss)
			}
		}
		switch words[0] {
		case "USE":
			database = nameIn(words[1:])
		case "BEGIN", "START":
			inTransaction = true
		case "ROLLBACK":
			if !slices.Contains(words, "TO") { // a savepoint may come after the loss
				pending, inTransaction = nil, false
			}
		case "COMMIT":
			committed, pending, inTransaction = append(committed, pending...), nil, false
		}
	}
	return append(committed, pending...)
}

// Generated returns what the statements would destroy that the text's queries print, as does
// SELECT 'DROP TABLE ' || tablename FROM pg_tables.
func (d Dialect) Generated(text string) []Loss {
	var losses []Loss
	for words := range d.statements(text) {
		if from := slices.Index(words, "FROM"); words[0] == "SELECT" && from > 0 {
			losses = append(losses, d.lossesInStrings(words[:from])...)
		}
	}
	return losses
}

// lossesInStrings reads each string as the start of a statement, to which a name is added.
func (d Dialect) lossesInStrings(words []string) []Loss {
	var losses []Loss
	for _, word := range words {
		if start, isString := strings.CutPrefix(word, "'"); isString {
			losses = append(losses, d.Losses(start+" name")...)
		}
	}
	return losses
}

func temporaryTable(words []string) (name string, ok bool) {
	if len(words) < 4 || words[0] != "CREATE" || !strings.HasPrefix(words[1], "TEMP") {
		return "", false
	}
	return nameIn(words[2:]), true
}

// isOnlyAbout reports whether a statement drops or empties one of the tables, and nothing else.
func isOnlyAbout(words []string, tables map[string]bool) bool {
	return len(fromName(words[1:])) == 1 && tables[nameIn(words[1:])]
}

func (d Dialect) lossesOf(words []string) []Loss {
	var losses []Loss
	if run := slices.Index(words, "EXECUTE"); run >= 0 && words[0] != "CREATE" {
		losses = d.lossesInStrings(words[run:])
	}
	for i := range len(words) - 1 {
		if i > 0 && !holdsStatements(words) {
			break
		}
		if words[i] == "DELETE" && i > 0 && words[i+1] != "FROM" { // ON DELETE CASCADE
			continue
		}
		if loss := d.lossAt(words[i:]); loss.Does != "" {
			return append(losses, loss)
		}
		if words[i] == "DELETE" {
			break
		}
	}
	if deletesAllNodes(words) {
		losses = append(losses, Loss{Does: "deletes every node of the graph"})
	}
	return losses
}

// holdsStatements holds for WITH old AS (...) DELETE, and for DO $$ BEGIN DROP.
func holdsStatements(words []string) bool {
	if words[0] == "EXPLAIN" {
		return slices.Contains(words[:min(4, len(words))], "ANALYZE")
	}
	return slices.Contains([]string{"WITH", "DO", "BEGIN", "IF", "FOR"}, words[0])
}

// lossAt reads the statement that starts with the first of at least two words.
func (d Dialect) lossAt(words []string) Loss {
	switch words[0] {
	case "DROP":
		switch object := words[1]; object {
		case "DATABASE", "KEYSPACE":
			return Loss{Does: "drops a " + strings.ToLower(object), Database: nameIn(words[2:])}
		case "SCHEMA":
			if d.MySQL {
				return Loss{Does: "drops a database", Database: nameIn(words[2:])}
			}
			return Loss{Does: "drops a schema", Schema: nameIn(words[2:])}
		case "TABLE", "TABLES", "OWNED":
			return Loss{Does: "drops a table", Database: d.databaseOfTable(words[2:])}
		}
	case "TRUNCATE":
		if words[1] != "(" { // MySQL's function of that name
			return Loss{Does: "empties a table", Database: d.databaseOfTable(words[1:])}
		}
	case "DELETE":
		if !narrowed(words) {
			return Loss{Does: "deletes every row of a table", Database: d.databaseOfTable(words[1:])}
		}
	}
	return Loss{}
}

// fromName drops the keywords that may come before a name.
func fromName(words []string) []string {
	for len(words) > 0 && slices.Contains([]string{"IF", "NOT", "EXISTS", "TABLE", "FROM", "["}, words[0]) {
		words = words[1:]
	}
	return words
}

func nameIn(words []string) string {
	words = fromName(words)
	if len(words) == 0 {
		return ""
	}
	return strings.TrimLeft(words[0], `"'`)
}

func (d Dialect) databaseOfTable(words []string) string {
	words = fromName(words)
	if d.MySQL && len(words) > 1 && words[1] == "." {
		return nameIn(words)
	}
	return ""
}

// narrowed reports whether a DELETE has a WHERE, other than one that is always true.
func narrowed(words []string) bool {
	where := slices.Index(words, "WHERE")
	if where < 0 {
		// A variable after the table's name may hold the condition.
		return slices.ContainsFunc(words[min(3, len(words)):], func(word string) bool {
			return word == "JOIN" || word[0] == '$'
		})
	}
	return !slices.Contains([]string{"1", "TRUE", "1=1"}, strings.Join(words[where+1:], ""))
}

// deletesAllNodes holds for Cypher's MATCH (n) DETACH DELETE n.
func deletesAllNodes(words []string) bool {
	return len(words) > 5 && words[0] == "MATCH" && words[3] == ")" && words[4] == "DETACH"
}
