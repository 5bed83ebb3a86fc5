package cli

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"strconv"
	"text/tabwriter"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"flakegen/internal/builder"
	"flakegen/internal/fault"
	"flakegen/internal/progress"
	"flakegen/internal/quote"
	"flakegen/internal/report"
)

func (a *app) buildCommand() *cli.Command {
	return &cli.Command{
		Name:      "build",
		Usage:     "get each flake's image (present, else pulled, else built) and gate it",
		ArgsUsage: "NAME... | --all",
		Flags: append([]cli.Flag{
			&cli.BoolFlag{Name: "all", Usage: "every flake of the catalog", DisableDefaultText: true},
			&cli.IntFlag{Name: "jobs", Aliases: []string{"j"}, Usage: "work on `N` flakes at once", Value: min(8, runtime.NumCPU()+1), DefaultText: "cores + 1, at most 8"},
			&cli.BoolFlag{Name: "no-cache", Usage: "build every step again, and pull nothing but bases", DisableDefaultText: true},
			&cli.StringFlag{Name: "platform", Usage: "build for `P`, such as linux/arm64; the engine must be able to run it"},
		}, reporterFlags()...),
		Action: a.build,
	}
}

// builder connects to the engine and starts showing progress. Close its Progress before printing.
func (a *app) builder(ctx context.Context) (*builder.Builder, error) {
	docker, err := a.engine(ctx)
	if err != nil {
		return nil, err
	}
	width := 0
	if fd, ok := terminal(a.Err); ok && a.env["TERM"] != "dumb" {
		width, _, _ = term.GetSize(fd)
	}
	return &builder.Builder{Engine: docker, Env: a.env, Progress: progress.New(a.Err, width)}, nil
}

func (a *app) build(c *cli.Context) error {
	cat, names, err := a.chosen(c)
	if err != nil {
		return err
	}
	if c.Int("jobs") < 1 {
		return fault.Input("--jobs must be at least 1")
	}
	reporting, err := a.newReporting(c)
	if err != nil {
		return err
	}
	b, err := a.builder(c.Context)
	if err != nil {
		return err
	}
	b.NoCache, b.Platform = c.Bool("no-cache"), c.String("platform")
	results := b.Run(c.Context, cat, names, c.Int("jobs"))
	b.Progress.Close()
	if c.Err() != nil {
		return c.Err()
	}
	cases := make([]report.Case, len(results))
	for i, result := range results {
		cases[i] = result.Case()
	}
	if reporting.pretty {
		if err := a.printBuilds(cases); err != nil {
			return err
		}
	}
	err = reporting.finish(cases)
	if len(cases) == 1 && cases[0].Failure() != nil {
		return results[0].Err
	}
	return err
}

func (a *app) printBuilds(cases []report.Case) error {
	table := tabwriter.NewWriter(a.Out, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "FLAKE\tIMAGE\tTOOLS\tTIME\tRESULT")
	for _, c := range cases {
		tools, verdict := "-", "passed"
		if c.Smoke != nil {
			tools = strconv.Itoa(len(c.Smoke.Tools))
		}
		if failure := c.Failure(); failure != nil {
			verdict = "FAILED (" + string(failure.Kind) + ")"
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%.1fs\t%s\n", quote.Line(c.Name), cmp.Or(c.Origin, "-"), tools, c.Elapsed.Seconds(), verdict)
	}
	return table.Flush()
}
