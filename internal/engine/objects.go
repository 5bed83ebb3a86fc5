package engine

import (
	"context"
	"strings"

	"github.com/docker/docker/api/types/container"
	"github.com/docker/docker/api/types/filters"
	"github.com/docker/docker/api/types/network"
	"github.com/docker/docker/api/types/volume"
)

// ObjectKind tells containers, networks and volumes apart. They are removed in this order.
type ObjectKind int

// The kinds of object.
const (
	ContainerObject ObjectKind = iota
	NetworkObject
	VolumeObject
)

// Object is a container, network or volume.
type Object struct {
	Kind   ObjectKind
	Name   string
	Labels map[string]string
}

// NetworkSpec is a bridge network to create.
type NetworkSpec struct {
	Name   string
	Labels map[string]string
	// Internal gives it no route out.
	Internal bool
	// Options are the driver's.
	Options map[string]string
}

// CreateNetwork is not cut short by ctx once it has begun.
func (e *Engine) CreateNetwork(ctx context.Context, spec NetworkSpec) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, cancel := uncut(ctx)
	defer cancel()
	_, err := e.client.NetworkCreate(ctx, spec.Name, network.CreateOptions{Driver: "bridge", Internal: spec.Internal, Labels: spec.Labels, Options: spec.Options})
	return classify("create the network "+spec.Name, err)
}

// CreateVolume leaves a volume that exists as it is. It is not cut short by ctx once it has begun.
func (e *Engine) CreateVolume(ctx context.Context, name string, labels map[string]string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	ctx, cancel := uncut(ctx)
	defer cancel()
	_, err := e.client.VolumeCreate(ctx, volume.CreateOptions{Name: name, Labels: labels})
	return classify("create the volume "+name, err)
}

// RemoveObject works after ctx has ended. An object that is gone already is no error.
func (e *Engine) RemoveObject(ctx context.Context, o Object) error {
	ctx, cancel := uncut(ctx)
	defer cancel()
	switch o.Kind {
	case NetworkObject:
		return ignoreMissing(classify("remove the network "+o.Name, e.client.NetworkRemove(ctx, o.Name)))
	case VolumeObject:
		return ignoreMissing(classify("remove the volume "+o.Name, e.client.VolumeRemove(ctx, o.Name, false)))
	}
	return e.RemoveContainer(ctx, o.Name)
}

// Objects lists what carries a label, given as KEY or KEY=VALUE, in the order of removal.
// Stopped containers count.
func (e *Engine) Objects(ctx context.Context, label string) ([]Object, error) {
	filter := filters.NewArgs(filters.Arg("label", label))
	containers, err := e.client.ContainerList(ctx, container.ListOptions{All: true, Filters: filter})
	if err != nil {
		return nil, classify("list containers", err)
	}
	networks, err := e.client.NetworkList(ctx, network.ListOptions{Filters: filter})
	if err != nil {
		return nil, classify("list networks", err)
	}
	volumes, err := e.client.VolumeList(ctx, volume.ListOptions{Filters: filter})
	if err != nil {
		return nil, classify("list volumes", err)
	}
	var objects []Object
	for _, c := range containers {
		name := c.ID
		if len(c.Names) > 0 {
			name = strings.TrimPrefix(c.Names[0], "/")
		}
		objects = append(objects, Object{ContainerObject, name, c.Labels})
	}
	for _, n := range networks {
		objects = append(objects, Object{NetworkObject, n.Name, n.Labels})
	}
	for _, v := range volumes.Volumes {
		objects = append(objects, Object{VolumeObject, v.Name, v.Labels})
	}
	return objects, nil
}
