// Package cli is the command line: flags, printing and exit codes, with one file per command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"runtime/debug"
	"slices"
	"syscall"

	"github.com/urfave/cli/v2"

	"flakegen/internal/base/environ"
	"flakegen/internal/base/fault"
	"flakegen/internal/base/quote"
	"flakegen/internal/docker/engine"
)

// version is set by the linker in releases.
var version string

// codeInterrupted is what shells report for Ctrl-C.
const codeInterrupted = 130

// Stdio is the three standard streams. Results go to Out, progress to Err.
type Stdio struct {
	In       io.Reader
	Out, Err io.Writer
}

// Run runs one command line, whose first word is the program's name, and returns the exit code.
// If that word is flakegen's absolute path, a watchdog runs it to clean up after a kill.
func Run(ctx context.Context, args, env []string, stdio Stdio) int {
	a := &app{env: environ.Parse(env), streams: newStreams(stdio), engines: &engines{connected: map[string]*engine.Engine{}}}
	defer func() { _ = a.flush() }()
	if filepath.IsAbs(args[0]) {
		a.program = args[0]
	}
	defer a.engines.close()
	root := a.root()
	err := root.RunContext(ctx, append([]string{root.Name}, a.flagsFirst(root, args[1:])...))
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		_, _ = fmt.Fprintln(a.Err, "flakegen: interrupted")
		return codeInterrupted
	case readerLeft(err):
		return fault.Code(err)
	}
	_, _ = fmt.Fprintln(a.Err, "flakegen:", quote.Terminal(err.Error()))
	return fault.Code(err)
}

// readerLeft reports whether the program that reads stdout has closed it, as head does. That needs no message.
func readerLeft(err error) bool {
	write, ok := errors.AsType[*fs.PathError](err)
	return ok && write.Path == "/dev/stdout" && errors.Is(write, syscall.EPIPE)
}

// Version names this build of flakegen.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "devel"
}

func (a *app) root() *cli.App {
	root := &cli.App{
		Name:      "flakegen",
		HelpName:  "flakegen",
		Usage:     "turn MCP servers into pinned, hardened and tested containers",
		UsageText: "flakegen [--dir DIR] COMMAND",
		Description: "A flake is a folder that runs one MCP server in a container. The gate is the test that each flake must pass:\n" +
			"it starts the server and checks its answers. For a command's flags and examples, run: flakegen COMMAND --help",
		Version: Version(),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "dir", Value: "flakes", Destination: &a.dir,
				Usage: "look for flakes in `DIR` first, then in the shipped catalog"},
			&cli.BoolFlag{Name: "version", Usage: "print the version", DisableDefaultText: true},
			helpFlag(),
		},
		Commands: slices.Concat(a.makeCommands(), a.gateCommands(), a.publishCommands(), a.useCommands(),
			inCategory("Use", a.completionCommands()...)),
		Reader: a.In, Writer: a.Out, ErrWriter: a.Err,
		// The library's own help and version flags are globals, which parallel runs would share.
		HideHelp: true, HideVersion: true,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
		OnUsageError:              usageError,
		Action:                    a.noCommand,
	}
	for _, command := range root.Commands {
		command.HideHelp, command.OnUsageError, command.Before = true, usageError, a.checkDir
		command.Flags = append(command.Flags, helpFlag())
		addExamples(command)
	}
	return root
}

func helpFlag() cli.Flag {
	return &cli.BoolFlag{Name: "help", Aliases: []string{"h"}, Usage: "show help", DisableDefaultText: true}
}

func jsonFlag() cli.Flag {
	return &cli.BoolFlag{Name: "json", Usage: "print the result as JSON", DisableDefaultText: true}
}

func usageError(c *cli.Context, err error, _ bool) error {
	return fault.Input("%w; see: %s --help", err, c.Command.HelpName)
}

func (a *app) noCommand(c *cli.Context) error {
	switch name := c.Args().First(); {
	case c.Bool("version"):
		return a.printf("flakegen %s\n", c.App.Version)
	case name == "help" && c.App.Command(c.Args().Get(1)) != nil:
		return cli.ShowCommandHelp(c, c.Args().Get(1))
	case name == "" || name == "help":
		return cli.ShowAppHelp(c)
	default:
		return fault.Input("unknown command %q; %s", name, suggest(c.App, name))
	}
}
