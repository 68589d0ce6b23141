package secret_test

import (
	"fmt"
	"strings"

	"github.com/rba/rba/sdk/secret"
)

func Example() {
	token := "ghp_" + strings.Repeat("x7Kq", 9)
	command := "GH_TOKEN=" + token + " gh pr list"

	for _, match := range secret.Find(command) {
		fmt.Println(match.Kind, "at byte", match.Start)
	}
	masked := secret.Mask(command)
	fmt.Println(masked)
	fmt.Println(secret.CountMasks(masked))
	// Output:
	// github-token at byte 9
	// GH_TOKEN=[masked:github-token] gh pr list
	// 1
}

func ExampleMaskForLog() {
	fmt.Println(secret.MaskForLog("PGPASSWORD=letmein psql app"))
	// Output: PGPASSWORD=[masked:secret-value] psql app
}
