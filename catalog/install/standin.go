package install

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/catalog/cache"
	"github.com/rba/rba/internal/atomicfile"
	"github.com/rba/rba/internal/standin"
)

// A StandIn is the rba that is running, which can run the hooks that it carries for any entry.
type StandIn struct {
	Version string
	Hooks   []standin.Hook
}

// Put copies rba into the cache, where an entry's launcher starts it with no search and no wrapper. If it has
// the entry's own code it takes the executable's place for good, and otherwise serves one scope for a while.
func (s StandIn) Put(ctx context.Context, c cache.Cache, scope, name string, id buildid.ID) error {
	if !slices.ContainsFunc(id.Included, func(hook string) bool { return standin.Has(s.Hooks, hook) }) {
		return fmt.Errorf("rba %s carries none of the hooks of %s", s.Version, id.Entry)
	}
	if !build.IsOwnCode(ctx, id) {
		return lease(c, scope, name, s.notice(id))
	}
	_, err := putSelf(c, name)
	return err
}

// Lend is [StandIn.Put] for a machine that can compile the entry: rba serves only until that is done.
func (s StandIn) Lend(ctx context.Context, c cache.Cache, scope, name string, id buildid.ID) error {
	lacks := func(hook string) bool { return !standin.Has(s.Hooks, hook) }
	if !id.AllIncluded() || slices.ContainsFunc(id.Included, lacks) {
		return fmt.Errorf("rba %s does not carry all the hooks of %s", s.Version, id.Entry)
	}
	if build.IsOwnCode(ctx, id) {
		return lease(c, scope, name, "")
	}
	return lease(c, scope, name, s.notice(id))
}

// lease makes rba a stand-in, with what to tell the user of that.
func lease(c cache.Cache, scope, name, notice string) error {
	dir, err := putSelf(c, cache.StandIn(scope, name))
	if err != nil {
		return err
	}
	notes := filepath.Join(cache.Notes(dir, name), scope)
	if err := atomicfile.Write(notes+standin.Notice, []byte(notice), 0o600); err != nil {
		return err
	}
	return atomicfile.Write(notes+standin.Lease, nil, 0o600)
}

func putSelf(c cache.Cache, name string) (dir string, err error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	return c.Put(name, program)
}

func (s StandIn) notice(id buildid.ID) string {
	if !id.AllIncluded() {
		return fmt.Sprintf("This machine has no executable of %s, so rba %s runs those of its hooks that come with rba, "+
			"in its own version of them.", id.Entry, s.Version)
	}
	return fmt.Sprintf("rba %s runs the hooks of %s here, in another version than the one that is installed. For that "+
		"one, get the rba that installed it or Go %s, and run rba install.", s.Version, id.Entry, id.Go)
}
