"""Each test has sockets of its own, on free loopback ports."""

import math
import select
import socket
import struct

import numpy as np
import pytest

from game.services.head_tracker import HeadTracker
from game.services.settings import settings_store


@pytest.fixture
def holder():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as held:
        held.bind(("127.0.0.1", 0))
        yield held


@pytest.fixture
def port(holder):
    free = holder.getsockname()[1]
    holder.close()
    return free


def packet(x=0, y=0, z=0, yaw=0, pitch=0, roll=0):
    return struct.pack("<6d", x, y, z, yaw, pitch, roll)


def send(tracker, port, content):
    assert tracker._socket.getsockname() == ("127.0.0.1", port)
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
        sender.sendto(content, ("127.0.0.1", port))
    assert select.select([tracker._socket], [], [], 20)[0]


def test_once_turned_on_it_moves_the_head_and_each_axis_can_be_inverted(game, port):
    running = game(size=(64, 40))
    tracker, camera = running.app.inputs.head_tracker, running.screen.picture.camera
    running.app.preferences.set(head_tracking_port=port)
    assert not tracker.listening

    def seen(**pose):
        """The eye's shift, where it looks and where its top points, in body axes."""
        send(tracker, port, packet(**pose))
        running.run(0)
        snapshot = running.play.frame().snapshot
        view = camera.follow(snapshot, 0)
        rest_m = snapshot.position_ned_m + snapshot.to_world @ camera.mesh.eye_m
        return np.array([view.position_m - rest_m, view.forward, view.up]) @ snapshot.to_world

    running.tap("C", "P")
    running.pick("Settings", "Head tracking", "Tracking")
    assert "Waiting for opentrack" in running.words
    assert seen(x=3, y=2, z=-4)[0] == pytest.approx([0.04, 0.03, -0.02], abs=0.002)
    assert "opentrack is heard" in running.words
    assert np.abs(seen(x=900, y=900, z=900)[0]).max() < 0.21
    assert (seen(pitch=30)[1, 2] < -0.3, seen(roll=30)[2, 1] > 0.4) == (True, True)
    assert seen(yaw=90)[1, 1] > 0.9
    running.pick("Invert yaw")
    assert seen(yaw=90)[1, 1] < -0.9
    assert settings_store(pytest.fail).value.head_inverted == ["yaw"]
    running.run(3, fps=2)
    assert np.abs(tracker.pose).max() < 0.01  # with no packets it goes back to rest


def test_bad_packets_are_ignored(port):
    tracker = HeadTracker(pytest.fail)
    tracker.listen(port)
    send(tracker, port, packet(yaw=45))
    good = tracker.poll(0)
    assert good.yaw_rad == pytest.approx(math.pi / 4)
    lengths = b"", packet()[:-1], packet() + b"\0", packet() * 100
    for bad in (*lengths, packet(x=math.nan), packet(roll=-math.inf), packet(z=1e300)):
        send(tracker, port, bad)
        assert tracker.poll(0) == good
    tracker.close()


def test_a_busy_port_is_named_and_the_game_goes_on(game, home, holder):
    busy = holder.getsockname()[1]
    (home / "settings.toml").write_text(f"head_tracking = true\nhead_tracking_port = {busy}\n")
    running = game(size=(64, 40))
    running.run(0.2)
    assert f"port {busy}: another program is using it" in running.app.stage.notices.problem
    assert running.screen.flying
    holder.close()
    for on in (False, True):
        running.app.preferences.set(head_tracking=on)
    assert running.app.inputs.head_tracker.listening
