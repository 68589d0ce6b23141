package install

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/internal/suggest"
)

// An Installer plans changes to one scope. Close it once its plans are applied.
type Installer struct {
	Scope *Scope
	// Force lets plans discard edits to the files and handlers that rba installed.
	Force bool
	// Fetching, Compiling and Settling, if set, are called before work that takes a while.
	Fetching  func(Source)
	Compiling func(entry string, p build.Platform)
	Settling  func(time.Duration)
	// StandIn, if set, serves entries of included hooks on a machine that cannot compile them.
	StandIn *StandIn
	// Disk is what plans are applied to; nil means [RealDisk].
	Disk Disk

	opened   map[Source]origin
	prepared map[string]*Record
	fetched  *fetched
}

// For returns an installer like this one for another scope. The two fetch each source once, and closing either
// closes both.
func (in *Installer) For(scope *Scope) *Installer {
	other := *in
	other.Scope, other.fetched, other.opened, other.prepared = scope, in.fetches(), nil, nil
	return &other
}

// Options say where entries come from, and for which machines.
type Options struct {
	// From is a folder, or a git URL with an optional #ref.
	From string
	// Nearby is the folder of the catalog that the user is in, if any.
	Nearby string
	// Prebuilt lists the platforms whose executables are to be committed. When it is nil, an
	// installed entry keeps the ones that it has.
	Prebuilt []build.Platform
	// Agents names further agents to register the entries' Go hooks with.
	Agents []string
	// Subfolders, from [ParseSubfolders], select the folders that get a project's handlers in every clone.
	// When it is nil, they stay as they are.
	Subfolders []string
}

func (o Options) changesEntries() bool {
	return o.From != "" || o.Prebuilt != nil || len(o.Agents) > 0 || o.Subfolders != nil
}

// Close removes what was fetched.
func (in *Installer) Close() {
	for _, dir := range in.fetches().temporary {
		_ = os.RemoveAll(dir) // the system clears its temporary files in the end
	}
}

// Install plans to install entries. Without From, each comes from the nearby catalog if that has
// it, else from where the lock says, else from the built-in catalog. With neither names nor From,
// it restores what the lock records. After a merge with conflicts, see [Plan.Resolved].
func (in *Installer) Install(ctx context.Context, names []string, o Options) (*Plan, error) {
	resolution, err := in.resolution(ctx)
	if err != nil {
		return nil, err
	}
	if !resolution.Empty() {
		resolution.Again = len(names) > 0 || o.changesEntries()
		return resolution, nil
	}
	lock, err := in.Scope.ReadLock()
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		if names, err = in.impliedNames(ctx, lock, o); err != nil {
			return nil, err
		}
		if o.From == "" {
			return in.restoreAll(ctx, lock, o)
		}
	}
	return in.planEach(names, o, func(name string) (*payload, error) {
		from, err := in.originOf(ctx, name, lock.Entries[name], o)
		if err != nil {
			return nil, err
		}
		name = from.catalog.CurrentName(name)
		return in.prepare(ctx, from, name, o.platformsFor(lock.Entries[name]))
	})
}

func (in *Installer) impliedNames(ctx context.Context, lock *Lock, o Options) ([]string, error) {
	if o.From == "" {
		if _, leftover := in.Scope.MachineCopies(lock); len(lock.Entries)+len(leftover) == 0 {
			return nil, fmt.Errorf("there is nothing to restore, since nothing is installed in the %s scope; "+
				"name an entry, as in %s, or see rba list",
				in.Scope.Name, in.Scope.Command("install", "guardrails"))
		}
		return lock.Names(), nil
	}
	from, err := in.openGiven(ctx, o.From)
	if err != nil {
		return nil, err
	}
	names := from.catalog.Offers()
	if len(names) != 1 {
		return nil, fmt.Errorf("name the entries to install from %s; %s", from.source, suggest.Choices(names))
	}
	return names, nil
}

func (in *Installer) originOf(ctx context.Context, name string, installed *Record, o Options) (origin, error) {
	if o.From != "" {
		return in.openGiven(ctx, o.From)
	}
	known := catalog.Builtin().Names()
	if o.Nearby != "" {
		nearby, err := in.openGiven(ctx, o.Nearby)
		if err != nil || nearby.offers(name) {
			return nearby, err
		}
		known = sortedSet(slices.Concat(known, nearby.catalog.Names()))
	}
	if installed != nil {
		return in.open(ctx, installed.Source, "")
	}
	if !slices.Contains(known, name) {
		if strings.ContainsAny(name, `/\:`) {
			return origin{}, errors.New("a folder or URL goes after --from, as in rba install NAME --from DIR")
		}
		return origin{}, fmt.Errorf("there is no entry named %q; %s", name, suggest.Hint(name, known))
	}
	return in.open(ctx, Source{Type: Builtin}, "")
}

// platformsFor returns the platforms to prebuild for, which stay as they were unless the options say.
func (o Options) platformsFor(installed *Record) []build.Platform {
	if o.Prebuilt != nil || installed == nil || len(installed.Prebuilt) == 0 {
		return o.Prebuilt
	}
	platforms, _ := build.ParsePlatforms(installed.Prebuilt) // reading the lock has checked them
	return platforms
}

// Update plans to bring the named entries, or all, up to what their sources now hold. It goes by
// content, so it notices a change under the same version. From gives them a new source.
func (in *Installer) Update(ctx context.Context, names []string, o Options) (*Plan, error) {
	lock, err := in.installed(names)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		names = lock.Names()
	}
	if len(names) == 0 {
		warning := fmt.Sprintf("nothing is installed in the %s scope; --scope names another", in.Scope.Name)
		return &Plan{installer: in, Before: lock, After: lock, Warnings: []string{warning}}, nil
	}
	return in.planEach(names, o, func(name string) (p *payload, err error) {
		var from origin
		if o.From == "" {
			from, err = in.open(ctx, lock.Entries[name].Source.latest(), "")
		} else {
			from, err = in.openGiven(ctx, o.From)
		}
		if err != nil {
			return nil, err
		}
		if now := from.catalog.CurrentName(name); now != name {
			return nil, fmt.Errorf("%s now calls %s %s; uninstall the one and install the other", from.source, name, now)
		}
		if !from.offers(name) && from.catalog.Err == nil {
			return nil, fmt.Errorf("%s does not have %s; name the entries to update, or remove this one with %s",
				from.source, name, in.Scope.Command("uninstall", name))
		}
		return in.prepare(ctx, from, name, o.platformsFor(lock.Entries[name]))
	})
}

// Uninstall plans to remove entries. It needs no catalog, and leaves logs and options alone.
func (in *Installer) Uninstall(names []string) (*Plan, error) {
	if _, err := in.installed(names); err != nil {
		return nil, err
	}
	return in.plan(request{remove: sortedSet(names)})
}

// Disable plans to unregister hooks, and to keep them so through updates. A bundle's name stands
// for all its hooks, and for its options.
func (in *Installer) Disable(names []string) (*Plan, error) {
	lock, hooks, err := in.hooksNamed(names)
	if err != nil {
		return nil, err
	}
	return in.plan(request{disable: lock.sparingShared(hooks, names)})
}

// Enable plans to undo [Installer.Disable].
func (in *Installer) Enable(names []string) (*Plan, error) {
	_, hooks, err := in.hooksNamed(names)
	if err != nil {
		return nil, err
	}
	return in.plan(request{enable: hooks})
}

func (in *Installer) hooksNamed(names []string) (*Lock, []string, error) {
	lock, err := in.Scope.ReadLock()
	if err != nil {
		return nil, nil, err
	}
	var hooks []string
	for _, name := range names {
		switch record := lock.Entries[name]; {
		case lock.OptionsFile(name) != "":
			hooks = append(append(hooks, name), record.HookNames()...)
		case record != nil && len(record.Hooks) == 0:
			return nil, nil, fmt.Errorf("%s has no hooks; to be rid of its other parts, run %s",
				name, in.Scope.Command("uninstall", name))
		case record != nil:
			hooks = append(hooks, record.HookNames()...)
		case lock.Owner(name) != "":
			hooks = append(hooks, name)
		default:
			return nil, nil, in.notInstalled(name, sortedSet(slices.Concat(lock.HookNames(), lock.Names())))
		}
	}
	return lock, hooks, nil
}

// installed returns the lock, having checked that it has the entries.
func (in *Installer) installed(names []string) (*Lock, error) {
	lock, err := in.Scope.ReadLock()
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if owner := lock.Owner(name); owner != "" && lock.Entries[name] == nil {
			return nil, fmt.Errorf("%s is a hook of %s; name that bundle, or turn just this hook off with %s",
				name, owner, in.Scope.Command("disable", name))
		} else if lock.Entries[name] == nil {
			return nil, in.notInstalled(name, lock.Names())
		}
	}
	return lock, nil
}

func (in *Installer) notInstalled(name string, choices []string) error {
	hint := "nothing is"
	if len(choices) > 0 {
		hint = suggest.Hint(name, choices)
	}
	everywhere, _ := in.Scope.Site.Installed() // this is only for a hint
	for _, other := range slices.Backward(everywhere) {
		if other.Name == name || slices.Contains(other.Hooks, name) {
			hint = fmt.Sprintf("it is in the %s scope, so add --scope %s", other.Scope, other.Scope)
		}
	}
	return fmt.Errorf("%q is not installed in the %s scope; %s", name, in.Scope.Name, hint)
}

func (in *Installer) planEach(names []string, o Options, prepare func(name string) (*payload, error)) (*Plan, error) {
	if o.Subfolders != nil && in.Scope.Name != Project {
		return nil, fmt.Errorf("--subfolders is for the project scope; the %s scope's hooks fire there already",
			in.Scope.Name)
	}
	own, err := in.Scope.agentsWithOwnFile(o.Agents)
	if err != nil {
		return nil, err
	}
	payloads, err := in.prepareAll(sortedSet(names), prepare)
	if err != nil {
		return nil, err
	}
	plan, err := in.plan(request{add: payloads, subfolders: o.Subfolders, agents: own, namesAgents: len(o.Agents) > 0})
	if err == nil {
		plan.Warnings = append(plan.Warnings, in.Scope.notesOnSharedSettings(o.Agents)...)
	}
	return plan, err
}

func (in *Installer) plan(r request) (*Plan, error) {
	unlock, err := in.Scope.lockOut()
	if err != nil {
		return nil, err
	}
	defer unlock()
	return in.planLocked(r)
}
