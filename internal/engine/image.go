package engine

import (
	"context"
	"io"

	cerrdefs "github.com/containerd/errdefs"
	"github.com/distribution/reference"
	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/api/types/image"
	"github.com/docker/docker/api/types/registry"
	"github.com/docker/docker/pkg/jsonmessage"

	"flakegen/internal/fault"
)

// Image is an image that the engine holds.
type Image struct {
	ID       string
	Platform string
	Size     int64
	Labels   map[string]string
	Layers   []string
}

// Image inspects an image. It gives nil if the engine has none of that name.
func (e *Engine) Image(ctx context.Context, ref string) (*Image, error) {
	info, err := e.client.ImageInspect(ctx, ref)
	if cerrdefs.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, classify("inspect "+ref, err)
	}
	found := &Image{ID: info.ID, Platform: info.Os + "/" + info.Architecture, Size: info.Size, Layers: info.RootFS.Layers}
	if info.Config != nil {
		found.Labels = info.Config.Labels
	}
	return found, nil
}

// Pull fetches an image with the user's Docker logins.
func (e *Engine) Pull(ctx context.Context, ref, platform string) error {
	named, err := reference.ParseNormalizedNamed(ref)
	if err != nil {
		return fault.Input("%q is not an image name: %w", ref, err)
	}
	host := reference.Domain(named)
	if host == "docker.io" {
		host = "https://index.docker.io/v1/" // the key under which docker login files Docker Hub
	}
	login, err := e.config.GetAuthConfig(host)
	if err != nil {
		return err
	}
	auth, err := registry.EncodeAuthConfig(registry.AuthConfig(login))
	if err != nil {
		return err
	}
	stream, err := e.client.ImagePull(ctx, ref, image.PullOptions{RegistryAuth: auth, Platform: platform})
	if err != nil {
		return classify("pull "+ref, err)
	}
	defer func() { _ = stream.Close() }()
	return jsonmessage.DisplayJSONMessagesStream(stream, io.Discard, 0, false, nil)
}

// RemoveImage removes a tag, and the image with its last tag. It also works once ctx has ended.
func (e *Engine) RemoveImage(ctx context.Context, ref string) error {
	ctx, cancel := uncut(ctx)
	defer cancel()
	if _, err := e.client.ImageRemove(ctx, ref, image.RemoveOptions{PruneChildren: true}); err != nil && !cerrdefs.IsNotFound(err) {
		return classify("remove "+ref, err)
	}
	return nil
}

// Extract hands read a tar stream of a path in an image, which is never started.
func (e *Engine) Extract(ctx context.Context, ref, path string, read func(io.Reader) error) error {
	// A create call that is cut short would leave a container whose id nobody knows.
	steady := context.WithoutCancel(ctx)
	created, err := e.client.ContainerCreate(steady, &container.Config{Image: ref, Entrypoint: []string{"none"}},
		&container.HostConfig{NetworkMode: "none"}, nil, nil, "")
	if err != nil {
		return classify("open "+ref, err)
	}
	defer func() {
		_ = e.client.ContainerRemove(steady, created.ID, container.RemoveOptions{Force: true, RemoveVolumes: true})
	}()
	stream, _, err := e.client.CopyFromContainer(ctx, created.ID, path)
	if err != nil {
		return classify("read "+ref, err)
	}
	defer func() { _ = stream.Close() }()
	return read(stream)
}
