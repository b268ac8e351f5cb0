"""The game's side of requests and sockets, against the test kit's stand-in."""

from pathlib import Path

import pytest

import bee_web as bee
from bee_web.host import use_host
from bee_web.host.headless import HeadlessHost
from bee_web.testing import open_headless
from bee_web.web.network import MAX_BYTES

SCORES, ROOM = "https://scores.invalid/top", "wss://rooms.invalid/1"


@pytest.fixture
def game():
    with open_headless(Path(__file__).parent / "game") as game:
        yield game


def outcome(game):
    game.step()
    (last,) = game.main.log
    game.main.log.clear()
    return last


def test_a_request_waits_for_the_test_and_is_answered_in_the_next_frame(game):
    game.main.get(SCORES, json={"name": "Zoë"}, params={"level": "a&b é"}, headers={"X-Key": "k"})
    game.step(5)
    assert game.main.log == []
    (request,) = game.web.requests
    assert (request.method, request.url) == ("POST", f"{SCORES}?level=a%26b+%C3%A9")
    assert request.headers == {"x-key": "k", "content-type": "application/json"}
    assert request.json() == {"name": "Zoë"}
    game.web.reply(f"{SCORES}?*", json=[3], status=201)
    game.web.reply("*", status=404, method="get")
    response = outcome(game)
    assert (response.status, response.json(), response.content) == (201, [3], b"[3]")


def test_each_failure_has_its_class_and_keeps_keys_out_of_its_message(game):
    url = "https://ada:secret@scores.invalid/top?key=secret"
    rules = {
        bee.ConnectionFailed: game.web.refuse,
        bee.ConnectionLost: game.web.drop,
        bee.StatusError: lambda url: game.web.reply(url, status=403, data="Banned"),
    }
    for kind, rule in rules.items():
        rule(url)
        game.main.get(url)
        error = outcome(game)
        assert type(error) is kind
        assert f"GET {SCORES} " in str(error) and "secret" not in str(error)
    assert (error.response.status, error.response.text) == (403, "Banned")


def test_a_time_out_counts_real_time_and_a_late_reply_is_ignored(game):
    game.engine.time_scale = 10
    game.main.get(SCORES, timeout=0.5)
    game.step(29)
    assert game.main.log == []
    game.step()
    assert isinstance(outcome(game), TimeoutError)
    game.post({"type": "web", "id": 1, "kind": "response", "status": 200})
    game.step(2)
    assert game.main.log == []


def test_a_body_may_have_a_byte_order_mark_and_need_not_be_json(game):
    game.web.reply("*", data='\ufeff{"a": 1}')
    game.main.get(SCORES)
    assert outcome(game).json() == {"a": 1}
    for body in ("<html>Log in", ""):
        game.web.reply("*", data=body)
        game.main.get(SCORES)
        with pytest.raises(bee.WebError, match="is not JSON"):
            outcome(game).json()


@pytest.mark.parametrize(
    ("url", "settings", "message"),
    [
        ("file:///etc/hosts", {}, "must begin with https://"),
        (None, {}, "Expected an address"),
        (SCORES, {"method": "psot"}, "Did you mean 'post'"),
        (SCORES, {"method": "GET", "json": 1}, "has no body"),
        (SCORES, {"json": 1, "data": "1"}, "not both"),
        (SCORES, {"json": float("nan")}, "JSON"),
        (SCORES, {"data": {"a": 1}}, "text or bytes"),
        (SCORES, {"headers": {"a": "1\r\nb: 2"}}, "one line"),
        (SCORES, {"headers": {"a b": "1"}}, "name of a header"),
        (SCORES, {"headers": [("a", "1")]}, "headers must be a dict"),
        (SCORES, {"params": "a=1"}, "params must be a dict"),
        (SCORES, {"timeout": 0}, "timeout"),
    ],
)
def test_a_bad_request_is_refused_before_it_is_sent(game, url, settings, message):
    with pytest.raises((TypeError, ValueError), match=message):
        bee.fetch(url, **settings)
    assert game.web.requests == ()


def test_a_body_over_the_limit_is_refused(game):
    with pytest.raises(ValueError, match="16 MiB"):
        bee.fetch(SCORES, data=bytes(MAX_BYTES + 1))


def test_there_must_be_an_engine(tmp_path):
    previous = use_host(HeadlessHost(tmp_path))
    try:
        with pytest.raises(bee.UsageError, match="Engine first"):
            bee.fetch(SCORES)
    finally:
        use_host(previous)


def test_messages_go_both_ways_and_are_all_read_before_the_close(game):
    game.main.connect(ROOM, protocols=["chat"])
    server = game.web.accept(ROOM)
    game.step()
    socket = game.main.socket
    socket.send(b"\x00\xff")
    socket.send_json({"x": 1})
    assert server.received == ("hello", b"\x00\xff", '{"x":1}')
    assert (socket.connected, socket.protocol) == (True, "chat")
    server.send("one")
    server.send(b"two")
    server.close(reason="Bye")
    game.step()
    assert game.main.log == ["one", b"two", "closed"]
    assert (socket.connected, socket.close_code, socket.close_reason) == (False, 1000, "Bye")
    with pytest.raises(bee.ConnectionLost):
        socket.send("late")


@pytest.mark.parametrize(("code", "words"), [(1006, "dropped"), (4001, "code 4001")])
def test_a_drop_or_a_close_for_a_fault_raises(game, code, words):
    server = game.web.accept(ROOM)
    game.main.connect(ROOM)
    game.step()
    server.close(code)
    error = outcome(game)
    assert isinstance(error, bee.ConnectionLost) and words in str(error)


def test_a_socket_that_is_refused_or_never_opens_raises(game):
    game.main.connect(ROOM, timeout=0.1)
    game.step(6)
    assert isinstance(outcome(game), bee.WebTimeout)
    game.web.refuse()
    game.main.connect(ROOM)
    assert isinstance(outcome(game), bee.ConnectionFailed)


def test_a_receive_that_times_out_or_is_stopped_loses_no_message(game):
    server, socket = game.web.accept(ROOM), bee.WebSocket(ROOM)
    game.engine.start(game.main.attempt(socket.receive(timeout=0.1)))
    game.engine.start(socket.receive()).stop()
    game.step(6)
    assert isinstance(outcome(game), bee.WebTimeout) and socket.connected
    for value in (1, 2, 3):
        server.send_json(value)
    game.engine.start(game.main.attempt(socket.receive_json()))
    assert outcome(game) == 1
    assert (socket.poll(), socket.poll()) == (["2", "3"], [])


@pytest.mark.parametrize("frames", [0, 2])
def test_a_socket_in_a_with_closes_with_its_scene(game, frames):
    server, scene = game.web.accept(ROOM), bee.Scene()
    game.engine.scenes.switch(scene)
    game.main.connect(ROOM, scene)
    game.step(frames)
    assert server.connections == 1
    game.engine.scenes.pop()
    assert server.connections == 0


def test_the_real_network_needs_a_browser(game):
    with pytest.raises(bee.UsageError, match="needs a browser"):
        game.allow_network("*")


def test_a_parameter_that_is_none_is_left_out(game):
    bee.fetch("/scores", params={"top": 0, "name": None})
    bee.fetch("/scores", params={"name": None})
    assert [request.url for request in game.web.requests] == ["/scores?top=0", "/scores"]
