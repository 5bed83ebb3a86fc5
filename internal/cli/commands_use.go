package cli

import "github.com/urfave/cli/v2"

func (a *app) useCommands() []*cli.Command {
	return inCategory("Use")
}
