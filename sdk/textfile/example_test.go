package textfile_test

import (
	"fmt"

	"github.com/rba/rba/sdk/textfile"
)

func ExampleLine() {
	fmt.Println(textfile.Line("build failed:\n\tno such file or directory", 24))
	// Output: build failed: no such…
}
