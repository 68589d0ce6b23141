package shell

import (
	"cmp"
	"slices"
	"strings"
)

// The launchers here run a command for each item of their input.

func (l *launch) xargs(words []Word) {
	args := SplitLeading(words, "-I -J -n -P -L -d -s -a -E --max-args --max-procs --delimiter --arg-file")
	placeholder, replaces := args.Value("-I", "-J", "-i", "--replace")
	separators := " \t\n"
	if replaces || args.Has("-0", "--null", "-d", "--delimiter") {
		separators = "\n\x00"
	}
	items := l.input(separators)
	if !replaces {
		if len(args.Operands) > 0 {
			l.exec(append(args.Operands, l.words(items)...))
		}
		return
	}
	for _, item := range items {
		l.exec(l.substituted(args.Operands, cmp.Or(placeholder.Text, "{}"), item))
	}
}

// input takes the items on stdin, which the launched command then does not get.
func (l *launch) input(separators string) []field {
	items := l.items(l.frame.stdin, separators)
	if l.frame.stdin = ""; len(items) == 0 {
		return []field{{text: l.unknown("{}")}}
	}
	for i := range items {
		items[i].glob = isGlob(items[i].text) // as echo * printed it
	}
	return items
}

func (l *launch) substituted(words []Word, placeholder string, item field) []Word {
	fields := l.fields(words)
	for i, f := range fields {
		if uses := strings.Count(f.text, placeholder); uses > 0 && l.spend(uses*len(item.text)) {
			fields[i] = field{strings.ReplaceAll(f.text, placeholder, item.text), f.glob || item.glob}
		}
	}
	return l.words(fields)
}

func withPlaceholder(command []Word) []Word {
	if slices.ContainsFunc(command, func(w Word) bool { return strings.Contains(w.Text, "{}") }) {
		return command
	}
	return append(slices.Clip(command), Word{Text: "{}"})
}

func (l *launch) parallel(words []Word) {
	command := SplitLeading(words, "-j --jobs -n -N -P -a --joblog --halt --timeout").Operands
	items := l.input("\n\x00")
	if i := slices.IndexFunc(command, func(w Word) bool { return w.Text == ":::" }); i >= 0 {
		command, items = command[:i], l.fields(command[i+1:])
	}
	for _, item := range items {
		l.code(l.joined(l.substituted(withPlaceholder(command), "{}", item)))
	}
}

func (l *launch) find(words []Word) {
	found := field{text: l.mark("{}", Gap{From: l.by})}
	for len(words) > 0 {
		action := words[0].Text
		if words = words[1:]; !listed(action, "-exec -execdir -ok -okdir") {
			continue
		}
		end := slices.IndexFunc(words, func(w Word) bool { return w.Text == ";" || w.Text == "+" })
		if end < 0 {
			end = len(words)
		}
		if l.dir = l.by.Dir; strings.HasSuffix(action, "dir") {
			l.dir = l.word(field{text: l.unknown("$(dirname {})")})
		}
		l.exec(l.substituted(words[:end], "{}", found))
		words = words[end:]
	}
}

func (l *launch) fd(words []Word) {
	i := slices.IndexFunc(words, func(w Word) bool { return listed(w.Text, "-x --exec -X --exec-batch") })
	if i >= 0 && i+1 < len(words) {
		l.exec(l.substituted(withPlaceholder(words[i+1:]), "{}", field{text: l.mark("{}", Gap{From: l.by})}))
	}
}
