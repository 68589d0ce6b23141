// Package included links the included hooks into rba, so that it can stand in for an entry's executable.
package included

import (
	"slices"

	contentjudge "github.com/rba/rba/hooks/content-judge"
	socketcheck "github.com/rba/rba/hooks/socket-check"
	"github.com/rba/rba/internal/included/offline"
	"github.com/rba/rba/internal/standin"
)

// Hooks returns every included hook. Those that use the network are listed here, and the rest in [offline.Hooks].
func Hooks() []standin.Hook {
	return slices.Concat(offline.Hooks, []standin.Hook{
		{Name: "content-judge", Func: contentjudge.Hook},
		{Name: "socket-check", Func: socketcheck.Hook},
	})
}

func init() {
	if len(standin.Requested()) > 0 {
		standin.Serve(Hooks())
	}
}
