package contextlog_test

import (
	"fmt"

	"github.com/rba/rba/sdk/contextlog"
)

func ExampleParse() {
	log := contextlog.Parse(`
## 2026-03-02: Add the importer
- Blocker: no sample data
- Blocker: no queue credentials

## March 4, 2026: Move billing
- Resolved: no sample data
`)
	fmt.Println(log.Entries[0].Title)
	fmt.Println(log.Blockers)
	// Output:
	// March 4, 2026: Move billing
	// [no queue credentials]
}
