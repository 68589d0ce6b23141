package cwdguard

import (
	"path/filepath"

	"github.com/rba/rba/sdk/shell"
)

// newLinks maps the links that a line has made so far, which are not on the disk yet, to their targets.
type newLinks map[string]string

func (links newLinks) note(c *shell.Command) {
	args := shell.Split(c.Args, "")
	if c.Name() == "rm" || c.Name() == "unlink" {
		for _, name := range args.Operands {
			delete(links, filepath.Clean(c.Path(name).Text))
		}
	}
	if c.Name() != "ln" {
		return
	}
	targets, names := transfers(c)
	for i, target := range targets {
		name := filepath.Clean(c.Path(names[i]).Text)
		from := c
		if args.Has("-s", "--symbolic") && !args.Has("-r", "--relative") {
			from = &shell.Command{Dir: shell.Word{Text: filepath.ToSlash(filepath.Dir(name))}}
		}
		if target = from.Path(target); target.Known() {
			links[name] = links.follow(write{path: filepath.FromSlash(target.Text)}).path
		}
	}
}

// follow returns the write as it would be made through one of the links.
func (links newLinks) follow(w write) write {
	if len(links) == 0 {
		return w
	}
	path := filepath.Clean(w.path)
	for dir := path; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if target, ok := links[dir]; ok && (dir != path || !w.ofName) {
			w.path = target + path[len(dir):]
			break
		}
	}
	return w
}
