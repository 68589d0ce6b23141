// Command rba scaffolds, validates, tests, catalogs, compiles and installs Claude Code hooks.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

const (
	// cleanUpTime is how long an interrupted command has to end its hooks and remove its scratch folders.
	cleanUpTime     = 2 * time.Second
	exitInterrupted = 130
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() {
		stop() // a second signal ends the process at once
		time.Sleep(cleanUpTime)
		os.Exit(exitInterrupted)
	})
	os.Exit(run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
