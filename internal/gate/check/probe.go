package check

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"flakegen/internal/base/tail"
	"flakegen/internal/gate/probe"
	"flakegen/internal/mcp/transport"
	"flakegen/schema"
)

const (
	// callsPerTimeout divides the time for the whole probe into the time for one call.
	callsPerTimeout = 5
	// afterContact is how long a call may go on once it has tried a host. Libraries retry for much longer.
	afterContact = 400 * time.Millisecond
)

// Probing makes a check call every tool with made-up arguments. Use it only on a server that can harm nothing.
type Probing struct {
	Sandbox probe.Sandbox
	Network Watcher
	// Reaches, unless empty, are the only calls to make.
	Reaches []schema.Reach
}

// A Watcher sees what a server tries to reach.
type Watcher interface {
	// Take returns all that was tried since the last Take.
	Take(ctx context.Context) ([]probe.Contact, error)
	// Tried delivers a value once there is something to take.
	Tried() <-chan struct{}
}

// callLog keeps what the server prints during one call.
type callLog struct{ current atomic.Pointer[tail.Log] }

func (l *callLog) Write(p []byte) (int, error) {
	if log := l.current.Load(); log != nil {
		return log.Write(p)
	}
	return len(p), nil
}

// prober calls the tools of one check.
type prober struct {
	*check
	// retried contains what abandoned calls tried, and may try again during later calls.
	retried []probe.Contact
}

// probeTools calls each tool once. All the calls together count as one step.
func (c *check) probeTools(ctx context.Context) (err error) {
	p, report := &prober{check: c}, &probe.Report{Calls: []probe.Call{}}
	if report.AtStart, err = c.Probing.Network.Take(ctx); err != nil {
		return err
	}
	end := time.Now().Add(c.Timeout)
	var last error
	for _, tool := range c.report.Tools {
		arguments := c.Probing.Sandbox.Arguments(tool.InputSchema)
		call := probe.Call{Outcome: probe.Skipped, AddressArgument: arguments.Address}
		if time.Now().Before(end) {
			if last = p.recover(ctx, last); last != nil {
				end = time.Time{}
				if _, judged := AsFailure(last); !judged {
					return last
				}
				c.warn("the probe ended early, because the server did not start again: %s", last)
			} else if call, last, err = p.call(ctx, tool, arguments); err != nil {
				return err
			}
		}
		call.Tool = c.mask.Hide(tool.Name)
		report.Calls = append(report.Calls, call)
	}
	c.report.Probe = report
	return nil
}

// call probes one tool. ended is what ended the request, unless that was an answer.
func (p *prober) call(ctx context.Context, tool schema.Tool, arguments probe.Arguments) (_ probe.Call, ended, err error) {
	log := &tail.Log{Mask: p.mask}
	p.callLog.current.Store(log)
	result, ended := p.request(ctx, tool, arguments.Values)
	answer := probe.ReadResult(result)
	if refused, ok := errors.AsType[*refusal](ended); ok {
		if answer, ended = (probe.Answer{Failed: true, Text: refused.Error()}), nil; refused.rpc != nil {
			answer.Text = refused.rpc.Message + "\n" + string(refused.rpc.Data)
		}
	} else if failure, judged := AsFailure(ended); judged {
		answer = answerOf(failure)
	} else if ended != nil {
		return probe.Call{}, nil, ended
	}
	if answer.Contacts, err = p.Probing.Network.Take(ctx); err != nil {
		return probe.Call{}, nil, err
	}
	if answer.Silent {
		p.retried = append(p.retried, answer.Contacts...)
	} else if !answer.Failed {
		answer.Contacts = slices.DeleteFunc(answer.Contacts, func(c probe.Contact) bool { return slices.Contains(p.retried, c) })
	}
	answer.Text, answer.Log = p.mask.Hide(answer.Text), log.String()
	return p.Probing.Sandbox.Judge(tool.Name, arguments, answer), ended, nil
}

func answerOf(failure *Failure) probe.Answer {
	answer := probe.Answer{Text: failure.Message, Failed: failure.Kind != Timeout, Silent: failure.Kind == Timeout}
	switch {
	case answer.Silent:
		answer.Text = ""
	case failure.OutOfMemory:
		answer.Fault = probe.OutOfMemory
	case failure.Kind == StrayOutput:
		answer.Fault = probe.StrayOutput
	}
	return answer
}

// request makes one call, and gives it up soon after the server has tried a host.
func (p *prober) request(ctx context.Context, tool schema.Tool, arguments params) (json.RawMessage, error) {
	ctx, cancel := withLimit(ctx, p.Timeout/callsPerTimeout)
	ctx, giveUp := context.WithCancelCause(ctx)
	watched := make(chan struct{})
	defer func() {
		cancel()
		<-watched
	}()
	go func() {
		defer close(watched)
		defer giveUp(overdue(afterContact))
		select {
		case <-ctx.Done():
		case <-p.Probing.Network.Tried():
			select {
			case <-ctx.Done():
			case <-time.After(afterContact):
			}
		}
	}()
	return p.callTool(ctx, tool, arguments)
}

func (p *prober) callTool(ctx context.Context, tool schema.Tool, arguments params) (result json.RawMessage, err error) {
	if p.session.revision == transport.Stateless {
		ctx = withArgumentHeaders(ctx, tool, arguments)
	}
	err = p.session.request(ctx, "tools/call", params{"name": tool.Name, "arguments": arguments}, &result)
	return result, err
}

// recover makes the server ready for another call, after one that ended without an answer.
func (p *prober) recover(ctx context.Context, ended error) error {
	failure, judged := AsFailure(ended)
	if !judged {
		return nil
	}
	if failure.Kind == Timeout {
		// Waiting for a busy server is worth about as much time as starting another takes.
		wait, cancel := withLimit(ctx, max(p.report.FirstAnswer, time.Second))
		defer cancel()
		err := p.session.request(wait, "ping", params{}, &struct{}{})
		if _, refused := errors.AsType[*refusal](err); err == nil || refused {
			return nil
		}
	}
	if err := p.stop(); err != nil {
		return err
	}
	if _, err := p.handshake(ctx); err != nil {
		return err
	}
	p.retried = nil
	_, err := p.Probing.Network.Take(ctx) // the first start has shown these
	return err
}
