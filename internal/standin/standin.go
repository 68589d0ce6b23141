// Package standin lets rba run included hooks in place of an entry's own executable, on a machine that cannot
// get that. A copy of rba then lies in the cache under the executable's name, and takes the same arguments.
package standin

import (
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rba/rba/catalog/buildid"
	"github.com/rba/rba/internal/places"
	"github.com/rba/rba/sdk"
)

// A Hook is the code of an included hook.
type Hook struct {
	Name string
	Func sdk.Hook
}

// The launcher sets notesVariable for an rba that is not the entry's own code. It holds the start of the paths of:
const (
	notesVariable = "RBA_STAND_IN"
	// Notice is the ending of a file with what to tell the user, once.
	Notice = ".notice"
	// Lease is the ending of a file without which the launcher looks for something better.
	Lease = ".lease"
)

const leaseTime = 10 * time.Minute

// Requested returns the hooks that this process was started to run. There are none when it was started as rba.
func Requested() []string {
	words := strings.Split(filepath.Base(os.Args[0]), "-") // [SCOPE-]KEY-OS-ARCH
	if len(words) < 3 || len(words[len(words)-3]) != buildid.DigestLength || len(os.Args) < 2 {
		return nil
	}
	return strings.Split(os.Args[1], ",")
}

// Has reports whether a hook is among these.
func Has(hooks []Hook, name string) bool {
	return slices.ContainsFunc(hooks, func(h Hook) bool { return h.Name == name })
}

// Serve runs the requested hooks as the entry's executable would, and exits.
func Serve(hooks []Hook) {
	id := entryID(hooks)
	notes := os.Getenv(notesVariable)
	if info, err := os.Stat(notes + Lease); notes != "" && err == nil && time.Since(info.ModTime()) > leaseTime {
		_ = os.Remove(notes + Lease) // another call may have been quicker
	}
	for i, r := range id.Runners {
		// A team's own hook may have the name of an included one.
		j := slices.IndexFunc(hooks, func(h Hook) bool { return h.Name == r.Name && slices.Contains(id.Included, r.Name) })
		switch {
		case j < 0:
			id.Runners[i].Hook = missing(r, notes)
		case notes == "":
			id.Runners[i].Hook = hooks[j].Func
		default:
			id.Runners[i].Hook = withNotice(hooks[j].Func, r, notes)
		}
	}
	sdk.Main(id.Runners...)
}

// entryID returns the build-id of the launcher's entry. A hook that starts its executable again has no launcher.
func entryID(hooks []Hook) buildid.ID {
	if entry := os.Getenv(places.EntryVariable); entry != "" {
		data, _ := os.ReadFile(filepath.Join(entry, buildid.File)) // with none, the runner knows no hook, and says so
		return buildid.Parse(data)
	}
	var id buildid.ID
	for _, hook := range hooks {
		id.Runners, id.Included = append(id.Runners, sdk.Runner{Name: hook.Name}), append(id.Included, hook.Name)
	}
	return id
}

func withNotice(hook sdk.Hook, r sdk.Runner, notes string) sdk.Hook {
	return func(e *sdk.Event) sdk.Verdict {
		verdict := hook(e)
		if e.Name == sdk.SessionStart && len(r.Events) > 1 {
			return verdict // a session with no terminal shows no message from this event, so a later one tells
		}
		notice, _ := os.ReadFile(notes + Notice) // there need not be one
		if len(notice) > 0 && verdict.Decision != sdk.Failed && isNews(e, notes, string(notice)) {
			return sdk.All(verdict, sdk.Warn("%s", notice))
		}
		return verdict
	}
}

// missing answers for a hook that rba does not carry, as the launcher does when nothing serves.
func missing(r sdk.Runner, notes string) sdk.Hook {
	return func(e *sdk.Event) sdk.Verdict {
		cause := "this machine has no executable for it, and rba runs only the hooks that it carries. " +
			"Install Go (https://go.dev/dl) and run rba install, or have a teammate run rba install --prebuilt " +
			"and commit that. To go without it, set RBA_DISABLE=" + r.Name
		switch {
		case slices.Contains(r.Guards, e.Name):
			return sdk.Fail(errors.New(cause))
		case isNews(e, notes, r.Name+e.SessionID):
			return sdk.Warn("%s cannot run: %s.", r.Name, cause)
		}
		return sdk.Verdict{}
	}
}

// isNews is true the first time that it is asked about a text. rba try does not count.
func isNews(e *sdk.Event, notes, text string) bool {
	mark := notes + ".told-" + strconv.Itoa(int(crc32.ChecksumIEEE([]byte(text))))
	if e.Trying() {
		_, err := os.Stat(mark)
		return err != nil
	}
	return notes != "" && os.Mkdir(mark, 0o700) == nil
}
