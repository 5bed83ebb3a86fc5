package cli

import "github.com/urfave/cli/v2"

func (a *app) gateCommands() []*cli.Command {
	return inCategory("Gate")
}
