package engine

import (
	"context"
	"errors"
	"io"

	"github.com/docker/docker/api/types/image"
	"github.com/docker/docker/pkg/jsonmessage"
)

// EnsureImage pulls an image unless it is present.
func (e *Engine) EnsureImage(ctx context.Context, ref string) error {
	_, err := e.client.ImageInspect(ctx, ref)
	if err = classify("inspect "+ref, err); !errors.Is(err, ErrNotFound) {
		return err
	}
	progress, err := e.client.ImagePull(ctx, ref, image.PullOptions{})
	if err != nil {
		return classify("pull "+ref, err)
	}
	defer progress.Close()
	return classify("pull "+ref, jsonmessage.DisplayJSONMessagesStream(progress, io.Discard, 0, false, nil))
}
