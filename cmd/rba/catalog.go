package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/rba/rba/catalog/pages"
	"github.com/rba/rba/internal/english"
)

type catalogFlags struct {
	out, markdown     string
	check, serve, run bool
	port              uint16
	format            *string
}

// A rendered is what rba catalog did, or with --check would do, to one folder.
type rendered struct {
	Dir   string `json:"dir"`
	Pages int    `json:"pages"`
	pages.Changes
}

func (a *app) catalogCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "catalog",
		Short: "Render the catalog as a static site, or as Markdown",
		Long: `Render a page for each hook, bundle and rule, with an index to search. The site works from a folder
or any web server. No hook is executed unless you pass --run, and only files that rba catalog wrote
are ever replaced or removed.`,
		Example: `  rba catalog                                    write the site to dist/site
  rba catalog --serve                            preview it while you edit
  rba catalog --markdown docs/catalog            write pages for reading in a git host
  rba catalog --markdown docs/catalog --check    fail if they are stale`,
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	f := catalogFlags{format: formatFlag(cmd)}
	cmd.Flags().StringVar(&f.out, "out", "", "the `folder` for the site (default: dist/site in the catalog)")
	cmd.Flags().StringVar(&f.markdown, "markdown", "",
		"the `folder` for Markdown pages; without --out, only these are written")
	cmd.Flags().BoolVar(&f.check, "check", false, "write nothing, and exit 1 if the pages are stale")
	cmd.Flags().BoolVar(&f.run, "run", false, "execute the hooks, to run their examples and settle the whole checklist")
	cmd.Flags().BoolVar(&f.serve, "serve", false, "write nothing, and preview the site on loopback")
	cmd.Flags().Uint16Var(&f.port, "port", 0, "the `port` for --serve (default: any that is free)")
	for _, name := range []string{"out", "markdown"} {
		_ = cmd.MarkFlagDirname(name)
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		aboutFiles := f.check || f.out != "" || f.markdown != ""
		if f.serve && aboutFiles {
			return errors.New("--serve writes nothing, so it cannot go with --out, --markdown or --check")
		}
		site, err := a.loadSite(cmd.Context(), f)
		if err != nil {
			return err
		}
		if f.serve {
			return a.serveSite(cmd.Context(), site, f)
		}
		return a.renderSite(cmd.Context(), site, f)
	}
	return cmd
}

// loadSite fails on an entry that does not load, except for a preview, whose pages tell of it.
func (a *app) loadSite(ctx context.Context, f catalogFlags) (*pages.Site, error) {
	c, err := enclosingCatalog()
	if err != nil {
		return nil, err
	}
	var site *pages.Site
	if f.serve {
		site = pages.Draft(c)
	} else if site, err = pages.New(c); err != nil {
		return nil, err
	}
	if !f.run {
		return site, nil
	}
	a.err.status("building and running...")
	return site, site.Run(ctx)
}

func (a *app) renderSite(ctx context.Context, site *pages.Site, f catalogFlags) error {
	if f.out == "" && f.markdown == "" {
		f.out = shortPath(filepath.Join(site.Catalog.Dir, "dist", "site"))
	}
	var report struct {
		Stale   bool       `json:"stale"`
		Outputs []rendered `json:"outputs"`
	}
	render := func(output pages.Output, dir, index string) error {
		update := output.Write
		if f.check {
			update = output.Check
		}
		changes, err := update(ctx, dir)
		if err != nil {
			return err
		}
		r := rendered{dir, len(output.Pages), changes}
		report.Outputs = append(report.Outputs, r)
		if f.check && !changes.None() {
			report.Stale = true
		}
		if *f.format == "text" {
			a.out.rendered(r, index, f.check)
		}
		return nil
	}
	if f.out != "" {
		if err := render(site.HTML(), f.out, pages.HTMLIndex); err != nil {
			return err
		}
	}
	if f.markdown != "" {
		output, err := site.Markdown(f.markdown)
		if err == nil {
			err = render(output, f.markdown, pages.MarkdownIndex)
		}
		if err != nil {
			return err
		}
	}
	if *f.format == "json" {
		if err := a.out.json(report); err != nil {
			return err
		}
	}
	if report.Stale {
		return errFindings
	}
	return nil
}

func (p *printer) rendered(r rendered, index string, check bool) {
	const mostListed = 20
	switch {
	case r.None():
		pages := english.Count(r.Pages, "file")
		p.linef("%s %s  %s", p.good("up to date"), plain(filepath.Join(r.Dir, index)), p.faint(pages))
	case !check:
		p.linef("%s %s  %s", p.good("rendered"), plain(filepath.Join(r.Dir, index)),
			p.faint(fmt.Sprintf("%s, %d written, %d removed", english.Count(r.Pages, "file"), len(r.Written), len(r.Removed))))
	default:
		stale := slices.Concat(r.Written, r.Removed)
		for _, page := range stale[:min(len(stale), mostListed)] {
			p.linef("%s %s", p.bad("stale"), plain(filepath.Join(r.Dir, page)))
		}
		p.linef("%s out of date; run the same command without --check", english.Count(len(stale), "file"))
	}
}

func (a *app) serveSite(ctx context.Context, site *pages.Site, f catalogFlags) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprintf("127.0.0.1:%d", f.port))
	if err != nil {
		return err
	}
	for _, fault := range site.Faults {
		a.err.warning(fault)
	}
	load := func() (*pages.Site, error) { return a.loadSite(ctx, f) }
	advice := "reload to see your edits; Ctrl-C stops"
	if f.run { // a request from a browser must not execute hooks
		load, advice = func() (*pages.Site, error) { return site, nil }, "Ctrl-C stops"
	}
	server := &http.Server{Handler: pages.Preview(load), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	address := "http://" + listener.Addr().String() + "/"
	a.out.linef("%s %s  %s", a.out.good("serving"), a.out.bold(address), a.out.faint(advice))
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
