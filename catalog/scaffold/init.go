package scaffold

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/templates"
)

// WorkflowFile is where a new catalog's GitHub Actions workflow goes.
const WorkflowFile = ".github/workflows/catalog.yml"

// A Started is a catalog that [NewCatalog] made.
type Started struct {
	Info catalog.Info
	// Created are the paths that were written, and Kept those that were there already.
	Created, Kept []string
}

// NewCatalog starts a catalog in a folder, which may have other things in it. What info leaves
// empty comes from the folder's name and its git remote.
func NewCatalog(ctx context.Context, dir string, info catalog.Info) (Started, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return Started{}, err
	}
	switch {
	case isThere(filepath.Join(dir, catalog.InfoFile)):
		return Started{}, fmt.Errorf("%s already has a %s, and rba does not overwrite it", dir, catalog.InfoFile)
	case catalog.IsPlugin(os.DirFS(dir), "."):
		return Started{}, fmt.Errorf("%s is a plugin; start the catalog in another folder", dir)
	}
	info.Name = cmp.Or(info.Name, nameFrom(filepath.Base(dir)), "team-hooks")
	if err := catalog.CheckName(info.Name); err != nil {
		return Started{}, err
	}
	if err := claude.CheckMarketplaceName(info.Name); err != nil {
		return Started{}, fmt.Errorf("a catalog cannot be named %q, since %w; give it another with --name", info.Name, err)
	}
	info.Source = cmp.Or(info.Source, originOf(ctx, dir))
	info.Source = info.PublicSource()
	info.Owner = cmp.Or(info.Owner, ownerIn(info.Source), info.Name)
	info.Description = cmp.Or(info.Description, "Our hooks and bundles for Claude Code.")
	info.Facets = info.Facets.Filled()

	files, err := catalogFiles(info)
	if err != nil {
		return Started{}, err
	}
	started := Started{Info: info}
	files = slices.DeleteFunc(files, func(file catalog.File) bool {
		name := filepath.Join(dir, file.Path)
		if path.Base(file.Path) == ".gitkeep" {
			return isThere(filepath.Dir(name))
		}
		if isThere(name) {
			started.Kept = append(started.Kept, name)
		}
		return isThere(name)
	})
	started.Created, err = create(dir, files)
	return started, err
}

func catalogFiles(info catalog.Info) ([]catalog.File, error) {
	config, err := jsondoc.Marshal(info)
	if err != nil {
		return nil, err
	}
	source := cmp.Or(info.Source, "GIT-URL")
	from, err := syntax.Quote(source, syntax.LangPOSIX)
	if err != nil {
		return nil, fmt.Errorf("%q cannot be a catalog's source; give a git URL", source)
	}
	repository, _, _ := strings.Cut(source, "#")
	readme, err := render("catalog/README.md", struct{ Name, From, Repository string }{info.Name, from, repository})
	if err != nil {
		return nil, err
	}
	workflow, err := templates.Scaffolds.ReadFile("catalog/workflow.yml")
	return []catalog.File{
		{Path: catalog.InfoFile, Data: config},
		{Path: catalog.ReadmeFile, Data: readme},
		{Path: "hooks/.gitkeep"},
		{Path: "plugins/.gitkeep"},
		{Path: ".gitignore", Data: []byte("/dist/\n")},
		{Path: ".gitattributes", Data: []byte("# A script with CRLF line endings does not run.\n* text=auto eol=lf\n")},
		{Path: WorkflowFile, Data: workflow},
	}, err
}

// originOf returns the remote of a repository whose top is dir, unless that is a path on this machine.
func originOf(ctx context.Context, dir string) string {
	if !isThere(filepath.Join(dir, ".git")) {
		return ""
	}
	origin, _ := git.Run(ctx, dir, nil, "config", "--get", "remote.origin.url") // it may have none
	if ownerIn(origin) != "" {
		return origin
	}
	return ""
}

// ownerIn returns the account in a git URL of either form: https://host/owner/x or git@host:owner/x.
func ownerIn(source string) string {
	var place string
	if address, err := url.Parse(source); err == nil && address.Host != "" {
		place = strings.TrimPrefix(address.Path, "/")
	} else if host, rest, ok := strings.Cut(source, ":"); ok && strings.Contains(host, "@") {
		place = rest
	}
	owner, _, _ := strings.Cut(place, "/")
	return owner
}

// nameFrom makes a name that [catalog.CheckName] accepts from any text, or "" if nothing of it will do.
func nameFrom(text string) string {
	const longest = 48
	var spaced strings.Builder
	for i, r := range text {
		if 'A' <= r && r <= 'Z' && i > 0 && 'a' <= text[i-1] && text[i-1] <= 'z' {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	words := strings.FieldsFunc(strings.ToLower(spaced.String()), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	words = slices.DeleteFunc(words, func(word string) bool { return word == "claude" || word == "anthropic" })
	name := strings.TrimLeft(strings.Join(words, "-"), "0123456789-")
	return strings.TrimRight(name[:min(len(name), longest)], "-")
}

func isThere(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}
