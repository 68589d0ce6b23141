package secretguard

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/sdk"
	"github.com/rba/rba/sdk/effect"
	"github.com/rba/rba/sdk/git"
	"github.com/rba/rba/sdk/secret"
)

// maxScanned is how much of a commit's other files is searched, which takes about half a second. Files
// of secrets always are.
const maxScanned = 16 << 20

// A stagedFile is one that the line stages or commits, with the secrets in the text that git would take.
type stagedFile struct {
	path  string
	kind  secret.FileKind
	found []finding
}

// judgeCommits stops git add and git commit where they would take in a secret that the last commit lacks.
func (g *guard) judgeCommits() (verdicts []sdk.Verdict) {
	suspects, err := g.stagedSecrets()
	if err != nil {
		verdicts = append(verdicts, sdk.Fail(err))
	}
	const mostJudged, mostNamed = 100, 5 // each file costs a run of git
	for _, file := range suspects[:min(len(suspects), mostJudged)] {
		if g.Excepts(inCommitRule, g.shown(file.path)) {
			continue
		}
		texts, _ := git.CommittedTexts(g.Context(), path.Dir(file.path), []string{file.path}) // there may be no commit
		committed, isCommitted := texts[file.path]
		added := addedTo(committed, file.found)
		isNewKey := file.kind == secret.KeyFile && !isCommitted
		if len(added) > 0 || isNewKey {
			verdicts = append(verdicts, g.objectToCommit(file, added))
		}
		if len(verdicts) == mostNamed {
			break
		}
	}
	return verdicts
}

// stagedSecrets returns the files of secrets first.
func (g *guard) stagedSecrets() (suspects []stagedFile, err error) {
	scanned := 0
	type version struct {
		path string
		size int
	}
	seen := map[version]bool{}
	for _, e := range effect.Of(g.Event).Effects {
		if e.Kind != effect.Stage && e.Kind != effect.Commit {
			continue
		}
		_, inRepository := sdk.FindRepository(e.Path)
		suspects = append(suspects, g.stagedPastGit(e, inRepository)...)
		if !inRepository {
			continue
		}
		for file, failure := range e.Files(g.Context(), "") {
			isPastLimit := scanned > maxScanned && g.kindOf(file) == secret.OtherFile
			err = cmp.Or(err, failure)
			if failure != nil || isPastLimit || g.allows(file) {
				continue
			}
			text, _ := e.After(g.Context(), file)
			if v := (version{file, len(text.Text)}); text.Text != "" && !seen[v] {
				seen[v], scanned = true, scanned+len(text.Text)
				suspects = g.appendSuspect(suspects, file, text.Text)
			}
		}
	}
	slices.SortStableFunc(suspects, func(a, b stagedFile) int { return cmp.Compare(b.kind, a.kind) })
	return suspects, err
}

func (g *guard) appendSuspect(suspects []stagedFile, file, text string) []stagedFile {
	staged := stagedFile{path: file, kind: g.kindOf(file)}
	if isBinary := strings.Contains(text, "\x00"); !isBinary {
		staged.found = g.secretsIn(file, text)
	}
	if len(staged.found) == 0 && staged.kind != secret.KeyFile {
		return suspects
	}
	return append(suspects, staged)
}

// stagedPastGit returns the files of secrets of which git cannot tell today that they will be staged: after
// git init, or after a change to .gitignore.
func (g *guard) stagedPastGit(e *effect.Effect, inRepository bool) (suspects []stagedFile) {
	call := effect.Of(g.Event)
	changesIgnores := func(e *effect.Effect) bool { return e.Kind.Changes() && path.Base(e.Path) == ".gitignore" }
	gitCanTell := inRepository && !slices.ContainsFunc(call.Effects, changesIgnores)
	if e.Kind != effect.Stage || gitCanTell {
		return nil
	}
	for _, file := range g.realProjectFiles() {
		isInFirstCommit := !inRepository && e.Covers(file) && !call.FitsIgnoreFiles(file)
		if isInFirstCommit || e.Uncovers(g.Context(), file) {
			suspects = g.appendSuspect(suspects, file, call.Text(file))
		}
	}
	return suspects
}

// objectToCommit only asks about an ordinary file, whose secret may be a sample.
func (g *guard) objectToCommit(file stagedFile, added []secret.Match) sdk.Verdict {
	name := g.shown(file.path)
	v := sdk.Ask("secret-guard: this would commit %s in %s. Read the value from the environment, or leave the file "+
		"out. Allow it only if the value is made up.", describe(added), name)
	if file.kind != secret.OtherFile {
		v = sdk.Refuse("secret-guard: this would commit %s, which is a file of secrets. Add it to .gitignore, and if it "+
			"is staged, run git rm --cached on it. Commit an example without the values in its place.", name)
	}
	return objection(v, inCommitRule, name, g.allowing(file.path))
}
