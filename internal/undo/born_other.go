//go:build !linux && !darwin

package undo

import "time"

// birth has no answer. Windows gives a new file the time of one that has just had its name.
func birth(string) (time.Time, bool) { return time.Time{}, false }
