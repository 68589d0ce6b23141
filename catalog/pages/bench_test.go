package pages

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"
)

// BenchmarkSite loads, checks and writes catalogs of 1,000 and 10,000 entries, and reports how
// time and peak heap grow. Ten times the entries should cost at most twelve times as much.
func BenchmarkSite(b *testing.B) {
	small, large := writeCatalog(b, manyFiles(1000)), writeCatalog(b, manyFiles(10_000))
	for b.Loop() {
		smallTime, smallHeap := measure(b, small)
		largeTime, largeHeap := measure(b, large)
		b.ReportMetric(smallTime.Seconds(), "s/1k")
		b.ReportMetric(largeTime.Seconds()/smallTime.Seconds(), "time-10k/1k")
		b.ReportMetric(largeHeap/smallHeap, "heap-10k/1k")
		b.ReportMetric(largeHeap/(1<<20), "MB/10k")
	}
}

func measure(b *testing.B, dir string) (took time.Duration, peakHeap float64) {
	out, done := b.TempDir(), make(chan struct{})
	runtime.GC()
	start := time.Now()
	go func() {
		defer close(done)
		must(openSite(b, dir).HTML().Write(b.Context(), out))
	}()
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for tick := time.Tick(2 * time.Millisecond); ; {
		select {
		case <-done:
			return time.Since(start), peakHeap
		case <-tick:
			metrics.Read(heap)
			peakHeap = max(peakHeap, float64(heap[0].Value.Uint64()))
		}
	}
}
