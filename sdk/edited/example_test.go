package edited_test

import (
	"fmt"

	"github.com/rba/rba/sdk/edited"
)

func ExampleMatch() {
	fmt.Println(edited.Match("docs/guide/start.mdx", "docs/*.md", "docs/**/*.{md,mdx}"))
	// Output: true <nil>
}
