package validate

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkSamples checks the 60 sample plugins in one run.
func BenchmarkSamples(b *testing.B) {
	dir := copySamples(b)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Paths(dir); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkCatalog shows whether the cost of an entry stays the same as a catalog grows.
func BenchmarkCatalog(b *testing.B) {
	for _, size := range []int{100, 1000, 10_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			var files Example
			for i := range size {
				named := strings.NewReplacer("hooks/lint", fmt.Sprint("hooks/lint-", i), `"name": "lint"`, fmt.Sprintf(`"name": "lint-%d"`, i))
				for _, file := range soundHook {
					files = append(files, ExampleFile{Path: named.Replace(file.Path), Text: named.Replace(file.Text)})
				}
			}
			dir := onDisk(b, files)
			b.ReportAllocs()
			for b.Loop() {
				if report, err := Paths(dir); err != nil || len(report.Results) != size+1 || report.Fails(true) {
					b.Fatalf("the catalog is not sound: %v", err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*size), "µs/entry")
		})
	}
}
