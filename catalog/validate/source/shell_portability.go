package source

import "slices"

// checkPortability notes a program or a flag that macOS lacks, unless the code has allowed for that.
func (sh *shell) checkPortability(in invocation) {
	if !in.words[0].isExact() || in.words[0].text != in.name {
		return
	}
	if slices.ContainsFunc(in.words, func(w word) bool { return isWindowsPath(w.text) }) {
		return // it is written for Windows alone
	}
	mayHaveOwnPath := sh.hasOwnPrograms || sh.hidesVariables || sh.exported["PATH"] != nil
	if in.name == "python" && !mayHaveOwnPath {
		sh.notOnMacOS(in.mark())
	}
	for _, row := range notOnMacOS {
		if in.name == "g"+row.program || (in.name == row.program && in.Has(row.instead...)) {
			sh.usedInMacForm = append(sh.usedInMacForm, row.program)
		}
		if row.program != in.name {
			continue
		}
		if row.flags == nil {
			sh.notOnMacOS(in.mark())
		} else if i := slices.IndexFunc(row.flags, func(flag string) bool { return in.Has(flag) }); i >= 0 {
			sh.gnuFlag(in, row.flags[i])
		}
	}
	// There, -i takes the next word for the suffix of a backup.
	suffix, editsInPlace := in.Value("-i")
	namesSuffix := suffix.Text != "" || in.Operand(0) == ""
	if in.name == "sed" && editsInPlace && !namesSuffix {
		sh.gnuFlag(in, "-i")
	}
}

func (sh *shell) gnuFlag(in invocation, flag string) {
	feature := Mark{in.words[0].at, in.name + " " + flag}
	isUnknown := func(w word) bool { return !w.isExact() }
	hasFixedStdin := sh.streams.in != nil && sh.streams.in.isExact()
	hasFixedInput := in.name != "grep" || len(in.Operands) > 1 || hasFixedStdin
	isQuietTest := sh.conditionDepth > 0 && sh.streams.err.discards
	if isQuietTest && hasFixedInput && !slices.ContainsFunc(in.words, isUnknown) {
		sh.probed = append(sh.probed, feature.Text) // it is trying the flag out
	}
	sh.notOnMacOS(feature)
}

func (m *machine) notOnMacOS(feature Mark) {
	isAlternative := m.flow.afterPlatformTest || m.flow.fallback || m.flow.OnError
	if !isAlternative && !slices.Contains(m.probed, feature.Text) {
		m.code.NotOnMacOS = append(m.code.NotOnMacOS, feature)
	}
}

// needsBash4 notes syntax that bash 3.2, which macOS has, does not know.
func (sh *shell) needsBash4(feature Mark) {
	if sh.unit.language == Bash && !sh.asksWhichShell && !sh.ownBash {
		sh.notOnMacOS(Mark{feature.Span, "bash 4 (for " + feature.Text + ")"})
	}
}
