package secret_test

import (
	"fmt"
	"os"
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

func ExampleValues() {
	values := secret.Values(".env", "PORT=3000\nDB_PASSWORD=postgres\nSMTP_PASSWORD=Summer2024\n")
	fmt.Println(values)
	fmt.Println(secret.NewMasker(values).Mask("postgres on 3000, mail refused Summer2024"))
	// Output:
	// [SMTP_PASSWORD]
	// postgres on 3000, mail refused [masked:secret-value]
}

func ExampleMasker_NewWriter() {
	masker := secret.NewMasker([]secret.Value{{Name: "SMTP_PASSWORD", Text: "Summer2024"}})
	w := masker.NewWriter(os.Stdout)
	defer w.Close()
	fmt.Fprint(w, "mail refused Summ")
	fmt.Fprint(w, "er2024\n")
	// Output: mail refused [masked:secret-value]
}
