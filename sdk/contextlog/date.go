package contextlog

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// A writtenDate is a date in a heading. Its two readings differ only for the likes of 03/04/2026,
// and one is zero when it names no day of the calendar.
type writtenDate struct {
	text                 string
	dayFirst, monthFirst time.Time
	// clock is the time of day, if the heading gives one.
	clock time.Duration
}

func (d writtenDate) read(dayFirst bool) time.Time {
	readsAsPreferred := dayFirst && !d.dayFirst.IsZero()
	if readsAsPreferred || d.monthFirst.IsZero() {
		return d.dayFirst.Add(d.clock)
	}
	return d.monthFirst.Add(d.clock)
}

// A token is a run of digits or of ASCII letters.
type token struct {
	text       string
	start, end int
}

// findDate returns the first date in a heading. A two-digit year counts only when no date has a
// full one, since "Session 12, March 14, 2026" has both.
func findDate(heading string) (writtenDate, bool) {
	tokens := tokenize(heading)
	for _, yearDigits := range []int{4, 2} {
		for i, first := range tokens {
			date, end := compactDate(first.text), first.end
			if date == (writtenDate{}) && i+2 < len(tokens) {
				date, end = spelledDate(heading, tokens[i:i+3], yearDigits), tokens[i+2].end
			}
			if date != (writtenDate{}) {
				date.text, date.clock = heading[first.start:end], clockAt(heading[end:])
				return date, true
			}
		}
	}
	return writtenDate{}, false
}

// clockAt reads the 14:05 or 2:05 pm that text starts with.
func clockAt(text string) time.Duration {
	hours, rest, _ := strings.Cut(strings.TrimLeft(text, "T,( "), ":")
	if len(hours) > 2 || len(rest) < 2 {
		return 0
	}
	clock, err := time.ParseDuration(hours + "h" + rest[:2] + "m")
	if err != nil {
		return 0
	}
	switch half, _, _ := strings.Cut(strings.TrimLeft(rest, "0123456789: "), " "); gist(half) {
	case "am":
		return clock % (12 * time.Hour)
	case "pm":
		return clock%(12*time.Hour) + 12*time.Hour
	}
	return clock
}

// compactDate reads 20260304.
func compactDate(digits string) writtenDate {
	if len(digits) != 8 || !strings.HasPrefix(digits, "20") {
		return writtenDate{}
	}
	return unambiguous(day(digits[:4], digits[4:6], digits[6:]))
}

// spelledDate reads three tokens as a year, a month and a day, in any order that people use.
func spelledDate(heading string, t []token, yearDigits int) writtenDate {
	a, b, c := t[0].text, t[1].text, t[2].text
	gap, secondGap := heading[t[0].end:t[1].start], heading[t[1].end:t[2].start]
	named := !isNumber(a) || !isNumber(b)
	switch {
	case !named && !joinsNumbers(gap, secondGap):
		return writtenDate{}
	case len(a) == 4 && isNumber(a):
		return unambiguous(day(a, b, c))
	case len(c) != yearDigits:
		return writtenDate{}
	case yearDigits == 2 && gap == "." && len(a+b) < 4: // a version, such as 1.2.30
		return writtenDate{}
	case yearDigits == 2 && (gap == " " || !joinsNumbers(gap, secondGap)): // March 4, 10 am
		return writtenDate{}
	case !isNumber(a):
		return unambiguous(day(c, a, b))
	case named || gap[0] == '.':
		return unambiguous(day(c, b, a))
	}
	return writtenDate{dayFirst: day(c, b, a), monthFirst: day(c, a, b)}
}

func joinsNumbers(gap, secondGap string) bool {
	if gap == "年" && secondGap == "月" {
		return true
	}
	isOneMark := utf8.RuneCountInString(strings.TrimSuffix(gap, " ")) == 1
	return gap == secondGap && isOneMark && !strings.ContainsAny(gap, ":,")
}

func unambiguous(t time.Time) writtenDate { return writtenDate{dayFirst: t, monthFirst: t} }

// day returns the zero Time unless the calendar has such a day.
func day(year, month, dayOfMonth string) time.Time {
	if len(year) == 2 {
		year = "20" + year
	}
	if !isNumber(year) || !isNumber(dayOfMonth) {
		return time.Time{}
	}
	y, _ := strconv.Atoi(year)
	d, _ := strconv.Atoi(dayOfMonth)
	m := monthOf(month)
	t := time.Date(y, m, d, 0, 0, 0, 0, time.UTC)
	if y < 1970 || t.Month() != m || t.Day() != d {
		return time.Time{}
	}
	return t
}

// monthOf reads 3, 03, Mar and March, and returns 0 for anything else.
func monthOf(text string) time.Month {
	if isNumber(text) {
		number, _ := strconv.Atoi(text)
		return time.Month(number)
	}
	for m := time.January; m <= time.December && len(text) >= 3; m++ {
		if name := m.String(); len(text) <= len(name) && strings.EqualFold(name[:len(text)], text) {
			return m
		}
	}
	return 0
}

func isNumber(token string) bool { return token[0] <= '9' }

// tokenize leaves out the words that dress a day's number, as in "4th of March".
func tokenize(heading string) []token {
	tokens := make([]token, 0, 16)
	for start := 0; start < len(heading); {
		kind := kindOf(heading[start])
		end := start + 1
		for end < len(heading) && kindOf(heading[end]) == kind {
			end++
		}
		if text := heading[start:end]; kind != other && !dressesDay(text) {
			tokens = append(tokens, token{text, start, end})
		}
		start = end
	}
	return tokens
}

func dressesDay(word string) bool {
	return len(word) == 2 && strings.Contains(" st nd rd th of ", " "+strings.ToLower(word)+" ")
}

const (
	other = iota
	digit
	letter
)

func kindOf(b byte) int {
	switch {
	case '0' <= b && b <= '9':
		return digit
	case b < utf8.RuneSelf && unicode.IsLetter(rune(b)):
		return letter
	}
	return other
}
