package cache

import "io/fs"

// isOwn holds for everything in the temporary folder, since on Windows each user has their own.
func isOwn(fs.FileInfo) bool { return true }
