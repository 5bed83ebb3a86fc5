package cli

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/urfave/cli/v2"

	"flakegen/catalog"
	"flakegen/internal/base/fault"
	"flakegen/internal/gate/check"
	"flakegen/internal/gate/pipeline"
	"flakegen/internal/gate/report"
)

func (a *app) smokeCommand() *cli.Command {
	return &cli.Command{
		Name:      "smoke",
		Usage:     "test flakes, or any other MCP server, with the gate",
		ArgsUsage: "NAME... | --all | --image REF [-- ARG...] | --url URL | -c SUITE | -- COMMAND...",
		Flags: append([]cli.Flag{
			everyFlakeFlag(), allowUncheckedFlag(), onlineFlag(),
			&cli.BoolFlag{Name: "record", DisableDefaultText: true,
				Usage: "save the server's tools in flake.yaml and tools.json, and the result of --probe in probe.json"},
			&cli.BoolFlag{Name: "probe", DisableDefaultText: true,
				Usage: "also call every tool of a flake with made-up arguments, in a sandbox with no way out"},
			&cli.StringFlag{Name: "image", Usage: "test the image `REF`, without a network"},
			&cli.StringFlag{Name: "url", Usage: "test the server at `URL`; if there is a COMMAND, start it first"},
			&cli.StringFlag{Name: "config", Aliases: []string{"c"}, Usage: "test the servers and tool calls in the file `SUITE`"},
			&cli.DurationFlag{Name: "timeout", Usage: "wait at most `DURATION` for each step",
				DefaultText: "the manifest's smoke.timeout, or " + check.DefaultTimeout.String()},
			&cli.IntFlag{Name: "jobs", Aliases: []string{"j"}, Usage: "test `N` flakes at the same time",
				Value: min(8, runtime.NumCPU()+1), DefaultText: "the number of cores plus 1, at most 8"},
			&cli.StringSliceFlag{Name: "env", Aliases: []string{"e"},
				Usage: "pass `NAME=VALUE` to an image, command or hosted flake; NAME alone takes the value from the environment"},
			&cli.StringFlag{Name: "transport", Usage: "connect to a URL or image with `TRANSPORT`: http or sse",
				DefaultText: "sse if the path ends in /sse"},
			&cli.IntFlag{Name: "port", Usage: "connect to the image over HTTP on `PORT`", DefaultText: "stdio"},
			&cli.StringFlag{Name: "path", Usage: "connect to the image's HTTP endpoint at `PATH`", DefaultText: "/mcp, or /sse"},
			&cli.StringFlag{Name: "ready", Usage: "before the test, wait until `PATH` or a URL returns a 2xx status"},
			&cli.StringFlag{Name: "bearer-token-env", Usage: "send the bearer token that is in the variable `NAME`"},
			&cli.BoolFlag{Name: "allow-no-tools", Usage: "accept a server that has only resources or prompts", DisableDefaultText: true},
		}, reporterFlags()...),
		Action: a.smoke,
	}
}

// smokeWay is one way of specifying the servers to test.
type smokeWay struct {
	name  string
	given bool
	// flags are those that it takes, in addition to the ones that all ways take.
	flags []string
	run   func(*cli.Context, *smokeRun) error
}

func (a *app) smokeWay(c *cli.Context) (smokeWay, error) {
	ways := []smokeWay{
		{"flakes", c.NArg() > 0 || c.Bool("all"),
			[]string{"record", "probe", "online", "jobs", "env", "allow-unchecked"}, a.smokeFlakes},
		{"--image", c.IsSet("image"),
			[]string{"env", "transport", "port", "path", "ready", "bearer-token-env", "allow-no-tools"}, a.smokeImage},
		{"--url", c.IsSet("url"), []string{"env", "transport", "ready", "bearer-token-env", "allow-no-tools"}, a.smokeServer},
		{"a suite", c.IsSet("config"), []string{"allow-no-tools"}, a.smokeSuite},
		{"a command", len(a.trailing) > 0 && !c.IsSet("image") && !c.IsSet("url"), []string{"env", "allow-no-tools"}, a.smokeServer},
	}
	given := slices.DeleteFunc(slices.Clone(ways), func(w smokeWay) bool { return !w.given })
	if len(given) != 1 {
		return smokeWay{}, fault.Input("specify one of: names, --all, --image, --url, -c, or -- and a command; " +
			"see: flakegen smoke --help")
	}
	for _, way := range ways {
		for _, flag := range way.flags {
			if c.IsSet(flag) && !slices.Contains(given[0].flags, flag) {
				return smokeWay{}, fault.Input("--%s cannot be used with %s; see: flakegen smoke --help", flag, given[0].name)
			}
		}
	}
	if c.IsSet("timeout") && c.Duration("timeout") <= 0 || c.Int("jobs") < 1 {
		return smokeWay{}, fault.Input("--timeout and --jobs must be greater than 0")
	}
	return given[0], nil
}

// smokeRun gathers the cases of one run.
type smokeRun struct {
	*reporting
	cases []report.Case
}

// add records a case, and prints it immediately if the output is for people.
func (r *smokeRun) add(ctx context.Context, c report.Case) error {
	if r.cases = append(r.cases, c); r.pretty && ctx.Err() == nil {
		return r.app.printf("%s", report.Describe(c))
	}
	return ctx.Err()
}

func (a *app) smoke(c *cli.Context) error {
	way, err := a.smokeWay(c)
	if err != nil {
		return err
	}
	run := &smokeRun{}
	if run.reporting, err = a.newReporting(c); err != nil {
		return err
	}
	if err := way.run(c, run); err != nil {
		return err
	}
	if run.pretty {
		err = a.printf("%s", report.Total(run.cases))
	}
	return errors.Join(run.finish(run.cases), err)
}

func (a *app) smokeFlakes(c *cli.Context, run *smokeRun) error {
	cat, names, err := a.chosen(c)
	if err != nil {
		return err
	}
	if len(names) == 1 {
		if flake, err := cat.Load(names[0]); err != nil {
			return err
		} else if err := checkOnline(c, []*catalog.Flake{flake}); err != nil {
			return err
		}
	}
	line, err := a.pipelineFor(c.Context, cat, names, c.StringSlice("env"))
	if err != nil {
		return err
	}
	line.Online = c.Bool("online")
	options := pipeline.Options{Record: c.Bool("record"), Probe: c.Bool("probe"), Timeout: c.Duration("timeout")}
	cases := line.Smoke(c.Context, cat, names, c.Int("jobs"), options)
	line.Builder.Progress.Close()
	for _, result := range cases {
		if err := run.add(c.Context, result); err != nil {
			return err
		}
	}
	return nil
}
