package effect

import (
	"path"
	"strings"

	"github.com/rba/rba/sdk/shell"
)

// downloaders write what they fetch.
var downloaders = []program{
	{
		Program: shell.Program{
			Names: []string{"curl"},
			Valued: []string{"-o", "--output", "--output-dir", "-D", "--dump-header", "-c", "--cookie-jar", "-A", "-b", "-C",
				"-d", "--data", "--data-binary", "--data-raw", "--data-urlencode", "--json", "-e", "-E", "-F", "--form", "-H",
				"--header", "-K", "-m", "--max-time", "-r", "--retry", "-T", "--upload-file", "-u", "--user", "-w",
				"--write-out", "-x", "-X", "--request", "-z", "--connect-timeout"},
		},
		outputs: []string{"-D", "--dump-header"}, acts: curlActs,
	},
	{
		Program: shell.Program{
			Names: []string{"wget"}, Style: shell.Shortened,
			Valued: []string{"-O", "--output-document", "-o", "--output-file", "-P", "--directory-prefix", "-T", "--timeout",
				"-t", "--tries", "-U", "--user-agent", "--header", "-i", "--input-file", "--post-data", "-e", "-n"},
		},
		outputs: []string{"-O", "--output-document", "-o", "--output-file"}, dryRun: []string{"--spider"}, acts: wgetActs,
	},
}

func curlActs(s *step) {
	dir, _ := s.args.Value("--output-dir")
	names := s.args.Values("-o", "--output")
	if s.args.Has("-O", "--remote-name", "--remote-name-all") {
		names = append(names, remoteNames(s.args.Operands)...)
	}
	for _, name := range names {
		if name.Text != "-" {
			s.overwriteNamed(inFolder(dir, name))
		}
	}
}

// wgetActs knows that wget numbers a download whose name is taken, unless it is told to refresh that.
func wgetActs(s *step) {
	if s.args.Has("-O", "--output-document") {
		return
	}
	dir, _ := s.args.Value("-P", "--directory-prefix")
	for _, name := range remoteNames(s.args.Operands) {
		for _, t := range s.targets(s.c, inFolder(dir, name)) {
			if s.args.Has("-N", "--timestamping", "-r", "--recursive", "-m", "--mirror") {
				s.overwrite(t, nil)
			} else if c, ok := s.newChange(Create, t, true); ok {
				s.record(c.Effect)
			}
		}
	}
}

// remoteNames returns the last part of each URL.
func remoteNames(urls []shell.Word) []shell.Word {
	var names []shell.Word
	for _, url := range urls {
		address, _, _ := strings.Cut(url.Text, "?")
		name, _ := url.CutPrefix(address[:strings.LastIndexByte(address, '/')+1])
		if name.Known() {
			name = plain(path.Base(address))
		}
		names = append(names, shell.Concat(plain("./"), name))
	}
	return names
}
