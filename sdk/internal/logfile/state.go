package logfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Load returns the stored state, or the zero T if it is missing or damaged.
func Load[T any](f *File) (state T, err error) {
	err = withLock(f.Path, os.O_RDONLY, func(file *os.File) error {
		stored, _, err := readTail(file, f.MaxSize)
		state = decodeState[T](stored)
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return state, err
}

// Update loads the state, changes it and stores it, under the lock.
func Update[T any](f *File, change func(state *T)) error {
	return f.edit(func(file *os.File) error {
		stored, _, err := readTail(file, f.MaxSize)
		if err != nil {
			return err
		}
		state := decodeState[T](stored)
		change(&state)
		changed, err := json.Marshal(state)
		if err != nil || bytes.Equal(changed, stored) {
			return err
		}
		if int64(len(changed)) > f.MaxSize {
			return fmt.Errorf("%s would pass its limit of %d bytes", f.Path, f.MaxSize)
		}
		return replaceFrom(file, 0, changed)
	})
}

func decodeState[T any](stored []byte) T {
	var state, zero T
	if json.Unmarshal(stored, &state) != nil {
		return zero
	}
	return state
}
