package install

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/rba/rba/catalog"
	"github.com/rba/rba/internal/git"
	"github.com/rba/rba/internal/lazy"
)

// isUnedited is [hasDigest], and also allows for a formatter's work on an entry with launcher 1. That has its READMEs
// and metadata as plain files, and the lock has digests of their bytes, so only git can tell what they said.
func (s *Scope) isUnedited(record *Record, file string, data []byte, digests ...string) bool {
	if hasDigest(file, data, digests...) {
		return true
	}
	if record == nil || record.Launcher != 1 || isComponent(file) {
		return false
	}
	describes := isDescription(file)
	if !describes && path.Ext(file) != ".json" {
		return false
	}
	history := git.History(context.Background(), s.Path(file))
	isInstalled := func(version []byte) bool { return hasDigest(file, version, digests...) }
	saysTheSame := func(version []byte) bool { return withoutFormatting(file, version) == withoutFormatting(file, data) }
	if i := slices.IndexFunc(history, isInstalled); i >= 0 {
		return saysTheSame(history[i])
	}
	// It was changed before its first commit, as by a formatter in a git hook. Nothing runs it, and git keeps it.
	return describes && len(history) > 0 && saysTheSame(history[len(history)-1])
}

func isDescription(file string) bool {
	isVendored := strings.Contains(file, "/"+catalog.SourceDir+"/vendor/") && path.Ext(file) == ".md"
	return isVendored || path.Base(file) == catalog.ReadmeFile || path.Base(file) == catalog.MetaFile
}

// withoutFormatting is the same for two files that differ only in form. In Markdown, that is marks and lists' numbers.
func withoutFormatting(file string, data []byte) string {
	if path.Ext(file) == ".json" {
		return contentDigest(file, data)
	}
	return string(markdownForm().ReplaceAll(data, nil))
}

var markdownForm = lazy.Regexp(`(?m)^[ \t]*\d+[.)] |[^\pL\pN]`)
