package validate

import "slices"

// GoodExample returns the example that keeps the rule. For a rule with a Remedy, that is the bad one
// as rba validate --fix leaves it.
func (r *Rule) GoodExample() Example {
	if r.Remedy == "" {
		return r.Good
	}
	files := slices.Clone(r.Bad)
	report, err := FS(files.FS())
	if err != nil {
		return nil
	}
	for _, f := range report.Findings() {
		if f.Rule == r.Name && f.Fix != nil {
			for _, fix := range append([]Fix{*f.Fix}, f.Fix.Also...) {
				files = files.with(fix)
			}
		}
	}
	return files
}

// with returns the example after a fix.
func (e Example) with(fix Fix) Example {
	i := slices.IndexFunc(e, func(file ExampleFile) bool { return file.Path == fix.File })
	if i < 0 {
		i, e = len(e), append(e, ExampleFile{Path: fix.File, Executable: fix.Mode&0o100 != 0})
	}
	if fix.Remove {
		return slices.Delete(e, i, i+1)
	}
	e[i].Text = string(applyEdits([]byte(e[i].Text), fix.Edits))
	return e
}
