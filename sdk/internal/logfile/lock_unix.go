//go:build unix

package logfile

import (
	"errors"
	"os"
	"syscall"
)

// lock waits until it alone holds the file. Closing the file lets go.
func lock(file *os.File) error {
	for {
		if err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX); !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
}
