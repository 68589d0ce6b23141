package validate

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rba/rba/internal/lazy"
	"github.com/rba/rba/sdk"
)

// How a baseline file names its format.
const (
	baselineFormat  = "rba-baseline"
	baselineVersion = 1
)

var mildestFirst = []Severity{Info, Warning, Error}

// A Baseline is the findings that a team has accepted for now, so that only new ones fail.
type Baseline struct {
	Format   string            `json:"format"`
	Version  int               `json:"version"`
	Findings []AcceptedFinding `json:"findings"`
}

// An AcceptedFinding stands for findings of one rule about the same text in one file. It has no line,
// so it holds when lines move.
type AcceptedFinding struct {
	// File is a path from the top of the repository, with forward slashes.
	File     string   `json:"file"`
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Message is for readers. Fingerprint is a digest of the text that the finding is about.
	Message     string `json:"message"`
	Fingerprint string `json:"fingerprint"`
	Count       int    `json:"count"`
}

// identity returns what must agree for two findings to count as the same.
func (a AcceptedFinding) identity() AcceptedFinding {
	a.Message, a.Count = "", 0
	return a
}

// baselineRoot returns the folder from which a baseline names files: the top of the repository or,
// outside one, the catalog, plugin or project that the checked paths lie in.
func (r *Report) baselineRoot() string {
	var common string
	for _, path := range r.paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			path = filepath.Dir(path)
		}
		common = cmp.Or(common, path)
		for !sdk.Within(common, path) && common != filepath.Dir(common) {
			common = filepath.Dir(common)
		}
	}
	if repo, ok := sdk.FindRepository(common); ok {
		return repo.Root
	}
	return Enclosing(common)
}

// couldFind reports whether the run would have found an accepted finding, were it still there.
func (r *Report) couldFind(root string, accepted AcceptedFinding) bool {
	file := filepath.Join(root, accepted.File)
	if _, err := os.Stat(filepath.Dir(file)); err != nil {
		return true
	}
	if rule, known := LookupRule(accepted.Rule); known && rule.Check == nil && !r.ran {
		return false
	}
	wasAskedFor := slices.ContainsFunc(r.paths, func(path string) bool { return sdk.Within(path, file) })
	return wasAskedFor && !r.excluded.covers(file)
}

var lineNumbers = lazy.Regexp(`\b(lines?) \d+((,| and) \d+)*`)

// accept returns a finding as a baseline has it, with nothing in it of this checkout or of line numbers.
func accept(root string, f Finding) AcceptedFinding {
	file, err := filepath.Rel(root, f.File)
	if err != nil {
		file = f.File
	}
	message := strings.ReplaceAll(f.Message, root+string(filepath.Separator), "")
	message = lineNumbers().ReplaceAllString(message, "$1 N")
	// The code outlasts a new wording of the message. A finding about a whole file has none.
	digest := sha256.Sum256([]byte(cmp.Or(f.Code, message)))
	return AcceptedFinding{
		File: filepath.ToSlash(file), Rule: f.Rule, Severity: f.Severity,
		Message: message, Fingerprint: fmt.Sprintf("%.6x", digest), Count: 1,
	}
}

// newBaseline returns one that accepts a run's findings, and those of earlier that the run did not look for.
func newBaseline(r *Report, earlier []AcceptedFinding) *Baseline {
	root, byIdentity := r.baselineRoot(), map[AcceptedFinding]AcceptedFinding{}
	for _, f := range r.Findings() {
		for _, place := range f.places() {
			accepted := accept(root, place)
			if same, seen := byIdentity[accepted.identity()]; seen {
				accepted.Count, accepted.Message = same.Count+1, min(same.Message, accepted.Message)
			}
			byIdentity[accepted.identity()] = accepted
		}
	}
	for _, accepted := range earlier {
		if _, found := byIdentity[accepted.identity()]; !found && !r.couldFind(root, accepted) {
			byIdentity[accepted.identity()] = accepted
		}
	}
	b := &Baseline{Format: baselineFormat, Version: baselineVersion}
	b.Findings = slices.AppendSeq([]AcceptedFinding{}, maps.Values(byIdentity))
	slices.SortFunc(b.Findings, func(a, b AcceptedFinding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message),
			cmp.Compare(a.Fingerprint, b.Fingerprint), cmp.Compare(a.Severity, b.Severity))
	})
	return b
}

// A Comparison is a run's findings beside a baseline.
type Comparison struct {
	New, Accepted []Finding
	// Mended counts the baseline's findings that are no longer there.
	Mended int
}

// Compare tells new findings from accepted ones. Of equal findings, those past the baseline's count are new.
func (b *Baseline) Compare(r *Report) Comparison {
	root, left := r.baselineRoot(), map[AcceptedFinding]int{}
	for _, accepted := range b.Findings {
		left[accepted.identity()] += accepted.Count
	}
	isAccepted := func(f Finding) bool {
		// A finding that has become milder is still accepted, and one that has become graver is not.
		id := accept(root, f).identity()
		for _, id.Severity = range mildestFirst[slices.Index(mildestFirst, f.Severity):] {
			if left[id] > 0 {
				left[id]--
				return true
			}
		}
		return false
	}
	c := Comparison{New: []Finding{}, Accepted: []Finding{}}
	for _, f := range r.Findings() {
		places := f.places()
		switch fresh := slices.DeleteFunc(slices.Clone(places), isAccepted); len(fresh) {
		case 0:
			c.Accepted = append(c.Accepted, f)
		case len(places):
			c.New = append(c.New, f)
		default:
			c.New = append(c.New, fresh...)
		}
	}
	for accepted, count := range left {
		if count > 0 && r.couldFind(root, accepted) {
			c.Mended += count
		}
	}
	return c
}
