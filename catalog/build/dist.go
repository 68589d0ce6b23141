package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/claude"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/atomicfile"
	"github.com/rba/rba/internal/lazy"
)

// markerFile tells a folder that rba build wrote from one of the user's.
const markerFile = ".rba-dist"

// unignore overrides patterns such as *.exe and vendor/, in a repository or in its user's own list.
const unignore = "# Written by rba, so that a commit holds all of each plugin.\n!*\n.DS_Store\n__pycache__\n"

// A Dist is a folder of built entries, which is both a Claude Code marketplace and a catalog.
type Dist struct {
	Dir       string
	Platforms []Platform
	// Compiling, if set, is called before each executable is compiled.
	Compiling func(entry string, p Platform)
}

// A Result is one entry that was built.
type Result struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Digest  string `json:"digest"`
	Dir     string `json:"dir"`
	// Platforms is empty for an entry with no Go hooks.
	Platforms []string `json:"platforms"`
	Warnings  []string `json:"warnings,omitempty"`
}

// Build writes the named entries, or all of a catalog's, and reports each as it is done. An entry
// that fails leaves its earlier build in place. Building all entries removes those that have left the catalog.
func (d Dist) Build(ctx context.Context, c *catalog.Catalog, names []string, done func(Result)) error {
	entries, err := c.Select(names)
	if err = cmp.Or(c.Err, err); err != nil {
		return err
	}
	if len(entries) == 0 {
		return fmt.Errorf("%s has no entries; add one with rba new hook", c)
	}
	if err := d.checkOurs(c); err != nil {
		return err
	}
	var failures []error
	for _, entry := range entries {
		result, err := d.buildEntry(ctx, entry)
		if err == nil {
			done(result)
			continue
		}
		if failures = append(failures, err); errors.Is(err, ErrNoGo) || ctx.Err() != nil {
			break
		}
	}
	if len(names) == 0 && len(failures) == 0 {
		failures = append(failures, d.prune(c))
	}
	return errors.Join(append(failures, d.writeIndex(c))...)
}

// checkOurs refuses a folder in which building would overwrite someone's work.
func (d Dist) checkOurs(c *catalog.Catalog) error {
	if _, err := os.Stat(filepath.Join(d.Dir, markerFile)); err == nil {
		if dir, _ := filepath.Abs(d.Dir); dir == c.Dir {
			return fmt.Errorf("%s is already built; run rba build in the catalog that it came from", d.Dir)
		}
		return nil
	}
	for _, name := range []string{"plugins", "hooks", catalog.MarketplaceFile, catalog.InfoFile} {
		if _, err := os.Lstat(filepath.Join(d.Dir, name)); err == nil {
			return fmt.Errorf("%s was not written by rba build; choose another folder with --out", filepath.Join(d.Dir, name))
		}
	}
	return nil
}

func (d Dist) buildEntry(ctx context.Context, entry *catalog.Entry) (Result, error) {
	folder, err := Assemble(ctx, entry)
	if err != nil {
		return Result{}, err
	}
	result := Result{
		Name: folder.Name, Version: folder.Version, Digest: folder.Digest,
		Dir: filepath.Join(d.Dir, "plugins", folder.Name), Platforms: []string{}, Warnings: folder.Warnings,
	}
	var files []catalog.File
	for _, file := range folder.Files {
		files = append(files, file.Shrunk())
	}
	for _, p := range d.Platforms {
		if !folder.HasGo() {
			break
		}
		if d.Compiling != nil {
			d.Compiling(folder.Name, p)
		}
		executable, err := folder.Executable(ctx, p)
		if err != nil {
			return Result{}, err
		}
		files, result.Platforms = append(files, executable), append(result.Platforms, p.String())
	}
	return result, d.replace(result.Dir, files)
}

func (d Dist) replace(dir string, files []catalog.File) error {
	if err := checkBuilt(dir); err != nil {
		return err
	}
	stage := filepath.Join(filepath.Dir(dir), "."+filepath.Base(dir)+".new")
	defer os.RemoveAll(stage)
	err := WriteFiles(d.Dir,
		catalog.File{Path: markerFile, Data: []byte("rba build replaces the plugins in this folder.\n")},
		catalog.File{Path: "plugins/.gitignore", Data: []byte(unignore)})
	if err == nil {
		err = errors.Join(os.RemoveAll(stage), WriteFiles(stage, files...))
	}
	if err == nil {
		err = errors.Join(os.RemoveAll(dir), os.Rename(stage, dir))
	}
	return err
}

// checkBuilt fails for a folder that exists and is not a built entry.
func checkBuilt(dir string) error {
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if _, err := os.Stat(filepath.Join(dir, catalog.BuildIDFile)); err != nil {
		return fmt.Errorf("%s was not written by rba build; move it out of the way", dir)
	}
	return nil
}

func (d Dist) prune(c *catalog.Catalog) error {
	names := c.Names()
	for _, entry := range d.entries() {
		if _, kept := slices.BinarySearch(names, entry.Name); !kept && entry.Built {
			if err := os.RemoveAll(filepath.Join(d.Dir, entry.Dir)); err != nil {
				return err
			}
		}
	}
	return nil
}

// entries returns the plugins that are in the folder now.
func (d Dist) entries() []*catalog.Entry {
	return slices.DeleteFunc(catalog.Load(os.DirFS(d.Dir)).Entries, func(entry *catalog.Entry) bool {
		return entry.Err != nil || !strings.HasPrefix(entry.Dir, "plugins/")
	})
}

// writeIndex lists every built entry, those of earlier runs too.
func (d Dist) writeIndex(c *catalog.Catalog) error {
	entries := d.entries()
	if len(entries) == 0 {
		return nil
	}
	name := cmp.Or(marketplaceName(c.Info.Name), marketplaceName(filepath.Base(c.Dir)), "hooks")
	if claude.CheckMarketplaceName(name) != nil {
		name += "-hooks" // nobody could add it under the reserved name
	}
	market := catalog.Marketplace{Name: name, Owner: catalog.Person{Name: cmp.Or(c.Info.Owner, name)}}
	market.Metadata.Description = cmp.Or(c.Info.Description, "Claude Code hooks, built by rba.")
	for _, entry := range entries {
		market.Plugins = append(market.Plugins, catalog.Listing{
			Name: entry.Name, Source: []byte(strconv.Quote("./" + entry.Dir)), Description: entry.Meta.Description,
		})
	}
	data, err := jsondoc.Marshal(market)
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(d.Dir, catalog.MarketplaceFile), data, 0o644)
}

var notInName = lazy.Regexp(`[^a-z0-9]+`)

// marketplaceName returns text in the kebab case that the client demands, less any word that it reserves.
func marketplaceName(text string) string {
	words := strings.Fields(notInName().ReplaceAllString(strings.ToLower(text), " "))
	isReserved := func(word string) bool { return word == "claude" || word == "anthropic" }
	return strings.Join(slices.DeleteFunc(words, isReserved), "-")
}
