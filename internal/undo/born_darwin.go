package undo

import (
	"time"

	"golang.org/x/sys/unix"
)

func birth(name string) (time.Time, bool) {
	var info unix.Stat_t
	err := unix.Lstat(name, &info)
	return time.Unix(info.Btim.Unix()), err == nil
}
