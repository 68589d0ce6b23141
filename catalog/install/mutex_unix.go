//go:build unix

package install

import (
	"errors"
	"os"
	"syscall"
)

// lockFolder waits until no other rba works below a folder. The system holds the lock on the
// folder itself, so it leaves no file behind, and ends with the process.
func lockFolder(dir string) (unlock func(), err error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	for err = syscall.EINTR; errors.Is(err, syscall.EINTR); {
		err = syscall.Flock(int(folder.Fd()), syscall.LOCK_EX)
	}
	if err != nil {
		return nil, errors.Join(&os.PathError{Op: "lock", Path: dir, Err: err}, folder.Close())
	}
	return func() { _ = folder.Close() }, nil
}
