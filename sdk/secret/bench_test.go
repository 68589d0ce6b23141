package secret

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

// BenchmarkNearMisses shows that the cost per byte does not grow with the text, even for text made of near misses.
func BenchmarkNearMisses(b *testing.B) {
	masker := NewMasker(knownValues)
	for name, unit := range map[string]string{
		"code":      "\tif err := load(cfg.Token, \"key\"); err != nil { // retry: a=b\n",
		"prefixes":  "sk-ant-",
		"jwts":      "eyJ-",
		"labels":    "AccountKey=",
		"names":     "token=",
		"fields":    "value:",
		"stores":    `SecretString: "\`,
		"colons":    "a:",
		"urls":      "a://b:",
		"headers":   "-----BEGIN PRIVATE KEY-----",
		"footers":   "-----END PRIVATE KEY-----",
		"key lines": "{B64}\n",
		"base64":    "{B64}+",
		"flags":     " --token",
		"arguments": "mysql -u {A12} ",
		"heredocs":  "a <<b\n",
		"cells":     "Key  Value\n---  ---\n" + strings.Repeat("a  ", 1000) + "\n",
		"blocks":    "apiVersion: v1\ndata:\n",
		"colours":   "\x1b[1mtoken\x1b[0m=",
	} {
		for _, size := range []int{1 << 18, 1 << 21} {
			unit := filled(unit)
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprintf("%s/%dKB", name, size>>10), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					w := masker.NewWriter(io.Discard)
					_, _ = io.WriteString(w, text)
					_ = w.Close()
					MaskForLog(text)
					Values(".env", text)
				}
			})
		}
	}
}
