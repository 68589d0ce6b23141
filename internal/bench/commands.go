//go:build unix

package main

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strconv"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/build"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/catalog/scaffold"
	"github.com/rba/rba/internal/places"
)

// measureValidate gives both validators the sample plugins as one marketplace, in one call each.
func measureValidate(l *lab) ([]ratio, error) {
	client, err := l.client()
	if err != nil {
		return nil, err
	}
	dir, err := l.folder()
	if err == nil {
		err = os.CopyFS(filepath.Join(dir, "plugins"), os.DirFS("testdata/plugins"))
	}
	if err != nil {
		return nil, err
	}
	market := catalog.Marketplace{Name: "samples", Owner: catalog.Person{Name: "samples"}}
	for _, entry := range catalog.Load(os.DirFS(dir)).Entries {
		source := []byte(strconv.Quote("./" + entry.Dir))
		market.Plugins = append(market.Plugins, catalog.Listing{Name: entry.Name, Source: source})
	}
	index, err := jsondoc.Marshal(market)
	if err != nil {
		return nil, err
	}
	if err := build.WriteFiles(dir, catalog.File{Path: catalog.MarketplaceFile, Data: index}); err != nil {
		return nil, err
	}
	costs, err := l.compare(20,
		job{args: []string{client, "plugin", "validate", "--strict", "."}, dir: dir, exit: 1},
		job{args: []string{l.rba, "validate", "--strict", "."}, dir: dir, exit: 1})
	if err != nil {
		return nil, err
	}
	work := fmt.Sprintf("claude plugin validate --strict / rba validate, on %d plugins", len(market.Plugins))
	return []ratio{atLeast(work, costs[0].time, costs[1].time, 10)}, nil
}

func measureScale(l *lab) ([]ratio, error) {
	small, err := l.catalogOf(1_000)
	if err != nil {
		return nil, err
	}
	large, err := l.catalogOf(10_000)
	if err != nil {
		return nil, err
	}
	var ratios []ratio
	for _, verb := range []string{"validate", "catalog"} {
		on := func(dir string) job {
			return job{args: []string{l.rba, verb}, dir: dir, reset: []string{filepath.Join(dir, "dist")}}
		}
		costs, err := l.compare(3, on(large), on(small))
		if err != nil {
			return nil, err
		}
		ratios = append(ratios,
			atMost("rba "+verb+" on 10,000 / 1,000 entries, time", costs[0].time, costs[1].time, 12),
			atMost("rba "+verb+" on 10,000 / 1,000 entries, memory", costs[0].memory, costs[1].memory, 12),
			atMost("rba "+verb+" on 10,000 entries / 500 MB", costs[0].memory, 500, 1))
	}
	return ratios, nil
}

// catalogOf returns a catalog of scaffolded hooks, a quarter in each language.
func (l *lab) catalogOf(size int) (string, error) {
	dir, err := l.folder()
	if err != nil {
		return "", err
	}
	for _, language := range scaffold.Languages {
		c, err := scaffold.Target(dir)
		if err != nil {
			return "", err
		}
		name := "sample-" + language
		if _, err := scaffold.NewHook(c, scaffold.Hook{Name: name, Language: language}); err != nil {
			return "", err
		}
		files, err := (&catalog.Entry{Catalog: c, Dir: path.Join("hooks", name)}).Files(nil)
		for i := 1; i < size/len(scaffold.Languages) && err == nil; i++ {
			err = writeRenamed(dir, files, name, fmt.Sprint(name, "-", i))
		}
		if err != nil {
			return "", err
		}
	}
	return dir, nil
}

func writeRenamed(dir string, files []catalog.File, old, name string) error {
	for _, file := range files {
		file.Data = bytes.ReplaceAll(file.Data, []byte(old), []byte(name))
		if err := build.WriteFiles(filepath.Join(dir, "hooks", name), file); err != nil {
			return err
		}
	}
	return nil
}

func measureInstall(l *lab) ([]ratio, error) {
	project, err := l.folder()
	if err != nil {
		return nil, err
	}
	again := job{args: []string{l.rba, "install", "guardrails"}, dir: project}
	first := again
	first.reset = []string{filepath.Join(project, places.Dir), filepath.Join(l.dir, "home", ".cache", "rba")}
	costs, err := l.compare(9, first, again)
	if err != nil {
		return nil, err
	}
	return []ratio{
		atMost("rba install guardrails, warm Go cache / 1 s", costs[0].time, 1000, 1),
		atMost("rba install guardrails, nothing to change / 0.1 s", costs[1].time, 100, 1),
	}, nil
}
