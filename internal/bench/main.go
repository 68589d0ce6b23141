//go:build unix

// Command bench prints rba's speed as ratios, each between things that it measures side by side
// in one run. Run it from the top of the checkout, on an idle machine:
//
//	go run ./internal/bench [-released RBA] [PART...]
//
// The parts are guard, losses, client, rival, stand-in, hooks, validate, scale and install.
//
// It fetches the programs that it compares with from npm, into a scratch folder, and builds rba 0.1.0
// from git's history unless -released names it.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"
)

// A ratio is one row of the report.
type ratio struct {
	work string
	// of and to are the two measurements, as they are shown.
	of, to fmt.Stringer
	value  float64
	// atMost or atLeast is the target, if there is one.
	atMost, atLeast float64
}

var sections = []struct {
	name    string
	measure func(*lab) ([]ratio, error)
}{
	{"guard", measureGuard},
	{"losses", measureLosses},
	{"client", measureClient},
	{"rival", measureRival},
	{"stand-in", measureStandIn},
	{"hooks", measureHooks},
	{"validate", measureValidate},
	{"scale", measureScale},
	{"install", measureInstall},
}

func main() {
	flags := flag.NewFlagSet("bench", flag.ExitOnError)
	released := flags.String("released", "", "the `executable` of rba 0.1.0")
	_ = flags.Parse(os.Args[1:]) // it exits on an error
	if err := run(*released, flags.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(released string, chosen []string) error {
	l, err := newLab()
	if err != nil {
		return err
	}
	defer os.RemoveAll(l.dir)
	l.released = released
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	defer table.Flush()
	fmt.Fprintln(table, "Work\tMeasured\tAgainst\tRatio\tTarget")
	for _, section := range sections {
		if len(chosen) > 0 && !slices.Contains(chosen, section.name) {
			continue
		}
		fmt.Fprintf(os.Stderr, "measuring %s...\n", section.name)
		ratios, err := section.measure(l)
		if err != nil {
			return fmt.Errorf("%s: %w", section.name, err)
		}
		for _, r := range ratios {
			fmt.Fprintf(table, "%s\t%s\t%s\t%.2f\t%s\n", r.work, r.of, r.to, r.value, r.target())
		}
	}
	return nil
}

func (r ratio) target() string {
	if r.atMost+r.atLeast == 0 {
		return "none"
	}
	target, met := fmt.Sprintf("at most %g", r.atMost), r.value <= r.atMost
	if r.atLeast > 0 {
		target, met = fmt.Sprintf("at least %g", r.atLeast), r.value >= r.atLeast
	}
	if !met {
		return target + ": MISSED"
	}
	return target
}

// milliseconds and megabytes are what is measured.
type (
	milliseconds float64
	megabytes    float64
)

func (m milliseconds) String() string {
	if m < 10 {
		return fmt.Sprintf("%.2f ms", m)
	}
	return fmt.Sprintf("%.0f ms", m)
}

func (m megabytes) String() string { return fmt.Sprintf("%.0f MB", m) }

func atMost[M interface {
	~float64
	fmt.Stringer
}](work string, of, to M, target float64) ratio {
	return ratio{work: work, of: of, to: to, value: float64(of / to), atMost: target}
}

func atLeast(work string, of, to milliseconds, target float64) ratio {
	return ratio{work: work, of: of, to: to, value: float64(of / to), atLeast: target}
}
