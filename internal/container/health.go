package container

import (
	"context"
	"errors"
	"fmt"
	"time"

	"flakegen/internal/engine"
	"flakegen/internal/smoke"
)

// Unhealthy is a container that ended, or whose healthcheck never passed.
type Unhealthy struct{ Reason string }

func (u *Unhealthy) Error() string { return u.Reason }

// AwaitHealthy runs a container's healthcheck until it passes. It does not wait for the engine's
// own runs of it, which are seconds apart, and which Podman makes only under systemd. If the error
// is Unhealthy, the output of the last run has been written to output.
func AwaitHealthy(ctx context.Context, docker *engine.Engine, name string, check *engine.Healthcheck, limit time.Duration, output *smoke.Log) error {
	command := healthCommand(check)
	if command == nil {
		return nil
	}
	waiting, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var last string
	for pause := 50 * time.Millisecond; waiting.Err() == nil; pause = min(2*pause, 400*time.Millisecond) {
		printed := &smoke.Log{Mask: output.Mask}
		stream, err := docker.Exec(waiting, name, command, printed)
		if err == nil {
			var code int
			if code, err = stream.Finish(waiting, printed); err == nil && code == 0 {
				return nil
			}
		}
		if err == nil {
			last = printed.String()
		}
		state, stateErr := docker.ContainerState(ctx, name)
		switch {
		case stateErr != nil:
			return stateErr
		case !state.Running:
			return &Unhealthy{fmt.Sprintf("exited with code %d", state.ExitCode)}
		case err != nil && waiting.Err() == nil && !errors.Is(err, engine.ErrConflict):
			return err
		}
		select {
		case <-waiting.Done():
		case <-time.After(pause):
		}
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	_, _ = output.Write([]byte(last))
	return &Unhealthy{fmt.Sprintf("did not pass its healthcheck within %s", limit)}
}

func healthCommand(check *engine.Healthcheck) []string {
	switch {
	case check == nil || len(check.Test) < 2:
		return nil
	case check.Test[0] == "CMD-SHELL":
		return []string{"/bin/sh", "-c", check.Test[1]}
	}
	return check.Test[1:]
}

// AwaitSidecar is AwaitHealthy with a smoke.Failure that says all that is known of the cause.
func AwaitSidecar(ctx context.Context, docker *engine.Engine, key, name string, check *engine.Healthcheck, limit time.Duration, mask smoke.Mask) error {
	output, log := &smoke.Log{Mask: mask}, &smoke.Log{Mask: mask}
	err := AwaitHealthy(ctx, docker, name, check, limit, output)
	if unhealthy, ok := errors.AsType[*Unhealthy](err); ok {
		_ = docker.ContainerLog(ctx, name, 50, log) // the verdict stands without it
		return smoke.Fail(smoke.Unhealthy, "the sidecar %s %s%s%s", key, unhealthy, output.Ending("the healthcheck printed"), log.Ending("the end of its log"))
	}
	return err
}
