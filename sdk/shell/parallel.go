package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/internal/escapes"
)

// parallelJobs is what GNU parallel is told to run. Each job takes one item from each source.
type parallelJobs struct {
	command []Word
	sources []parallelSource
	// quoted is -q, by which the command's words are not read again by a shell.
	quoted bool
}

type parallelSource struct {
	items []Word
	// inFile is set where items names files, whose lines are the items.
	inFile bool
	// linked pairs the items with those of the source before, instead of combining them all.
	linked bool
}

func parallelLaunches(_ *Command, args Arguments) []Launch {
	separators := []string{":::", ":::+", "::::", "::::+"}
	end := indexOf(args.Operands, separators...)
	jobs := &parallelJobs{command: args.Operands[:end:end], quoted: args.Has("-q", "--quote")}
	for _, file := range args.Values("-a", "--arg-file") {
		jobs.sources = append(jobs.sources, parallelSource{items: []Word{file}, inFile: true})
	}
	for rest := args.Operands[end:]; len(rest) > 0; {
		separator, items := rest[0].Text, rest[1:]
		end = indexOf(items, separators...)
		jobs.sources, rest = append(jobs.sources, parallelSource{
			items:  items[:end],
			inFile: strings.HasPrefix(separator, "::::"),
			linked: strings.HasSuffix(separator, "+") || args.Has("--link", "--xapply"),
		}), items[end:]
	}
	l := Launch{Code: jobs.command, Dirs: args.Values("--workdir", "--wd")}
	if host, ok := args.Value("-S", "--sshlogin", "--sshloginfile", "--slf"); ok && host.Text != ":" {
		l.Place, l.logsIn = Remote, true
	}
	if !args.Has("--pipe", "--semaphore") {
		placeholder, _ := args.Value("-I", "-i", "--replace")
		l.each = &repetition{placeholder: cmp.Or(placeholder.Text, "{}"), jobs: jobs}
	} else if len(l.Code) == 0 {
		return nil
	}
	return []Launch{l}
}

// parallel yields each job.
func (l *launching) parallel(launch Launch, yield func(Launch) bool) {
	jobs := launch.each.jobs
	// Without -q, parallel takes sh -c 'a b' apart. Whoever typed that will try again with -q.
	meantQuoted := slices.ContainsFunc(jobs.command[min(1, len(jobs.command)):], func(w Word) bool {
		return strings.Contains(w.Text, " ")
	})
	for _, items := range l.combinations(jobs.sources) {
		asCode, asProgram := launch, launch
		asCode.Code = l.job(launch.each, items, quotedForShell)
		if len(jobs.command) == 0 { // the items are the commands
			asCode.Code = l.words(items)
		} else if jobs.quoted || meantQuoted {
			words := l.job(launch.each, items, func(item field) string { return item.text })
			asProgram.Program, asProgram.Args, asProgram.Code = words[0], words[1:], nil
			if !yield(asProgram) {
				return
			}
		}
		if !jobs.quoted && !yield(asCode) {
			return
		}
	}
}

// combinations returns the items of each job.
func (l *launching) combinations(sources []parallelSource) [][]field {
	if len(sources) == 0 {
		sources = []parallelSource{{items: []Word{{Text: "-"}}, inFile: true}}
	}
	jobs := [][]field{nil}
	for n, source := range sources {
		items := l.itemsOf(source)
		var longer [][]field
		for i, job := range jobs {
			choices := items
			if source.linked && n > 0 {
				choices = items[i%len(items):][:1]
			}
			for _, item := range choices {
				if !l.spend(wordCost * (len(job) + 1)) {
					return nil
				}
				longer = append(longer, append(slices.Clip(job), item))
			}
		}
		jobs = longer
	}
	return jobs
}

// itemsOf returns at least one item.
func (l *launching) itemsOf(source parallelSource) []field {
	switch {
	case len(source.items) > 0 && !source.inFile:
		return l.fields(source.items)
	case len(source.items) == 1 && source.items[0].Text == "-":
		return l.input("\n\x00")
	}
	return []field{{text: l.unknown("{}")}}
}

// job returns the command with the items in its replacement strings, or after it if it has none.
func (l *launching) job(each *repetition, items []field, quote func(field) string) []Word {
	words, replaced := l.fields(each.jobs.command), false
	for i, word := range words {
		var text strings.Builder
		rest := strings.ReplaceAll(word.text, each.placeholder, "{}")
		for {
			before, opened, _ := strings.Cut(rest, "{")
			inside, after, closed := strings.Cut(opened, "}")
			if !closed || !l.spend(len(inside)) {
				break
			}
			l.collect(&text, before)
			values, ok := l.replacement(inside, items)
			if !ok {
				l.collect(&text, "{")
				rest = opened
				continue
			}
			for n, value := range values {
				l.collect(&text, strings.Repeat(" ", min(n, 1))+quote(value))
				words[i].glob = words[i].glob || value.glob
			}
			rest, replaced = after, true
		}
		words[i].text = text.String() + rest
	}
	if !replaced {
		for _, item := range items {
			words = append(words, field{quote(item), item.glob})
		}
	}
	return l.words(words)
}

// replacement returns what a replacement string such as {}, {2} or {1/.} stands for, given what is
// between its braces.
func (l *launching) replacement(inside string, items []field) ([]field, bool) {
	part := strings.TrimLeft(inside, "0123456789")
	if position, err := strconv.Atoi(strings.TrimSuffix(inside, part)); err == nil {
		if position < 1 || position > len(items) { // a column, under --colsep
			return []field{{text: l.unknown("{" + inside + "}")}}, true
		}
		items = items[position-1 : position]
	}
	if part == "#" || part == "%" || strings.HasPrefix(part, "=") { // a job's number, its slot, or Perl code
		return []field{{text: l.unknown("{" + inside + "}")}}, true
	}
	values := slices.Clone(items)
	for i, item := range items {
		switch part {
		case "":
		case ".":
			values[i].text = strings.TrimSuffix(item.text, path.Ext(item.text))
		case "/":
			values[i].text = path.Base(item.text)
		case "//":
			values[i].text = path.Dir(item.text)
		case "/.":
			values[i].text = strings.TrimSuffix(path.Base(item.text), path.Ext(item.text))
		default:
			return nil, false
		}
		if part != "" && hasMark(item.text) { // the gap may hold slashes and dots
			values[i] = field{text: l.unknown("{" + inside + "}")}
		}
	}
	return values, true
}

// quotedForShell leaves a glob bare, so that it is one still when the code is read.
func quotedForShell(item field) string {
	if item.glob || !strings.ContainsAny(item.text, " \t\n'\"\\$`;&|<>(){}*?[#~") {
		return item.text
	}
	return escapes.ForShell(item.text)
}
