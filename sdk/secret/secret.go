// Package secret finds and masks credentials in text: provider tokens, private
// keys, JWTs, passwords in URLs, what secret stores print, and random values
// assigned to secret-like names. It leaves placeholders, hashes and lockfiles alone.
//
// [Find] and [Mask] know a secret by its form. A [Masker] also knows the
// [Values] in a project's own files of secrets, and its [Writer] masks output
// as it is written.
//
// It takes time linear in the length of the text, and does no work at
// start-up. Text is taken as it stands: a secret that was encoded or split in
// two is as a rule not found. Later releases may add kinds.
package secret

import (
	"slices"
	"strings"
)

// A Match says where a secret is. It does not hold the secret, so it is safe to print.
type Match struct {
	Kind       string // such as "github-token"
	Start, End int    // byte offsets: the secret is text[Start:End]
	Name       string // the [Value.Name] of a value that a [Masker] was given, or else ""
}

// Find returns the secrets in text, in order and without overlaps.
func Find(text string) []Match { return new(Masker).Find(text) }

// Mask returns text with each secret replaced by "[masked:KIND]". A secret's
// line breaks are kept, so that line numbers still hold.
func Mask(text string) string { return new(Masker).Mask(text) }

// MaskForLog is like [Mask], for text that is only kept, where a mask too many does no harm. It also
// masks what merely may be a secret: whatever stands in a password's place, and long random words.
func MaskForLog(text string) string { return new(Masker).MaskForLog(text) }

const maskStart, maskEnd = "[masked:", "]"

func replace(text string, found []Match) string {
	if len(found) == 0 {
		return text
	}
	var masked strings.Builder
	done := 0
	for _, m := range found {
		masked.WriteString(text[done:m.Start] + maskStart + m.Kind + maskEnd)
		masked.WriteString(strings.Repeat("\n", strings.Count(text[m.Start:m.End], "\n")))
		done = m.End
	}
	masked.WriteString(text[done:])
	return masked.String()
}

// CountMasks returns how many of [Mask]'s replacements text holds. Text that
// holds one must not be written over its original.
func CountMasks(text string) int { return len(Masks(text)) }

// Masks returns where text has [Mask]'s replacements, and the kind that each names.
func Masks(text string) (masks []Match) {
	if !strings.Contains(text, maskStart) {
		return nil
	}
	const longestKind = 40
	kinds := Kinds()
	for at := 0; ; at += len(maskStart) {
		next := strings.Index(text[at:], maskStart)
		if next < 0 {
			return masks
		}
		at += next
		kind, _, closed := strings.Cut(head(text[at+len(maskStart):], longestKind), maskEnd)
		if closed && slices.Contains(kinds, kind) {
			masks = append(masks, Match{Kind: kind, Start: at, End: at + len(maskStart+kind+maskEnd)})
		}
	}
}

// The kinds that are known by their surroundings. The rest are in the tables of tokens.
const (
	kindPrivateKey  = "private-key"
	kindURLPassword = "url-password"
	kindAssigned    = "secret-value"
)

// Kinds returns every value that [Match.Kind] can have, sorted.
func Kinds() []string {
	kinds := []string{kindPrivateKey, kindURLPassword, kindAssigned}
	for _, t := range tokens {
		kinds = append(kinds, t.kind)
	}
	for _, t := range labelledTokens {
		kinds = append(kinds, t.kind)
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}
