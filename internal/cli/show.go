package cli

import (
	"cmp"
	"path"
	"strings"

	"github.com/urfave/cli/v2"

	"flakegen/catalog"
	"flakegen/generator"
	"flakegen/internal/base/fault"
	"flakegen/internal/base/quote"
	"flakegen/internal/install"
	"flakegen/schema"
)

func (a *app) showCommand() *cli.Command {
	return &cli.Command{
		Name:      "show",
		Usage:     "show a flake's settings, permissions and tools, what its installations may do, or a bundle's flakes",
		ArgsUsage: "NAME",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "full", Usage: "show each tool's whole description", DisableDefaultText: true},
			jsonFlag(),
		},
		Action: a.show,
	}
}

func (a *app) show(c *cli.Context) error {
	if c.NArg() != 1 {
		return fault.Input("specify one name; see: flakegen list")
	}
	name := c.Args().First()
	all, err := a.lookup(a.dir)
	if err != nil {
		return err
	}
	bundle, err := all.Bundle(name)
	if err != nil {
		return err
	}
	if bundle == nil {
		flake, err := a.flakeOrInstalled(all, name)
		if err != nil {
			return err
		}
		return a.showFlake(c, flake)
	}
	flakes, err := all.Resolve([]string{name})
	switch {
	case err != nil:
		return err
	case c.Bool("json"):
		return a.printJSON(bundle)
	}
	var members [][]string
	for _, flake := range flakes {
		members = append(members, []string{flake.Manifest.Name, flake.Manifest.Description})
	}
	return cmp.Or(a.printTitle(name, "bundle", bundle.Description), a.printSection("Flakes", members))
}

func (a *app) showFlake(c *cli.Context, flake *catalog.Flake) error {
	m, shipped, installed := flake.Manifest, flake.Shipped, a.describeInstalled(c.Context, c.Args().First())
	if c.Bool("json") {
		probe := flake.Probe
		if !probe.Describes(m) {
			probe = nil
		}
		return a.printJSON(struct {
			Shipped     bool                `json:"shipped"`
			Manifest    *schema.Manifest    `json:"manifest"`
			Permissions []string            `json:"permissions"`
			Tools       []schema.Tool       `json:"tools"`
			Probe       *schema.ProbeRecord `json:"probe,omitempty"`
			Installed   []install.Change    `json:"installed,omitempty"`
		}{shipped, m, generator.Permissions(m), append([]schema.Tool{}, flake.KnownTools()...), probe, installed})
	}
	upstream := [][]string{{"pinned to", m.Pin()}, {"licence", cmp.Or(m.Upstream.License, "not stated")}}
	if isHosted(flake) {
		upstream[0][0] = "hosted at"
	}
	if (m.IsPackage() || isHosted(flake)) && m.Upstream.Repo != "" {
		upstream = append(upstream, []string{"source", m.Upstream.Repo})
	}
	if m.Upstream.Archived {
		upstream = append(upstream, []string{"archived", "it gets no more fixes"})
	}
	if m.Upstream.ReplacedBy != "" {
		upstream = append(upstream, []string{"use instead", m.Upstream.ReplacedBy})
	}
	var settings, tools [][]string
	command := "flakegen install " + path.Join(flake.Alias, m.Name) + " --client CLIENT"
	for _, s := range install.Settings(m) {
		settings = append(settings, []string{cmp.Or(s.Mount, s.Variable), s.Kind(), s.Description})
		if s.Mount != "" && s.Needed {
			command += " " + s.Flag()
		}
	}
	for _, tool := range flake.KnownTools() {
		description := strings.Join(strings.Fields(tool.Description), " ")
		if !c.Bool("full") {
			description = quote.Short(description, 80)
		}
		tools = append(tools, []string{tool.Name, description})
	}
	return cmp.Or(a.printTitle(m.Name, catalogOf(flake, flake.Dir), m.Description),
		a.printSection("Upstream", upstream), a.printSection("Settings", settings),
		a.printSection("Credentials, of which it needs one", column(m.Credentials.Ways())),
		a.printSection("Permissions", column(generator.Permissions(m))),
		a.printSection("What is tested", column(generator.Tested(flake.Input))),
		a.printSection("Tools", tools), a.printSection("Install", [][]string{{command}}), a.printInstalled(installed))
}

// column returns a table with one line in each row.
func column(lines []string) (table [][]string) {
	for _, line := range lines {
		table = append(table, []string{line})
	}
	return table
}

func (a *app) printTitle(name, kind, description string) error {
	return a.printf("%s\n", strings.TrimSpace(name+" ("+quote.Line(kind)+")\n"+quote.Line(description)))
}

func (a *app) printSection(title string, table [][]string) error {
	if len(table) == 0 {
		return nil
	}
	return cmp.Or(a.printf("\n%s\n", title), a.printColumns("  ", table))
}
