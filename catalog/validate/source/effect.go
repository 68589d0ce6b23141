package source

import (
	"slices"
	"strings"
)

// A change is a way of writing to a file.
type change bool

const (
	adds     change = false // it appends, or makes something new
	replaces change = true
)

// write notes a change to a file, and returns where its content goes.
func (m *machine) write(target *value, how change, at Span) *sink {
	switch target.text {
	case "/dev/stdout":
		return m.streams.out
	case "/dev/stderr":
		return m.streams.err
	case "/dev/null":
		return &sink{discards: true}
	}
	m.counts.work++
	m.record(wrote)
	m.actsOnAnyTool()
	for _, choice := range target.each() {
		file := Mark{at, spell(choice.asText())}
		m.code.Writes = append(m.code.Writes, file)
		if how == replaces {
			m.code.Overwrites = append(m.code.Overwrites, file)
		}
	}
	return &sink{file: true, path: target.firstKnown().text}
}

// askAbout notes that the code asks about a file, and returns the answer.
func (m *machine) askAbout(file *value) *value {
	for _, choice := range file.each() {
		m.filesAskedAbout = append(m.filesAskedAbout, spell(cleanPath(choice.asText())))
	}
	answer := externalResult(file)
	if isProjectFile(file) || file.has(ofProject) {
		answer.origin |= ofProject
	}
	if m.isDownload(file.firstKnown().text) {
		answer.origin |= downloaded
	}
	return answer
}

// exists returns whether a file is there.
func (m *machine) exists(file *value) *value {
	m.use(file.onlyAbsence())
	if file.isAbsent() {
		return knownResult(false, file)
	}
	for _, choice := range file.each() {
		m.filesTested = append(m.filesTested, spell(cleanPath(choice.asText())))
	}
	return m.askAbout(file)
}

// read returns what a file holds, and notes its path where that can only work on one machine.
func (m *machine) read(file *value, at Span) *value {
	m.use(file)
	if file.choices == nil && IsPersonal(file.text) {
		m.code.Paths = append(m.code.Paths, Path{Span: at, Text: spell(file.text), Optional: m.flow.Conditional})
	}
	return m.askAbout(file)
}

// keepsState reports whether the code consults a file that it also writes.
func (m *machine) keepsState() bool {
	written := map[string]bool{}
	for _, file := range m.code.Writes {
		written[cleanPath(file.Text)] = true
	}
	return slices.ContainsFunc(m.filesAskedAbout, func(file string) bool { return written[file] })
}

// A wait is a network call that has no time limit of its own.
type wait struct {
	Mark
	// abortable is set if it ends when the code aborts it.
	abortable bool
}

// fetch notes a network call, and returns the response.
func (m *machine) fetch(client wait, limited bool, args ...*value) *value {
	m.use(args...)
	m.record(ran)
	m.actsOnAnyTool()
	m.code.Fetches = append(m.code.Fetches, client.Mark)
	m.counts.work++
	if !limited {
		m.waits = append(m.waits, client)
	}
	m.flow.checksumChecked = false
	return externalResult(args...).with(downloaded)
}

func (m *machine) noteDownload(file string) {
	if file != "" && file != hole {
		m.downloads = append(m.downloads, cleanPath(file))
	}
}

func (m *machine) isDownload(file string) bool {
	return m.downloads != nil && slices.Contains(m.downloads, cleanPath(file))
}

// checksum returns the checksum of some inputs, which tells of a download if they hold or name one.
func (m *machine) checksum(inputs ...*value) *value {
	sum := externalResult(inputs...)
	for _, input := range inputs {
		namesIt := func(file string) bool { return strings.Contains(input.firstKnown().text, file) }
		if input.has(downloaded) || slices.ContainsFunc(m.downloads, namesIt) {
			sum.origin |= ofChecksum
		}
	}
	return sum
}

// evaluate notes that a text is run as code, by some means.
func (m *machine) evaluate(code *value, means Mark) {
	m.use(code)
	switch {
	case code.has(downloaded) && m.flow.checksumChecked:
	case code.has(downloaded) && m.flow.installing:
		m.code.Installers = append(m.code.Installers, means)
	case code.has(downloaded):
		m.code.RemoteCode = append(m.code.RemoteCode, means)
	case m.flow.charactersChecked:
	case code.has(untrusted):
		m.code.Injections = append(m.code.Injections, means)
	}
}

// A dependency is a program or module whose presence the code tests.
type dependency struct {
	Mark
	// present is the branch that finds it, and refusals the number of those that came before the test.
	present  *branch
	refusals int
}

// probe returns whether a program or module is installed.
func (m *machine) probe(name Mark) *value {
	m.probed = append(m.probed, name.Text)
	found := unknown()
	found.probe = &name
	return found
}

// skips returns the dependencies without which the code passes over a refusal, and does nothing instead.
func (m *machine) skips() (skipped []Mark) {
	for _, d := range m.dependencies {
		missing := d.present.other
		if missing.did(ran|checked|answered|failed) || !m.needed[d.Text] {
			continue
		}
		quitsBeforeRefusal := missing.did(quit) && m.counts.refusals > d.refusals
		if quitsBeforeRefusal || m.lastRefusal.liesIn(d.present) {
			skipped = append(skipped, d.Mark)
		}
	}
	return skipped
}

// since returns what has been done since some earlier counts.
func (m *machine) since(before counts) counts {
	now := m.counts
	return counts{
		input: now.input - before.input, work: now.work - before.work, throws: now.throws - before.throws,
		refusals: now.refusals - before.refusals, checks: now.checks - before.checks,
	}
}
