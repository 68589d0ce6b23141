package effect

import (
	"cmp"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// everything is the whole working tree.
func (g gitRun) everything() []target {
	if g.root == "" {
		return []target{g.dir}
	}
	return []target{{path: g.root}}
}

// pathspecs returns what git's paths name. git matches quoted wildcards itself, and across folders.
func (g gitRun) pathspecs(words []shell.Word) []target {
	if g.args.Has("--pathspec-from-file") {
		t := g.everything()[0]
		t.pick, t.guessed = anyFile(), true
		return []target{t}
	}
	var targets, excluded []target
	for _, word := range words {
		magic, word := cutMagic(word)
		c := g.c
		if strings.Contains(magic, "/") || strings.Contains(magic, "top") {
			c = withDir(c, plain(cmp.Or(g.root, g.dir.path)))
		}
		if found := g.pathspec(c, word); strings.ContainsAny(magic, "!^") || strings.Contains(magic, "exclude") {
			excluded = append(excluded, found...)
		} else {
			targets = append(targets, found...)
		}
	}
	if len(targets) == 0 && len(excluded) > 0 {
		targets = []target{g.dir}
	}
	for i := range targets {
		for _, out := range excluded {
			targets[i] = g.without(targets[i], out)
		}
	}
	return targets
}

// cutMagic splits :/src, :!src and :(exclude)src.
func cutMagic(word shell.Word) (magic string, rest shell.Word) {
	text, isMagic := strings.CutPrefix(word.Text, ":")
	if !isMagic {
		return "", word
	}
	magic = text[:len(text)-len(strings.TrimLeft(text, "/!^"))]
	if strings.HasPrefix(text, "(") {
		magic = text[:strings.IndexByte(text, ')')+1]
	}
	rest, _ = word.CutPrefix(":" + magic)
	if rest.Text == "" {
		rest = plain(".")
	}
	return magic, rest
}

func (g gitRun) pathspec(c *shell.Command, word shell.Word) []target {
	targets := g.targets(c, word)
	for i, t := range targets {
		at := strings.IndexAny(word.Text, "*?[")
		if at < 0 || !word.Known() || t.pick != nil || t.remote || g.tree.find(t.path, false).node().form != absent {
			continue
		}
		folder := word.Text[:strings.LastIndexByte(word.Text[:at], '/')+1]
		pattern := word.Text[len(folder):]
		targets[i] = target{path: g.absolute(c.Dir.Text, folder+"."), spelled: g.clean(t.path), pick: &pick{
			match: func(below string, _ bool) answer { return min(answerOf(below != ""), matches(pattern, below)) },
		}}
	}
	return targets
}

// without takes an excluded path out of a target.
func (g gitRun) without(t, excluded target) target {
	out, ok := g.newChange(Read, excluded, false)
	if !ok || t.remote {
		return t
	}
	out.Recursive = true
	top, whole := g.tree.find(t.path, false).path, t.pick
	t.pick = &pick{match: func(below string, isFolder bool) answer {
		if isFolder {
			return no
		}
		kept := out.takes(join(top, below)).not()
		if whole == nil {
			return kept
		}
		return min(kept, whole.takes(below, true))
	}}
	return t
}
