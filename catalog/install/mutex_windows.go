package install

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/rba/rba/sdk"
)

// lockFolder waits until no other rba works below a folder. Windows cannot lock a folder, so a
// file among the user's temporary ones stands for it.
func lockFolder(dir string) (unlock func(), err error) {
	name := fmt.Sprintf("rba-%x.lock", sha256.Sum256([]byte(strings.ToLower(sdk.RealPath(dir)))))
	return lockedfile.MutexAt(filepath.Join(os.TempDir(), name)).Lock()
}
