package shell

import (
	"iter"
	"strings"
)

// A repetition is how a launcher such as xargs puts items of input into its command.
type repetition struct {
	// separators divide stdin into items. Without any, the item is what the launcher itself finds.
	separators string
	// placeholder is replaced by each item in turn. Without one, all items end a single command.
	placeholder string
	// jobs is set for GNU parallel, which has more ways to do both.
	jobs *parallelJobs
}

// repeated yields a launch once for each item of its input, or just once where it takes none.
func (l *launching) repeated(launch Launch) iter.Seq[Launch] {
	return func(yield func(Launch) bool) {
		each := launch.each
		switch {
		case each == nil:
			yield(launch)
		case each.jobs != nil:
			l.parallel(launch, yield)
		case each.placeholder == "":
			launch.Args = append(launch.Args, l.words(l.input(each.separators))...)
			yield(launch)
		default:
			command := append([]Word{launch.Program}, launch.Args...)
			for _, item := range l.input(each.separators) {
				words := l.substituted(command, each.placeholder, item)
				launch.Program, launch.Args = words[0], words[1:]
				if !yield(launch) {
					return
				}
			}
		}
	}
}

// input takes the items on stdin, which the launched command then does not get.
func (l *launching) input(separators string) []field {
	if separators == "" {
		return []field{{text: l.mark("{}", Gap{From: l.by})}}
	}
	items := l.items(l.frame.stdin, separators)
	l.frame.stdin = ""
	if len(items) == 0 {
		return []field{{text: l.unknown("{}")}}
	}
	for i := range items {
		items[i].glob = isGlob(items[i].text) // as echo * printed it
	}
	return items
}

func (l *launching) substituted(words []Word, placeholder string, item field) []Word {
	fields := l.fields(words)
	for i, f := range fields {
		if uses := strings.Count(f.text, placeholder); uses > 0 && l.spend(uses*len(item.text)) {
			fields[i] = field{strings.ReplaceAll(f.text, placeholder, item.text), f.glob || item.glob}
		}
	}
	return l.words(fields)
}
