package undo

import (
	"time"

	"golang.org/x/sys/unix"
)

func birth(name string) (time.Time, bool) {
	var info unix.Statx_t
	err := unix.Statx(unix.AT_FDCWD, name, unix.AT_SYMLINK_NOFOLLOW, unix.STATX_BTIME, &info)
	return time.Unix(info.Btime.Sec, int64(info.Btime.Nsec)), err == nil && info.Mask&unix.STATX_BTIME != 0
}
