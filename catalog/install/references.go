package install

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/internal/lazy"
)

// flatNames maps the name of a plugin to the names of its components. In a plugin, the skill review
// of kit is kit:review, and the client does not know that name once kit is installed flat.
type flatNames map[string][]flatName

// A flatName pairs what follows the plugin's name and a colon with what the component is called in a scope.
type flatName struct {
	kind         claude.ComponentKind
	scoped, flat string
}

// flatNamesOf reads the names of installed entries' components from the names of their files.
func flatNamesOf(entries map[string]*Record) flatNames {
	names := flatNames{}
	for entry, record := range entries {
		for _, component := range record.Components() {
			folder, place, _ := strings.Cut(component, "/")
			i := slices.IndexFunc(claude.ComponentKinds, func(kind claude.ComponentKind) bool { return kind.Folder == folder })
			name := flatName{kind: claude.ComponentKinds[i], scoped: strings.ReplaceAll(place, "/", ":")}
			name.flat = name.scoped
			if name.kind == claude.Agents {
				name.flat = path.Base(place)
			}
			if bare := name.scoped[min(len(entry)+1, len(name.scoped)):]; name.flat == entry+":"+bare {
				name.scoped = bare
			} else if name.flat == entry+"-"+bare && name.kind.IsClientsOwn(bare) {
				name.scoped = bare
			}
			names[entry] = append(names[entry], name)
		}
	}
	return names
}

// rewrite gives the components that a text names their flat names.
func (n flatNames) rewrite(text string) string {
	for _, prefix := range sortedKeys(n) {
		var out strings.Builder
		done := 0
		for _, at := range prefixesIn(text, prefix) {
			if at < done {
				continue
			}
			rest := text[at+len(prefix)+1:]
			if flat, length, ok := n.lookUp(prefix, text[max(0, at-40):at], rest); ok {
				out.WriteString(text[done:at] + flat)
				done = len(text) - len(rest) + length
			}
		}
		if done > 0 {
			text = out.String() + text[done:]
		}
	}
	return text
}

// notAPrefix matches the end of a text after which kit:build is something else: the end of a longer
// name, a path, a script of a package.json, or a key of minified code.
var (
	notAPrefix = lazy.Regexp(`(?:[\w.:-]|[\w.)}]/|\b(?:npm|bun|composer) run(?:-script)? ` +
		`|\b(?:pnpm|yarn|rake|rails|artisan)(?: run)? |[={(]\{)$`)
	// startsAName matches the ends that look like those and are not: an escaped line break, and @agent-.
	startsAName = lazy.Regexp(`(?:\\[ntb]|@agent-|:-)$`)
)

// prefixesIn returns the places in a text where a plugin's name stands as a prefix.
func prefixesIn(text, plugin string) []int {
	var places []int
	for from := 0; ; {
		i := strings.Index(text[from:], plugin+":")
		if i < 0 {
			return places
		}
		at := from + i
		if before := text[max(0, at-24):at]; !notAPrefix().MatchString(before) || startsAName().MatchString(before) {
			places = append(places, at)
		}
		from = at + len(plugin) + 1
	}
}

var (
	endsAName   = lazy.Regexp(`^(?:$|[^\w:-]|:(?:$|[^\w]))`)
	aboutAgents = lazy.Regexp(`(?i)(agent|agent_?type|task)\W{0,5}$`)
	// choiceOfNames starts a choice in a regular expression or a shell, such as (a|b).
	choiceOfNames = lazy.Regexp(`^(?:\(\?:|\(|\{)([\w-]+)[|,)]`)
	// placeholder stands for any name, as in kit:<skill> or kit:${name}.
	placeholder = lazy.Regexp(`(?i)^(?:<|\$\{?|\{)[\w-]*(?:name|skill|command|cmd|agent)`)
)

// lookUp finds the name that a text starts with, and returns its flat name and its length in the text.
func (n flatNames) lookUp(prefix, before, text string) (flat string, length int, ok bool) {
	wanted := claude.Skills
	if strings.HasSuffix(before, "/") {
		wanted = claude.Commands
	} else if aboutAgents().MatchString(before) {
		wanted = claude.Agents
	}
	choice := choiceOfNames().FindStringSubmatch(text[:min(len(text), 200)])
	isOpen := placeholder().MatchString(text[:min(len(text), 200)]) && len(n[prefix]) > 0
	for _, name := range n[prefix] {
		isOpen = isOpen || (choice != nil && choice[1] == name.scoped)
		rest, found := strings.CutPrefix(text, name.scoped)
		if !found || !endsAName().MatchString(rest[:min(len(rest), 2)]) {
			continue
		}
		winsTie := len(name.scoped) == length && name.kind == wanted
		if len(name.scoped) > length || winsTie {
			flat, length = name.flat, len(name.scoped)
		}
	}
	return flat, length, length > 0 || isOpen
}

// peers returns the entries whose components another may name: those installed, and those made ready so far.
func (in *Installer) peers() map[string]*Record {
	peers := map[string]*Record{}
	if lock, err := in.Scope.ReadLock(); err == nil { // the plan reports a lock that cannot be read
		maps.Copy(peers, lock.Entries)
	}
	maps.Copy(peers, in.prepared)
	return peers
}

// prepareAll makes entries ready. One that names the components of a later one is made ready again,
// now that their names are known.
func (in *Installer) prepareAll(names []string, prepare func(name string) (*payload, error)) ([]*payload, error) {
	in.prepared = map[string]*Record{}
	payloads := make([]*payload, len(names))
	for i, name := range names {
		p, err := prepare(name)
		if err != nil {
			return nil, err
		}
		payloads[i], in.prepared[p.name] = p, &p.record
	}
	known := flatNamesOf(in.prepared)
	for i, name := range names[:max(len(names)-1, 0)] {
		if !payloads[i].namesAny(known) {
			continue
		}
		var err error
		if payloads[i], err = prepare(name); err != nil {
			return nil, err
		}
	}
	return payloads, nil
}

func (p *payload) namesAny(names flatNames) bool {
	inFile := func(file catalog.File) bool { return names.rewrite(string(file.Data)) != string(file.Data) }
	inHandler := func(r claude.Registration) bool { return !names.rewriteHandler(r).Equal(r) }
	return slices.ContainsFunc(p.files, inFile) || slices.ContainsFunc(p.record.allHandlers(), inHandler)
}
