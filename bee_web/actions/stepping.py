"""The kernels that take a running action from each step to the next.

One that needs Python returns a *request*: a node times ``NEEDS``, plus what that node needs.
``RunningAction._serve`` sees to it, and calls the kernel that goes on from there.
"""

from __future__ import annotations

from math import inf

from bee_web.actions.changing import advance_tracks, end_track, finish_tracks, start_track
from bee_web.actions.queues import dequeue_step, enqueue_step
from bee_web.actions.tables import (
    AT_BEGINNING,
    AT_END,
    CHANGE,
    ONCE_A_FRAME,
    SEQUENCE,
    SPAWN,
    Actions,
    Nodes,
    chain_row,
    unchain_row,
)
from bee_web.kernels import kernel
from bee_web.store.columns import Store
from bee_web.timing.clock import SLACK

MAX_TRACKS = 2000
"""How many values of one entity may be changing at once. A move is two."""

NEEDS = 5
PREPARING, REFUSING, FINISHING, CHECKING, COMPLETING = range(NEEDS)


@kernel
def add_node(
    nodes: Nodes,
    node: int,
    parent: int,
    performer: int,
    kind: int,
    length: float,
    ease: int,
    calls: int,
) -> None:
    """Make a row the first part of ``parent``, or with none the root of an action."""
    nodes.kind[node], nodes.performer[node], nodes.parent[node] = kind, performer, parent
    nodes.length[node], nodes.ease[node] = length, ease
    nodes.rate[node] = 1.0 / length if length > SLACK else 0.0
    nodes.first_part[node] = nodes.first_track[node] = nodes.unbegun[node] = 0
    nodes.back[node] = nodes.previous[node] = 0
    if parent:
        nodes.root[node], nodes.calls[node] = nodes.root[parent], calls
        nodes.next_part[node] = nodes.first_part[parent]
        nodes.first_part[parent] = node
    else:
        nodes.root[node], nodes.calls[node], nodes.next_part[node] = node, calls | AT_END, 0


@kernel
def begin_node(
    store: Store, actions: Actions, node: int, at: float, is_prepared: bool, defers: bool
) -> int:
    """Begin a node at a moment of the action's own time, and all that begins with it."""
    nodes, performers = actions.nodes, actions.performers
    performer = nodes.performer[node]
    offset = performers.offset[performer]
    while node:
        kind, nodes.start[node] = nodes.kind[node], at + offset
        if nodes.calls[node] & AT_BEGINNING and not is_prepared:
            nodes.at[node] = at
            return node * NEEDS + PREPARING
        is_prepared = False
        if kind > CHANGE:
            nodes.left[node] = nodes.length[node]
            if kind == SPAWN:
                nodes.unbegun[node] = nodes.next_part[nodes.first_part[node]]
            node = nodes.first_part[node]
            continue
        if kind == CHANGE and performers.changing[performer] >= MAX_TRACKS:
            return node * NEEDS + REFUSING
        track = nodes.first_track[node]
        if track:
            chain_row(performers.first_step, nodes.previous, nodes.next, performer, node)
        while track:
            start_track(store, actions, performer, track)
            track = actions.tracks.next[track]
        nodes.due[node] = at + nodes.length[node] + offset
        await_end(actions, node, defers)
        while node and not nodes.unbegun[node]:
            node = nodes.parent[node]
        if node:
            spawn, node = node, nodes.unbegun[node]
            nodes.unbegun[spawn] = nodes.next_part[node]
    return 0


@kernel
def await_end(actions: Actions, step: int, defers: bool) -> None:
    """Queue a step. With ``defers``, one that is due in this frame waits for the next."""
    nodes, timelines = actions.nodes, actions.timelines
    timeline = actions.performers.timeline[nodes.performer[step]]
    if defers and nodes.due[step] <= timelines.now[timeline] + SLACK:
        enqueue_step(nodes, timelines.deferred[timeline], step)
    else:
        enqueue_step(nodes, timelines.queue[timeline], step)


@kernel
def end_due_steps(store: Store, actions: Actions, timeline: int) -> int:
    """End the steps that are due, in exact order, and begin what follows each at that moment."""
    nodes, performers, timelines = actions.nodes, actions.performers, actions.timelines
    queue, limit = timelines.queue[timeline], timelines.now[timeline] + SLACK
    while nodes.child[queue] and nodes.due[nodes.child[queue]] <= limit:
        step = nodes.child[queue]
        dequeue_step(nodes, step)
        performer, due = nodes.performer[step], nodes.due[step]
        timelines.moment[timeline] = due
        first = performers.first_step[performer]
        has_others = first and (first != step or nodes.next[first])
        if has_others and performers.caught_up[performer] != due:
            # What begins now must find every value as it is now.
            performers.caught_up[performer] = due
            advance_tracks(store, actions, timeline, performer)
        at = nodes.at[step] = due - performers.offset[performer]
        if nodes.first_track[step]:
            unchain_row(performers.first_step, nodes.previous, nodes.next, performer, step)
            if not finish_tracks(store, actions, step):
                return step * NEEDS + CHECKING
        if performers.interpreted[performer]:
            return step * NEEDS + FINISHING
        request = leave_node(store, actions, step, at, False)
        if request:
            return request
    return 0


@kernel
def leave_node(store: Store, actions: Actions, node: int, at: float, is_complete: bool) -> int:
    """Go on from a node that has ended. It ``is_complete`` once Python has made its calls."""
    nodes = actions.nodes
    if nodes.kind[node] == ONCE_A_FRAME:  # Only its wait between passes has ended.
        return begin_node(store, actions, nodes.first_part[node], at, False, False)
    while is_complete or not nodes.calls[node] & AT_END:
        group = nodes.parent[node]
        kind = nodes.kind[group]
        if kind == ONCE_A_FRAME:
            timeline = actions.performers.timeline[nodes.performer[node]]
            nodes.due[group] = actions.timelines.now[timeline]
            await_end(actions, group, True)
            return 0
        nodes.left[group] -= 1.0
        if nodes.left[group]:
            if kind == SPAWN:
                return 0
            following = nodes.next_part[node] if kind == SEQUENCE else node
            return begin_node(store, actions, following, at, False, False)
        node, is_complete = group, False
    nodes.at[node] = at
    return node * NEEDS + COMPLETING


@kernel
def admit_deferred(actions: Actions, timeline: int) -> None:
    nodes, deferred = actions.nodes, actions.timelines.deferred[timeline]
    while nodes.child[deferred]:
        step = nodes.child[deferred]
        dequeue_step(nodes, step)
        enqueue_step(nodes, actions.timelines.queue[timeline], step)


@kernel
def stop_nodes(actions: Actions, node: int) -> None:
    """Stop a node and its parts where they are."""
    nodes, performer = actions.nodes, actions.nodes.performer[node]
    if nodes.back[node]:
        dequeue_step(nodes, node)
    if nodes.previous[node]:
        unchain_row(actions.performers.first_step, nodes.previous, nodes.next, performer, node)
    track, part = nodes.first_track[node], nodes.first_part[node]
    while track:
        if actions.tracks.live[track]:
            end_track(actions, performer, track)
        track = actions.tracks.next[track]
    while part:
        stop_nodes(actions, part)
        part = nodes.next_part[part]


@kernel
def shift_node(actions: Actions, node: int, seconds: float, defers: bool) -> None:
    """Follow the performer to a timeline that is so many seconds ahead of the last."""
    nodes = actions.nodes
    nodes.start[node] += seconds
    if nodes.back[node]:
        dequeue_step(nodes, node)
        nodes.due[node] += seconds
        await_end(actions, node, defers)


@kernel
def add_performer(actions: Actions, performer: int, entity: int, timeline: int) -> None:
    performers = actions.performers
    performers.entity[performer], performers.offset[performer] = entity, 0.0
    performers.first_step[performer] = performers.first_holder[performer] = 0
    performers.changing[performer] = performers.interpreted[performer] = 0
    performers.timeline[performer] = 0
    move_performer(actions, performer, timeline)


@kernel
def move_performer(actions: Actions, performer: int, timeline: int) -> None:
    """Put a performer on another timeline, or on none."""
    performers, first = actions.performers, actions.timelines.first_performer
    old = performers.timeline[performer]
    if old:
        unchain_row(first, performers.previous, performers.next, old, performer)
    if timeline:
        chain_row(first, performers.previous, performers.next, timeline, performer)
    performers.timeline[performer], performers.caught_up[performer] = timeline, inf
