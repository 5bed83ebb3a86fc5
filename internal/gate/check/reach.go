package check

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"flakegen/internal/base/quote"
	"flakegen/internal/gate/probe"
	"flakegen/schema"
)

// afterReply is how long a host is awaited once a call has ended. A connection through the proxy seems open to the
// server before the proxy has tried the host.
const afterReply = 2 * time.Second

// reachHosts makes the calls that must try a host. Each call is one step.
func (c *check) reachHosts(ctx context.Context) error {
	p, report := &prober{check: c}, &probe.Report{}
	var last error
	for _, wanted := range c.Probing.Reaches {
		if err := p.recover(ctx, last); err != nil {
			return err
		}
		result := probe.Reach{Tool: wanted.Tool, Host: wanted.Host}
		var err error
		if result.Miss, last, err = p.reach(ctx, wanted); err != nil {
			return err
		}
		report.Reaches = append(report.Reaches, result)
	}
	c.report.Probe = report
	return nil
}

// reply is how a request ended.
type reply struct {
	result json.RawMessage
	err    error
}

// reach makes one call, and gives it up once it has tried its host. miss says what happened instead. ended is what
// ended the request, unless that was an answer.
func (p *prober) reach(ctx context.Context, wanted schema.Reach) (miss string, ended, err error) {
	i := slices.Index(schema.ToolNames(p.report.Tools), wanted.Tool)
	if i < 0 {
		return "the server has no such tool", nil, nil
	}
	tool, arguments := p.report.Tools[i], wanted.Args
	if arguments == nil {
		arguments = p.Probing.Sandbox.Arguments(tool.InputSchema).Values
	}
	if _, err := p.Probing.Network.Take(ctx); err != nil { // what came before is not this call's
		return "", nil, err
	}
	call, cancel := withLimit(ctx, p.Timeout)
	defer cancel()
	call, giveUp := context.WithCancelCause(call)
	var end reply
	replied := make(chan struct{})
	go func() {
		defer close(replied)
		end.result, end.err = p.callTool(call, tool, arguments)
	}()
	contacts, reached, err := p.awaitHost(ctx, wanted.Host, replied)
	giveUp(overdue(afterContact))
	<-replied
	if !reached {
		miss = p.describeMiss(contacts, end)
	}
	if _, refused := errors.AsType[*refusal](end.err); refused {
		end.err = nil
	}
	return miss, end.err, err
}

// awaitHost collects what the server tries, until that is the host or the call has been over for a while.
func (p *prober) awaitHost(
	ctx context.Context, host string, replied <-chan struct{},
) (contacts []probe.Contact, reached bool, err error) {
	var grace <-chan time.Time
	for over := false; !over && !reached && err == nil; {
		select {
		case <-p.Probing.Network.Tried():
		case <-replied:
			replied, grace = nil, time.After(afterReply)
		case <-grace:
			over = true
		}
		var taken []probe.Contact
		taken, err = p.Probing.Network.Take(ctx)
		contacts = append(contacts, taken...)
		reached = slices.ContainsFunc(taken, func(c probe.Contact) bool { return c.Connects(host) })
	}
	return contacts, reached, err
}

func (p *prober) describeMiss(contacts []probe.Contact, end reply) string {
	text := probe.ReadResult(end.result).Text
	if end.err != nil {
		text = end.err.Error()
	}
	return fmt.Sprintf("it tried %s, and ended with: %s", cmp.Or(strings.Join(probe.Entries(contacts), ", "), "no host"),
		quote.Short(quote.Line(p.mask.Hide(text)), 300))
}
