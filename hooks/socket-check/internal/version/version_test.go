package version

import (
	"strings"
	"testing"
)

func TestBest(t *testing.T) {
	versions := strings.Fields("0.0.3 0.0.4 0.2.1 0.2.9 0.3.0 1.0.0 1.2.0 1.2.9 1.10.0 2.0.0-rc.1 2.0.0 2.1 2.1.post1 3.0.0b1")
	for dialect, cases := range map[Dialect]map[string]string{
		Semver: {
			"^1.2": "1.10.0", "^0.2.1": "0.2.9", "^0.0.3": "0.0.3", "^0": "0.3.0", "~1.2.0": "1.2.9", "~1": "1.10.0", "1": "1.10.0", "1.2.x": "1.2.9",
			">=1 <2": "1.10.0", "<=1.2": "1.2.9", ">1.2 <2": "1.10.0", "1.0.0 - 1.2": "1.2.9", "^0.2 || ~1.2": "1.2.9", "v1.0.0": "1.0.0", "*": "2.1.post1",
			"^9": "", "next": "", ">=": "", "2.0.0-rc.1": "", "<2.0.0-0": "1.10.0",
		},
		Padded: {
			"": "2.1.post1", ">=1,<2": "1.10.0", "<=1.2": "1.2.0", "==1.2": "1.2.0", "==1.2.*": "1.2.9", "~=1.2": "1.10.0", "~=1.2.0": "1.2.9",
			"~> 1.2.0": "1.2.9", ">= 1, < 2, != 1.10.0": "1.2.9", ">=3": "", "=>1": "",
		},
	} {
		for versionRange, want := range cases {
			if got := dialect.Best(versions, versionRange); got != want {
				t.Errorf("dialect %d, %q: got %q, want %q", dialect, versionRange, got, want)
			}
		}
	}
}
