package effect

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// A sender uploads files or its stdin. Copies to another host are writes, and are not listed.
type sender struct {
	names []string
	// subcommand is how its arguments start.
	subcommand []string
	// files are the flags whose value is a file, and fields those whose value is text or has @FILE.
	files, fields []string
	// operands returns the files among the words after the subcommand that are no flags.
	operands func([]shell.Word) []shell.Word
}

var bodyFiles, bodies = []string{"-F", "--body-file"}, []string{"-b", "--body"}

var senders = []sender{
	{
		names: []string{"curl"}, files: []string{"-T", "--upload-file"},
		fields: []string{"-d", "--data", "--data-binary", "--data-raw", "--data-urlencode", "--json", "-F", "--form"},
	},
	{names: []string{"wget"}, files: []string{"--post-file", "--body-file"}, fields: []string{"--post-data"}},
	{names: []string{"http", "https", "xh"}, operands: afterAtSigns},
	{names: []string{"nc", "ncat", "netcat", "socat", "mail", "mailx", "sendmail"}, files: []string{"-A"}},
	{names: []string{"gh"}, subcommand: []string{"gist", "create"}, operands: allWords},
	{names: []string{"gh"}, subcommand: []string{"release"}, operands: allWords},
	{names: []string{"gh"}, subcommand: []string{"issue"}, files: bodyFiles, fields: bodies},
	{names: []string{"gh"}, subcommand: []string{"pr"}, files: bodyFiles, fields: bodies},
	{
		names: []string{"gh", "glab"}, subcommand: []string{"api"}, files: []string{"--input"},
		fields: []string{"-F", "--field", "-f", "--raw-field"},
	},
	{names: []string{"glab"}, subcommand: []string{"snippet", "create"}, operands: allWords},
	{names: []string{"az"}, subcommand: []string{"storage", "blob", "upload"}, files: []string{"-f", "--file"}},
	{names: []string{"aws"}, subcommand: []string{"s3api", "put-object"}, files: []string{"--body"}},
	{names: []string{"aws"}, subcommand: []string{"s3", "cp"}, operands: beforeBucket},
	{names: []string{"gsutil"}, subcommand: []string{"cp"}, operands: beforeBucket},
	{names: []string{"gcloud"}, subcommand: []string{"storage", "cp"}, operands: beforeBucket},
}

// Sent returns the sources of what the call would upload, with curl and its like.
func (c *Call) Sent() []Source {
	f := &flow{Call: c}
	for _, command := range c.Commands {
		name := command.Name()
		for i := range senders {
			if s := &senders[i]; slices.Contains(s.names, name) && startsWith(command.Args, s.subcommand) {
				f.visited = nil
				f.sender(s, command)
			}
		}
	}
	return f.sources
}

func startsWith(args []shell.Word, words []string) bool {
	return slices.EqualFunc(args[:min(len(args), len(words))], words, func(arg shell.Word, word string) bool {
		return arg.Text == word
	})
}

func (f *flow) sender(s *sender, c *shell.Command) {
	flags := shell.Program{Valued: slices.Concat(s.files, s.fields)}
	args, way := flags.Split(c.Args[len(s.subcommand):]), Source{Receiver: c}
	fields := args.Values(s.fields...)
	files := append(args.Values(s.files...), afterAtSigns(fields)...)
	if s.operands != nil {
		files = append(files, s.operands(args.Operands)...)
	}
	for _, redirect := range c.Redirects {
		if redirect.Mode == shell.Read {
			files = append(files, redirect.File)
		}
	}
	f.followed.command = c
	for _, t := range f.followed.allTargets(c, files) {
		if read, ok := f.followed.reading(t, false); ok {
			f.file(read, way)
		}
	}
	before := len(f.sources)
	for _, field := range fields {
		f.word(field, way)
	}
	// One value that is cut from a file, as for a login, is sent to be used.
	kept := slices.DeleteFunc(f.sources[before:], func(s Source) bool { return s.Route == Fields })
	f.sources = f.sources[:before+len(kept)]
	if !hasWord(c.Args, "-K", "--config") { // curl then reads its own settings from stdin
		f.word(c.Stdin, way)
	}
}

func allWords(words []shell.Word) []shell.Word { return words }

// afterAtSigns returns the files in @FILE, name=@FILE;type=text/plain and name=<FILE.
func afterAtSigns(words []shell.Word) (files []shell.Word) {
	for _, word := range words {
		at := strings.IndexAny(word.Text, "@<")
		if file, _ := word.CutPrefix(word.Text[:at+1]); at >= 0 && file.Known() {
			name, _, _ := strings.Cut(file.Text, ";")
			files = append(files, plain(name))
		}
	}
	return files
}

func beforeBucket(words []shell.Word) []shell.Word {
	return words[:max(slices.IndexFunc(words, func(w shell.Word) bool { return strings.Contains(w.Text, "://") }), 0)]
}
