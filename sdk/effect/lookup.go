package effect

import (
	"slices"

	"github.com/rba/rba/sdk/shell"
)

// Lookup returns the description of a program that reads or writes files, such as grep, cp or curl, or nil.
// [shell.Lookup] has those that launch others.
func Lookup(name string) *shell.Program {
	for _, table := range filePrograms {
		for i := range table {
			if slices.Contains(table[i].Names, name) {
				return &table[i].Program
			}
		}
	}
	return nil
}
