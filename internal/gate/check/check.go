// Package check talks to an MCP server, over stdio or HTTP, and returns a strict verdict. It knows nothing of
// flakes or containers.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"flakegen/internal/base/secret"
	"flakegen/internal/base/tail"
	"flakegen/internal/mcp/transport"
	"flakegen/schema"
)

// DefaultTimeout is how long a check waits for each step.
const DefaultTimeout = 60 * time.Second

// Target says how to reach a server: on the stdio of a process, at an endpoint, or at the
// endpoint of a process that must be started first.
type Target struct {
	// Start may be called twice, since a refused handshake is retried on a fresh process.
	Start    func(ctx context.Context, stderr io.Writer) (transport.Process, error)
	Endpoint *transport.Endpoint
}

// Plan says what a server must do.
type Plan struct {
	Name string
	// Timeout limits each step: the start with the handshake, each whole list, and each call.
	Timeout time.Duration
	// Names, unless empty, are the tools that it must list, no more and no fewer.
	Names []string
	// Tools, unless nil, are the definitions that it must list.
	Tools []schema.Tool
	// Reword is as smoke.reword. It applies to the listed tools when they are compared with Tools.
	Reword map[string]string
	// ToolsOptional passes a server that has only resources or prompts.
	ToolsOptional bool
	Calls         []Call
	// Probing, unless nil, replaces all that follows the list of tools.
	Probing *Probing
	// WatchEOF warns of a server that keeps running once its stdin has ended.
	WatchEOF bool
	// Finally, unless nil, is a last check, made on a server that has passed and is still running.
	Finally func(context.Context) error
	// Secrets are the values to keep out of the report.
	Secrets []string
	// Hints contains advice to add to a failure of each kind.
	Hints map[Kind]string
}

// check is one run of a plan.
type check struct {
	Plan
	target  Target
	report  *Report
	mask    secret.Mask
	log     *tail.Log
	callLog callLog
	process transport.Process
	session *session
	started time.Time
	// toolsRefusal is the error that a server returned in place of its tools.
	toolsRefusal *refusal
}

// Check runs the plan. A failing server is a Report; the error is for a check that could not
// run, or was interrupted. The server has been stopped when it returns.
func Check(ctx context.Context, target Target, plan Plan) (*Report, error) {
	plan.Timeout = cmp.Or(plan.Timeout, DefaultTimeout)
	c := &check{Plan: plan, target: target, mask: secret.NewMask(plan.Secrets), report: &Report{Transport: schema.Stdio}}
	c.log = &tail.Log{Mask: c.mask}
	began := time.Now()
	err := c.run(ctx)
	if err == nil && plan.Finally != nil {
		err = plan.Finally(ctx)
	}
	if err == nil && plan.WatchEOF && target.Endpoint == nil {
		c.watchEOF(ctx)
	}
	// What a server prints while it is being stopped says nothing about its failure.
	ending := c.log.Ending("the end of its stderr")
	c.report.Stderr = c.log.String()
	stopErr := c.stop()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	failure, judged := AsFailure(err)
	switch {
	case stopErr != nil:
		return nil, stopErr
	case judged:
		c.report.Failure = c.explain(failure, ending)
	case err != nil:
		return nil, err
	}
	c.report.Name, c.report.Elapsed = c.mask.Hide(plan.Name), time.Since(began)
	c.hideSecrets()
	return c.report, nil
}

func (c *check) run(ctx context.Context) error {
	offers, err := c.handshake(ctx)
	if err != nil {
		return err
	}
	if err := c.listTools(ctx, offers); err != nil {
		return err
	}
	if c.Probing != nil && len(c.Probing.Reaches) > 0 {
		return c.reachHosts(ctx)
	}
	if c.Probing != nil {
		return c.probeTools(ctx)
	}
	if len(c.report.Tools) == 0 {
		return c.withoutTools(ctx, offers)
	}
	if err := c.compare(); err != nil {
		return err
	}
	if err := c.makeCalls(ctx); err != nil {
		return err
	}
	return c.listOthers(ctx, offers, min(c.Timeout, optionalTimeout))
}

func (c *check) withoutTools(ctx context.Context, offers capabilities) error {
	if err := c.listOthers(ctx, offers, c.Timeout); err != nil {
		return err
	}
	resources, prompts := len(c.report.Resources), len(c.report.Prompts)
	names := slices.Concat(c.report.Resources, c.report.Prompts)
	switch i := slices.IndexFunc(names, hasControl); {
	case c.toolsRefusal != nil && (len(names) == 0 || !c.ToolsOptional):
		return Fail(NoTools, "%s; some servers have no tools until a variable is set", c.toolsRefusal)
	case len(names) == 0:
		return Fail(NoTools, "the server lists no tools, resources or prompts; some servers list none until a variable is set")
	case i >= 0:
		// These names take the place of the tools' in the manifest.
		return Fail(Protocol, "the resource or prompt name %q contains a control character", c.mask.Excerpt(names[i]))
	case !c.ToolsOptional:
		return Fail(NoTools, "the server lists no tools (resources: %d, prompts: %d)", resources, prompts)
	case c.toolsRefusal != nil:
		c.warn("%s", c.toolsRefusal)
	}
	if err := c.compare(); err != nil {
		return err
	}
	return c.makeCalls(ctx)
}

func (c *check) start(ctx context.Context) (err error) {
	c.started = time.Now()
	if c.target.Start != nil {
		var process transport.Process
		log := io.MultiWriter(c.log, &c.callLog)
		if process, err = c.target.Start(ctx, log); err == nil {
			c.process = process
		}
		if err == nil && c.target.Endpoint != nil {
			go func() { _, _ = io.Copy(log, process) }() // on HTTP, stdout is just more log
		}
	}
	return err
}

func (c *check) stop() (err error) {
	c.hangUp()
	if c.process != nil {
		err, c.process = c.process.Close(), nil
	}
	return err
}

func (c *check) hangUp() {
	if c.session != nil {
		_ = c.session.conn.Close()
		c.session = nil
	}
}

// eofGrace is how long the official clients wait before they send a signal.
const eofGrace = 2 * time.Second

func (c *check) watchEOF(ctx context.Context) {
	c.hangUp()
	_ = c.process.CloseWrite()
	ctx, cancel := context.WithTimeout(ctx, eofGrace)
	defer cancel()
	if _, err := c.process.Wait(ctx); errors.Is(err, context.DeadlineExceeded) {
		c.warn("the server still runs %s after its stdin ended, so it will outlive its clients; exit on EOF", eofGrace)
	}
}

func (c *check) warn(format string, args ...any) {
	c.report.Warnings = append(c.report.Warnings, fmt.Sprintf(format, args...))
}

// explain adds the plan's advice to a failure, and the server's log if that may show the cause.
func (c *check) explain(failure *Failure, ending string) *Failure {
	whole := *failure
	if hint := c.Hints[whole.Kind]; hint != "" {
		whole.Message += "\n" + hint
	}
	if !slices.Contains([]Kind{StrayOutput, BadTools, ToolsDiffer}, whole.Kind) {
		whole.Message += ending
	}
	return &whole
}

func (c *check) hideSecrets() {
	r := c.report
	r.ToolNames = schema.ToolNames(r.Tools)
	texts := []*string{&r.Server.Name, &r.Server.Version}
	for _, list := range [][]string{r.ToolNames, r.Resources, r.Prompts, r.Warnings} {
		for i := range list {
			texts = append(texts, &list[i])
		}
	}
	failures := []*Failure{r.Failure}
	for i := range r.Calls {
		texts, failures = append(texts, &r.Calls[i].Name), append(failures, r.Calls[i].Failure)
	}
	for _, failure := range failures {
		if failure != nil {
			texts = append(texts, &failure.Message, &failure.Line)
		}
	}
	for _, text := range texts {
		*text = c.mask.Hide(*text)
	}
}
