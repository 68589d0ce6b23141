package logfile

import (
	"math"
	"os"
	"syscall"
	"unsafe"
)

// lock waits until it alone holds the file. Closing the file lets go.
func lock(file *os.File) error {
	const exclusive = 2 // LOCKFILE_EXCLUSIVE_LOCK
	// Windows keeps readers away from locked bytes too, so lock one far past the content.
	place := syscall.Overlapped{OffsetHigh: math.MaxInt32}
	lockFileEx := syscall.NewLazyDLL("kernel32.dll").NewProc("LockFileEx")
	if ok, _, err := lockFileEx.Call(file.Fd(), exclusive, 0, 1, 0, uintptr(unsafe.Pointer(&place))); ok == 0 {
		return err
	}
	return nil
}
