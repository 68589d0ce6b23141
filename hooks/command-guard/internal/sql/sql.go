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
	for words := range d.statements(text) {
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

func (d Dialect) lossesOf(words []string) []Loss {
	var losses []Loss
	if run := slices.Index(words, "EXECUTE"); run >= 0 && words[0] != "CREATE" {
		for _, word := range words[run:] {
			if dynamic, isString := strings.CutPrefix(word, "'"); isString {
				losses = append(losses, d.Losses(dynamic+" name")...)
			}
		}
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
	for len(words) > 0 && slices.Contains([]string{"IF", "EXISTS", "TABLE", "FROM", "["}, words[0]) {
		words = words[1:]
	}
	return words
}

func nameIn(words []string) string {
	if words = fromName(words); len(words) == 0 {
		return ""
	}
	return strings.TrimLeft(words[0], `"'`)
}

func (d Dialect) databaseOfTable(words []string) string {
	if words = fromName(words); d.MySQL && len(words) > 1 && words[1] == "." {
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
