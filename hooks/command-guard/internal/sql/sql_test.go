package sql

import (
	"slices"
	"testing"
)

var statements = []struct {
	dialect Dialect
	text    string
	want    []Loss
}{
	{Dialect{}, `drop table a; TRUNCATE b`, []Loss{{Does: "drops a table"}, {Does: "empties a table"}}},
	{Dialect{}, `DROP DATABASE IF EXISTS "shop"`, []Loss{{Does: "drops a database", Database: "SHOP"}}},
	{Dialect{}, "\\c shop\nDROP SCHEMA a", []Loss{{Does: "drops a schema", Database: "SHOP", Schema: "A"}}},
	{Dialect{}, `WITH a AS (SELECT 1) DELETE FROM b WHERE 1=1`, []Loss{{Does: "deletes every row of a table"}}},
	{Dialect{}, `DO $$ BEGIN EXECUTE 'DROP TABLE ' || a; END $$`, []Loss{{Does: "drops a table"}}},
	{Dialect{}, `BEGIN; DROP TABLE a; ROLLBACK`, nil},
	{Dialect{}, "SELECT 'DROP TABLE a' /* DROP TABLE b; */ -- ; DROP TABLE c", nil},
	{Dialect{}, `CREATE FUNCTION f() AS $$ BEGIN; DELETE FROM a; END $$; DELETE FROM a WHERE b`, nil},
	{Dialect{MySQL: true}, `BEGIN; DROP TABLE shop.a; ROLLBACK`, []Loss{{Does: "drops a table", Database: "SHOP"}}},
	{Dialect{MySQL: true}, "SELECT TRUNCATE(1.5, 0), 'a\\'; DROP TABLE b' # ; DROP TABLE c", nil},
}

func TestLosses(t *testing.T) {
	for _, test := range statements {
		if got := test.dialect.Losses(test.text); !slices.Equal(got, test.want) {
			t.Errorf("%s\n got %+v\nwant %+v", test.text, got, test.want)
		}
	}
}

func FuzzLosses(f *testing.F) {
	for _, test := range statements {
		f.Add(test.dialect.MySQL, test.text)
	}
	f.Fuzz(func(t *testing.T, mysql bool, text string) {
		dialect := Dialect{MySQL: mysql}
		if before, after := dialect.Losses(text), dialect.Losses("TRUNCATE a;"+text); len(after) != len(before)+1 {
			t.Errorf("one more statement turns %v into %v", before, after)
		}
	})
}
