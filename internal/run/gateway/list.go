package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"flakegen/internal/mcp/peer"
)

const (
	// listPatience is how long a client's list waits for a running server before the last known one is used.
	listPatience = 2 * time.Second
	listLimit    = time.Minute
	maxPages     = 1000
	maxListBytes = 16 << 20
	// approvalPause is how often a server with withheld tools looks for the user's approval.
	approvalPause = time.Second
)

// list answers with all items on one page. Running servers are asked, and only one whose record is outdated is started.
func (h *hub) list(r request, k *kind) peer.Job {
	if k == tools && h.options.Search {
		return peer.Answer(searchTools, nil)
	}
	if r.params.Text("cursor") != "" {
		return peer.Answer(nil, refusal(jsonrpc.CodeInvalidParams, "the list has only one page, so no cursor is valid"))
	}
	return func() (json.RawMessage, error) {
		h.update(r.ctx, k)
		items := []Item{}
		if k == resources || k == templates {
			for _, owned := range h.addresses(k) {
				items = append(items, owned.Item)
			}
		} else {
			for _, l := range h.links {
				items = append(items, l.shown().items[k]...)
			}
		}
		return peer.Encode(map[string][]Item{k.key: items}), nil
	}
}

// update asks the running servers for a list. The client is notified of a change that comes too late.
func (h *hub) update(ctx context.Context, k *kind) {
	ctx, cancel := context.WithTimeout(ctx, listPatience)
	defer cancel()
	var group sync.WaitGroup
	for _, l := range h.links {
		current := l.current()
		if current == nil && k == tools && l.outdated.Swap(false) {
			l.order.Add(func() { _, _ = l.ensure(time.Now()) }) // its survey tells the client; a call reports a failure
		}
		if current == nil {
			continue
		}
		group.Add(1)
		done := sync.OnceFunc(group.Done)
		context.AfterFunc(ctx, done)
		go func() {
			defer done()
			if changed, _ := l.refresh(current, k); ctx.Err() != nil { // the last known list will do after an error
				l.announce(changed)
			}
		}()
	}
	group.Wait()
}

// list returns all pages of one of the server's lists.
func (r *run) list(k *kind) (items []Item, err error) {
	if k != tools && !r.greeting.Capabilities.Has(k.capability) { // some servers forget to declare their tools
		return nil, nil
	}
	ctx, cancel := context.WithTimeoutCause(r.ctx, listLimit, fmt.Errorf("there was no answer within %s", listLimit))
	defer cancel()
	var params peer.Object
	for size, page := 0, 0; size <= maxListBytes && page < maxPages; page++ {
		result, err := r.send(request{ctx: ctx, method: k.method, params: params})()
		if refused, ok := errors.AsType[*jsonrpc.Error](err); ok && refused.Code == jsonrpc.CodeMethodNotFound {
			return nil, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s failed: %w", k.method, err)
		}
		answer := peer.Parse(result)
		for _, raw := range answer.List(k.key) {
			if id := peer.Parse(raw).Text(k.id); id != "" {
				items = append(items, Item{ID: id, Raw: raw})
			}
		}
		// Only since the stateless revision is the empty string a cursor.
		if !answer.Has("nextCursor") || answer.Text("nextCursor") == "" && !r.stateless {
			return items, nil
		}
		size, params = size+len(result), peer.Object{"cursor": answer["nextCursor"]}
	}
	return nil, fmt.Errorf("%s is longer than the limit of %d pages or %d MiB", k.method, maxPages, maxListBytes>>20)
}

// refresh reads lists from the running server, and returns those that now look different to the client.
// A list that cannot be read stays as it was.
func (l *link) refresh(r *run, wanted ...*kind) (changed []*kind, err error) {
	l.refreshing.Lock()
	defer l.refreshing.Unlock()
	offer := l.shown().offer
	offer.Greeting = r.greeting
	for _, k := range wanted {
		began := time.Now()
		items, listErr := r.list(k)
		if err = errors.Join(err, listErr); listErr == nil {
			*k.of(&offer) = items
			if k == tools {
				r.toolsRead.Store(began.UnixNano())
			}
		}
	}
	return l.show(offer), err
}

// show replaces the client's view, and returns the lists that differ. The caller holds l.refreshing.
func (l *link) show(offer Offer) (changed []*kind) {
	var approved []Item
	if l.server.Pinned {
		approved = l.book.Load().Load().Approved
	}
	before, now := l.shown(), l.newView(offer, approved)
	l.view.Store(now)
	if len(now.withheld) > 0 && !sameItems(before.offer.Tools, offer.Tools) {
		l.record(offer) // for the user to review
		l.noteWithheld(now)
	}
	return slices.DeleteFunc(slices.Clone(kinds), func(k *kind) bool { return sameItems(before.items[k], now.items[k]) })
}

func (l *link) announce(changed []*kind) {
	var told []string
	for _, k := range changed {
		if !slices.Contains(told, k.changed()) {
			told = append(told, k.changed())
			l.tell(k.changed(), nil)
		}
	}
}

// survey compares a server that has just started with its record, and corrects the record and the client.
func (l *link) survey(r *run) {
	changed, err := l.refresh(r, kinds...)
	if r.ctx.Err() != nil {
		return
	}
	if err != nil {
		l.server.notef("%s", err)
	}
	l.record(l.shown().offer)
	l.announce(changed)
}

func (l *link) record(offer Offer) {
	l.recording.Lock()
	defer l.recording.Unlock()
	book, key := l.book.Load(), features(l.hub.client.capabilities)
	if known := book.Load(); l.hub.ctx.Err() != nil || known.offerFor(key).same(offer) && !known.namesOtherZone(book.Zone) {
		return
	}
	err := book.Update(func(lists *Lists) {
		// Until there is evidence that clients are treated differently, one offer stands for all.
		if !lists.Offers[""].known() || lists.namesOtherZone(book.Zone) {
			lists.Offers, lists.Zone = map[string]Offer{"": offer}, book.Zone
		} else {
			lists.Offers[key] = offer
		}
	})
	if err != nil {
		l.server.notef("cannot record its lists: %s", err)
	}
}

// noteWithheld tells the user, and shows the tools to the client once they are approved.
func (l *link) noteWithheld(v *view) {
	l.server.notef("new or changed tools are withheld: %s; to review them, run: %s",
		strings.Join(v.withheld, ", "), l.server.Approve)
	l.watching.Do(func() {
		go func() {
			for {
				select {
				case <-l.hub.ctx.Done():
					return
				case <-time.After(approvalPause):
					l.readApprovals()
				}
			}
		}()
	})
}

func (l *link) readApprovals() {
	if len(l.shown().withheld) > 0 {
		l.refreshing.Lock()
		changed := l.show(l.shown().offer)
		l.refreshing.Unlock()
		l.announce(changed)
	}
}

// pinAge is how long a list of tools is trusted. A hosted server can change without a notification.
const pinAge = time.Minute

// checkPin refuses a call unless the tool's present definition is an approved one.
func (l *link) checkPin(r *run, tool string) error {
	if read := r.toolsRead.Load(); read <= r.toolsChanged.Load() || time.Since(time.Unix(0, read)) > pinAge {
		changed, err := l.refresh(r, tools)
		if err != nil {
			return fmt.Errorf("the pinned tools of %s cannot be checked: %s", l.server.Name, err.Error())
		}
		l.announce(changed)
	}
	l.readApprovals()
	switch v := l.shown(); {
	case slices.Contains(v.withheld, tool):
		l.server.notef("refused a call of the withheld tool %q", tool)
		return fmt.Errorf("the tool %q is new or has changed, and is withheld until the user reviews it with: %s",
			tool, l.server.Approve)
	case !slices.ContainsFunc(v.offer.Tools, func(item Item) bool { return item.ID == tool }):
		return refusal(jsonrpc.CodeInvalidParams, "%s has no tool named %q", l.server.Name, tool)
	}
	return nil
}
