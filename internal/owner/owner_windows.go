package owner

import "io/fs"

// IsUser is asked only about the temporary folder, and on Windows each user has their own.
func IsUser(fs.FileInfo) bool { return true }
