import numpy as np
import pytest

from game.analysis.stepping import RATES_HZ, roll_errors
from game.cli.main import main
from game.files.folders import CONFIGS
from game.screens.destinations import ToHangar, ToLab


def entered(running, room):
    running.app.router.open(room, running.sim)
    return running.screen


def zigzags(run):
    changes = np.diff([row[1] for row in run.trace])
    return np.sum((changes[1:] * changes[:-1] < 0) & (np.abs(changes[1:]) > 0.5))


def test_the_lab_shows_jitter_at_once_and_answers_its_keys(game):
    running = game(aircraft="foamie", world="hills", size=(64, 40))
    lab = entered(running, ToLab())
    running.run(1.5)
    assert zigzags(lab.runs[0]) > 15 > 3 * zigzags(lab.runs[1])
    assert "Watch the left one shake" in running.words
    running.tap("T")
    running.run(2)
    assert "adams-bashforth, 30 Hz" in running.words
    assert lab.runs[0].blow_ups > 0
    running.tap("]", "]", "X", "W", "F")
    running.key("Left", True)
    running.run(0.5)
    assert all(part in running.words for part in ("Glider", "120 Hz", "no wakes", "You have"))
    assert "until the left one shakes" in running.words
    assert lab.runs[0].trace[-1][1] == pytest.approx(lab.runs[2].trace[-1][1], rel=0.05)


def test_the_lab_goes_on_from_an_aircraft_whose_file_is_gone(game):
    running = game(aircraft="foamie", world="hills", size=(64, 40))
    lab = entered(running, ToLab())
    lab.name = "foamie-deleted"
    running.tap("V")
    assert lab.name == "foamie"


def test_one_nudged_car_drifts_for_ever_and_the_other_stops(game):
    running = game(aircraft="foamie", world="hills", size=(64, 40))
    lab = entered(running, ToLab())
    running.tap("C")
    running.run(10, fps=4)
    assert lab.runs[0].trace[-1][3] == pytest.approx(0.5, rel=0.05)
    assert lab.runs[1].trace[-1][3] < 1e-4


def test_errors_fall_with_the_rate_and_each_method_fails_where_theory_says(tmp_path):
    errors = {name: dict(zip(RATES_HZ, each, strict=True)) for name, each in roll_errors().items()}
    assert np.isfinite(list(errors["auto"].values())).all()
    assert errors["averaged"][30] < 0.2 * errors["plain"][30]
    assert not errors["adams-bashforth"][40] < 1 > errors["plain"][40]
    assert all(each[480] < 0.5 * each[120] < 0.2 for each in errors.values())
    assert main(["lab", "--plot", str(tmp_path / "errors.png")]) == 0
    assert (tmp_path / "errors.png").stat().st_size > 10_000


def test_the_hangar_reports_stalls_in_its_tunnel_and_reloads(game, tmp_path):
    path, text = tmp_path / "mine.toml", (CONFIGS / "aircraft/trainer.toml").read_text("utf-8")
    path.write_text(text, encoding="utf-8")
    running = game(aircraft=path, start={"on_ground": True})
    entered(running, ToHangar("trainer"))
    running.tap("O")
    assert all(part in running.words for part in ("Stall 52 kt", "No warnings", "Wing stalled 0%"))
    running.key("Down", True)
    running.run(4, fps=4)
    assert "Wing stalled 100%" in running.words
    path.write_text(text.replace("[-0.47, 0, 0]", "[-1.0, 0, 0]"), encoding="utf-8")
    running.run(0.9)
    assert "tail-heavy" in running.words


def test_a_notice_keeps_above_the_hangars_key_hints(game, monkeypatch):
    running = game(start={"on_ground": True})
    entered(running, ToHangar("trainer")).notify("Saved")
    plates = []
    monkeypatch.setattr(running.display.canvas, "box", lambda *box, **_: plates.append(box[:4]))
    running.run(0)
    _, notice_y, _, high = plates[-1]
    _, keys_y, _, _ = max(plates, key=lambda box: box[1] + box[3])
    assert 400 < notice_y + high < keys_y


@pytest.mark.parametrize("name", ["trainer", "navion", "car"])
def test_the_airflow_view_works_with_slow_motion_and_single_steps(game, name):
    running = game(aircraft=name, weather={"wind_m_s": 5})
    running.tap("O", "U")
    running.run(0.4)
    assert running.sim.player.motion.time_s == pytest.approx(0.1)
    running.tap("N", "N")
    running.run(0.4)
    assert running.sim.player.motion.time_s == pytest.approx(0.1 + 2 / 120)
    assert "weight" in running.words
    assert ("grips" if name == "car" else "LIFT BY ANGLE OF ATTACK") in running.words
