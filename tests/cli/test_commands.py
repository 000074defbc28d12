import csv
import io
import json
import signal
import subprocess
import sys
from functools import partial

import pytest
from PIL import Image

from game.cli.main import main
from tests.support import SAMPLES, chandelle, environment, missing

COLUMNS = (
    "time_s,north_m,east_m,altitude_m,height_m,airspeed_m_s,alpha_deg,beta_deg,roll_deg,pitch_deg,"
    "heading_deg,p_deg_s,q_deg_s,r_deg_s,load_factor,elevator,aileron,rudder,trim,throttle,flaps,"
    "brake,stall_warning,on_ground,crashed,"
)


def test_help_imports_nothing_heavy():
    result = chandelle("--help", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"numpy", "numba", "pygame", "OpenGL", "pydantic", "PIL"}
    assert all(command in result.stdout for command in ("fly", "sim", "shot", "list"))


def test_sim_writes_a_row_for_the_start_and_for_each_step(tmp_path, capsys):
    scenario = tmp_path / "s.toml"
    scenario.write_text(f'aircraft = "{(SAMPLES / "example.toml").as_posix()}"\nduration_s = 1')
    assert main(["sim", str(scenario)]) == 0
    text = capsys.readouterr().out
    rows = list(csv.DictReader(io.StringIO(text)))
    assert text.startswith(COLUMNS)
    assert [len(rows), rows[0]["time_s"], rows[-1]["time_s"]] == [121, "0.0", "1.0"]
    assert rows[-1]["crashed"] == "0"
    assert main(["sim", str(scenario), "-o", str(tmp_path / "new" / "out.csv")]) == 0
    assert (tmp_path / "new" / "out.csv").read_text() == text


def test_a_crash_ends_the_csv_and_exits_with_0(tmp_path, capsys):
    scenario = tmp_path / "s.toml"
    scenario.write_text('aircraft = "trainer"\n[start]\naltitude_m = 30\npitch_deg = -60')
    assert main(["sim", str(scenario)]) == 0
    printed = capsys.readouterr()
    assert list(csv.DictReader(io.StringIO(printed.out)))[-1]["crashed"] == "1"
    assert "The flight ended" in printed.err


def test_bad_input_exits_with_2_and_leaves_the_old_output(tmp_path, capsys):
    old = tmp_path / "old.csv"
    old.write_text("kept")
    assert main(["sim", "cruse", "-o", str(old)]) == 2
    assert "Did you mean `cruise`?" in capsys.readouterr().err
    assert old.read_text() == "kept"


@pytest.mark.parametrize("flag", ["--physics-hz=0", "--physics-hz=nan", "--size=big", "--start=x"])
def test_a_bad_flag_is_named(flag, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["fly", flag])
    assert flag.split("=")[0] in capsys.readouterr().err.splitlines()[-1]


def test_list_shows_shipped_and_own_files(home, capsys):
    (home / "aircraft").mkdir()
    (home / "aircraft" / "mine.toml").write_text('description = "My own"')
    assert main(["list"]) == 0
    text = capsys.readouterr().out
    assert all(word in text for word in ("trainer", "foamie", "flat", "cruise", "(yours) My own"))


def test_shot_needs_no_display(tmp_path):
    path = tmp_path / "frame.png"
    result = chandelle("shot", "turn", "-o", path, "--at", 3, "--size", "320x180", DISPLAY=None)
    if "OpenGL" in result.stderr:
        missing(result.stderr)
    assert (result.returncode, result.stderr) == (0, "")
    with Image.open(path) as image:
        assert image.size == (320, 180)
        assert len(image.getcolors(1 << 20)) > 2000


def test_a_closed_pipe_is_no_error():
    command = [sys.executable, "-m", "game", "sim", "cruise"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (0, b"")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send one process Ctrl-C")
def test_ctrl_c_exits_quietly(tmp_path):
    (tmp_path / "long.toml").write_text('aircraft = "trainer"\nduration_s = 80000')
    command = [sys.executable, "-m", "game", "sim", tmp_path / "long.toml"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A test run in the background inherits an order to ignore it.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, env=environment(), preexec_fn=heed, **pipes) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


@pytest.mark.parametrize("share", ["//server/planes/cub.toml", r"\\server\planes\cub.toml"])
def test_a_shared_file_cannot_point_at_a_network_share(tmp_path, capsys, share):
    (tmp_path / "lure.toml").write_text(f"aircraft = '{share}'")
    assert main(["sim", str(tmp_path / "lure.toml")]) == 2
    assert "network share" in capsys.readouterr().err


def test_bench_reports_its_figures_as_json(monkeypatch, capsys):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    for name, few in {"LEGS": ("final",), "_FRAMES": 3, "_WARM_UP_FRAMES": 1, "_ROUNDS": 1}.items():
        monkeypatch.setattr(f"game.app.bench.{name}", few)
    if main(["bench", "--json", "--size", "64x36", "--quality", "low"]):
        missing(capsys.readouterr().err)
    report = json.loads(capsys.readouterr().out)
    for key in ("step_us", "frame_ms_median", "frame_ms_p99", "python_ms_median", "peak_rss_mb"):
        assert report[key] > 0
    assert report["frame_ms_p99"] >= report["frame_ms_median"]
