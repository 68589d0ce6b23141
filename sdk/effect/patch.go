package effect

import (
	"slices"
	"strings"

	"github.com/rba/rba/sdk/internal/agent"
	"github.com/rba/rba/sdk/shell"
)

// applyPatch edits each file that a unified diff names, from dir. The diff is in one of the files, or
// else on stdin.
func (s *step) applyPatch(dir shell.Word, files []shell.Word) {
	for _, redirect := range s.c.Redirects {
		if redirect.Mode == shell.Read {
			files = append(slices.Clip(files), redirect.File)
		}
	}
	diffs := []shell.Word{s.c.Stdin}
	for _, t := range s.allTargets(s.c, files) {
		if t.pick == nil && !t.remote {
			diff, _ := s.tree.textOf(s.tree.find(t.path, true).node()).text("")
			diffs = append(diffs, diff)
		}
	}
	for _, diff := range diffs {
		for _, file := range filesOfDiff(diff.Text) {
			for _, t := range s.targets(s.c, inFolder(dir, plain(file.name))) {
				s.edit(t, func(old content) content {
					return old.changed(func(text string) (string, bool) { return file.applied(text, diff.Known()) })
				})
			}
		}
	}
}

// A patchedFile is one file's part of a diff.
type patchedFile struct {
	name  string
	hunks []hunk
}

type hunk struct{ before, after []string }

func filesOfDiff(diff string) (files []*patchedFile) {
	lines := slices.Collect(strings.Lines(strings.ReplaceAll(diff, "\r\n", "\n")))
	file := &patchedFile{}
	for i := 0; i < len(lines); i++ {
		switch line := lines[i]; {
		case strings.HasPrefix(line, "--- ") && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "+++ "):
			i++
			name, _, _ := strings.Cut(strings.TrimSpace(lines[i][len("+++ "):]), "\t") // a date may follow
			file = (&patchedFile{name: strings.TrimPrefix(name, "b/")})
			if name != "/dev/null" {
				files = append(files, file)
			}
		case strings.HasPrefix(line, "@@ "):
			file.hunks = append(file.hunks, hunk{})
		case len(file.hunks) > 0:
			file.hunks[len(file.hunks)-1].add(line)
		}
	}
	return files
}

func (h *hunk) add(line string) {
	if line[0] == ' ' || line[0] == '-' {
		h.before = append(h.before, line[1:])
	}
	if line[0] == ' ' || line[0] == '+' {
		h.after = append(h.after, line[1:])
	}
}

// applied is false unless each hunk fits in exactly one place.
func (f *patchedFile) applied(text string, isWhole bool) (string, bool) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	for _, h := range f.hunks {
		before := strings.Join(h.before, "")
		if strings.Count(text, before) != 1 {
			return "", false
		}
		text = strings.Replace(text, before, strings.Join(h.after, ""), 1)
	}
	return text, isWhole
}

// agentPatchActs is for the apply_patch that Codex puts on the PATH. Only a line that runs nothing else
// raises an event for the patch itself.
func agentPatchActs(s *step) {
	patch := s.c.Stdin
	if len(s.args.Operands) > 0 {
		patch = s.args.Operands[0]
	}
	for _, file := range agent.ReadPatch(patch.Text) {
		var changed patchedFile
		for _, h := range file.Hunks {
			changed.hunks = append(changed.hunks, hunk{before: []string{h.Before.String()}, after: []string{h.After.String()}})
		}
		for _, t := range s.targets(s.c, plain(file.Path)) {
			switch {
			case file.Deleted:
				s.remove(t, false)
			case file.Added:
				s.overwrite(t, fixedText(plain(file.Hunks[0].After.String())))
			default:
				s.edit(t, func(old content) content {
					return old.changed(func(text string) (string, bool) { return changed.applied(text, patch.Known()) })
				})
			}
		}
		if file.MovedTo != "" {
			s.transfer(transfer{moves: true}, s.targets(s.c, plain(file.Path)), s.targets(s.c, plain(file.MovedTo)))
		}
	}
}
