"""The kernels that start, advance and end tracks."""

from __future__ import annotations

from math import fmod

from bee_web.actions.easing import ease_by_number
from bee_web.actions.tables import ADD, AT_BEGINNING, OWN_EASING, TURN_TO, Actions, Tracks
from bee_web.errors import LARGEST
from bee_web.kernels import kernel
from bee_web.store.columns import Store
from bee_web.store.motion import read_channel, write_channel
from bee_web.timing.clock import SLACK

_NEARLY_ZERO = 2.0**-53
"""The smallest factor that ``done`` can tell from zero."""


@kernel
def add_track(
    actions: Actions, track: int, step: int, attribute: int, mode: int, given: float, in_store: bool
) -> None:
    """Make a row the first track of a step."""
    nodes, tracks = actions.nodes, actions.tracks
    tracks.next[track] = nodes.first_track[step]
    nodes.first_track[step] = track
    tracks.attribute[track], tracks.mode[track], tracks.given[track] = attribute, mode, given
    tracks.in_store[track], tracks.live[track] = in_store, 0
    if not in_store:
        nodes.calls[step] |= AT_BEGINNING


@kernel
def start_track(store: Store, actions: Actions, performer: int, track: int) -> None:
    """Python has filled in ``base`` and ``written``, unless the value is in the store."""
    tracks, performers = actions.tracks, actions.performers
    mode, attribute = tracks.mode[track], tracks.attribute[track]
    if tracks.in_store[track]:
        value = read_channel(store, performers.entity[performer], attribute)
        tracks.base[track] = tracks.written[track] = value
    tracks.live[track], tracks.is_behind[track] = 1, 0
    performers.changing[performer] += 1
    if mode >= ADD:
        tracks.done[track] = 0.0
        return
    goal = tracks.goal[track] = tracks.given[track]
    if mode == TURN_TO:  # Half a turn goes clockwise.
        back = fmod(tracks.base[track] - goal + 180.0, 360.0)
        tracks.distance[track] = 180.0 - (back + 360.0 if back < 0.0 else back)
    else:
        tracks.distance[track] = goal - tracks.base[track]
    older = find_holder(tracks, performers.first_holder[performer], attribute)
    if older:
        end_track(actions, performer, older)
    tracks.next_holder[track] = performers.first_holder[performer]
    performers.first_holder[performer] = track


@kernel
def end_track(actions: Actions, performer: int, track: int) -> None:
    """Leave a live track's value where it is."""
    tracks, performers = actions.tracks, actions.performers
    tracks.live[track] = 0
    performers.changing[performer] -= 1
    if tracks.mode[track] < ADD:
        holder, next_holder = performers.first_holder[performer], tracks.next_holder
        if holder == track:
            performers.first_holder[performer] = next_holder[track]
        else:
            while next_holder[holder] != track:
                holder = next_holder[holder]
            next_holder[holder] = next_holder[track]


@kernel
def find_holder(tracks: Tracks, holder: int, attribute: int) -> int:
    """The "To" track, from ``holder`` on, that sets an attribute; or 0."""
    while holder and tracks.attribute[holder] != attribute:
        holder = tracks.next_holder[holder]
    return holder


@kernel
def finish_tracks(store: Store, actions: Actions, step: int) -> bool:
    """End a step's tracks in the store on their exact values. False if one has grown too large."""
    tracks, performer = actions.tracks, actions.nodes.performer[step]
    i, track, is_sane = actions.performers.entity[performer], actions.nodes.first_track[step], True
    while track:
        if tracks.live[track] and tracks.in_store[track]:
            channel, value = tracks.attribute[track], tracks.goal[track]
            if tracks.mode[track] >= ADD:
                current = read_channel(store, i, channel)
                value = step_relative(actions, performer, track, 1.0, current)
            write_channel(store, i, channel, value)
            end_track(actions, performer, track)
            if abs(value) > LARGEST:
                is_sane = False
        track = tracks.next[track]
    return is_sane


@kernel
def advance_tracks(store: Store, actions: Actions, timeline: int, only: int) -> None:
    """Bring all tracks to the timeline's ``now``; or ``only`` one performer's, to ``moment``."""
    nodes, tracks, performers = actions.nodes, actions.tracks, actions.performers
    time = actions.timelines.moment[timeline] if only else actions.timelines.now[timeline]
    performer = only if only else actions.timelines.first_performer[timeline]
    while performer:
        i, step = performers.entity[performer], performers.first_step[performer]
        while step:
            way, ease = (time - nodes.start[step]) * nodes.rate[step], nodes.ease[step]
            # A step that is overdue has been deferred, and is only ever finished.
            if way > 0.0 if only else nodes.due[step] > time + SLACK:
                way, track = way if way < 1.0 else 1.0, nodes.first_track[step]
                if ease != OWN_EASING:
                    way = ease_by_number(ease, way)
                while track:
                    if not tracks.in_store[track]:
                        tracks.way[track], tracks.is_behind[track] = way, 1
                    elif tracks.live[track]:
                        channel = tracks.attribute[track]
                        if tracks.mode[track] < ADD:
                            value = tracks.base[track] + tracks.distance[track] * way
                        else:
                            value = read_channel(store, i, channel)
                            value = step_relative(actions, performer, track, way, value)
                            tracks.written[track] = value
                        write_channel(store, i, channel, value)
                    track = tracks.next[track]
            step = nodes.next[step]
        performer = 0 if only else performers.next[performer]


@kernel
def step_relative(
    actions: Actions, performer: int, track: int, way: float, current: float
) -> float:
    """The value that a "By" track gives an attribute which is now at ``current``.

    It counts from a base and does not sum its steps, so that left alone it ends exactly.
    """
    tracks, holder = actions.tracks, actions.performers.first_holder[performer]
    amount, before = tracks.given[track], tracks.done[track]
    if tracks.mode[track] == ADD:
        tracks.base[track] += current - tracks.written[track]
        tracks.done[track] = amount * way
        if holder:
            shift_path(tracks, holder, track, amount * way - before, 1.0)
        return tracks.base[track] + amount * way
    factor, before = amount, 1.0 + before
    if way != 1.0:
        # A flip passes through zero, which would wipe out what other actions have done so far.
        factor = 1.0 + (amount - 1.0) * way or _NEARLY_ZERO
    if before and current != tracks.written[track]:
        tracks.base[track] = current / before
    if holder and before:
        shift_path(tracks, holder, track, 0.0, factor / before)
    tracks.done[track] = factor - 1.0
    return tracks.base[track] * factor


@kernel
def shift_path(tracks: Tracks, first_holder: int, track: int, add: float, times: float) -> None:
    """Move the whole path of the "To" track that would undo a "By" track's work."""
    holder = find_holder(tracks, first_holder, tracks.attribute[track])
    if holder:
        tracks.base[holder] = tracks.base[holder] * times + add
        tracks.goal[holder] = tracks.goal[holder] * times + add
        tracks.distance[holder] *= times
