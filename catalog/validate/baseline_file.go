package validate

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/catalog/jsondoc"
	"github.com/rba/rba/internal/atomicfile"
)

// errDamaged marks the fault of a file that is a baseline of this version, and so may be written over.
var errDamaged = errors.New("mend the baseline, or make it again with --write-baseline")

// ReadBaseline reads a baseline file. Its error names the file, the cause and what to do.
func ReadBaseline(name string) (*Baseline, error) {
	data, err := catalog.ReadPath(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s: %w; make it with --write-baseline", name, fs.ErrNotExist)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, jsondoc.InFile(name, pathError.Err)
	}
	b, err := parseBaseline(data)
	if err != nil {
		return nil, jsondoc.InFile(name, err)
	}
	return b, nil
}

func parseBaseline(data []byte) (*Baseline, error) {
	damaged := func(err error) (*Baseline, error) { return nil, fmt.Errorf("%w; %w", err, errDamaged) }
	isOurs := bytes.Contains(data, []byte(`"`+baselineFormat+`"`))
	switch {
	case bytes.IndexByte(data, 0) >= 0:
		return nil, errors.New("the file is binary or UTF-16, and a baseline is UTF-8 text")
	case !isOurs && len(bytes.TrimSpace(data)) > 0:
		return nil, fmt.Errorf(`the file is not a baseline, since it has no "format": %q`, baselineFormat)
	case bytes.Contains(data, []byte("\n<<<<<<<")):
		return damaged(errors.New("the file has merge markers"))
	}
	doc, err := jsondoc.Parse(data)
	if err != nil {
		return damaged(err)
	}
	var b Baseline
	err = doc.Decode(doc.Root, &b)
	switch {
	case b.Version > baselineVersion:
		return nil, fmt.Errorf("the baseline has version %d, which a newer rba wrote; upgrade rba", b.Version)
	case err != nil:
		return damaged(err)
	case b.Version != baselineVersion || b.Findings == nil:
		return damaged(doc.Errorf(doc.Root, `a baseline needs "version": %d and a list of "findings"`, baselineVersion))
	}
	for i, f := range b.Findings {
		at := cmp.Or(doc.Root.Find(fmt.Sprint("/findings/", i)), doc.Root)
		if !slices.Contains(mildestFirst, f.Severity) {
			return damaged(doc.Errorf(at, "the severity of a finding must be info, warning or error"))
		}
		if f.File == "" || f.Rule == "" || f.Fingerprint == "" || f.Count < 1 {
			return damaged(doc.Errorf(at, "a finding needs a file, a rule, a fingerprint and a count above 0"))
		}
	}
	return &b, nil
}

// WriteBaseline saves a baseline that accepts a run's findings. It keeps what the file has on paths
// that the run did not check, and writes over nothing but a baseline.
func WriteBaseline(name string, r *Report) (*Baseline, error) {
	var earlier []AcceptedFinding
	if old, err := ReadBaseline(name); err == nil {
		earlier = old.Findings
	} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errDamaged) {
		return nil, fmt.Errorf("%w; rba does not write over it", err)
	}
	b := newBaseline(r, earlier)
	data, err := jsondoc.Marshal(b)
	if err != nil {
		return nil, err
	}
	if _, err := jsondoc.Parse(data); err != nil {
		return nil, fmt.Errorf("there are too many findings for one baseline (%w); write one for each folder", err)
	}
	return b, atomicfile.Edit(name, data)
}
