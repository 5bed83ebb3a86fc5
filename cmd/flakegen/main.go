// Command flakegen turns MCP servers into pinned, hardened and tested containers.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"flakegen/internal/cli"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	// The first signal starts the clean-up; a second one ends the process at once.
	context.AfterFunc(ctx, stop)
	// A client that closes stdout must cause a write error and a clean-up, not a sudden end.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(cli.Run(ctx, os.Args, os.Environ(), cli.Stdio{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}))
}
