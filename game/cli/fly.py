"""chandelle fly"""

import argparse
import contextlib

from game.cli.output import text_file
from game.files.folders import CONFIGS, find
from game.screens.destinations import ToFreeFlight
from game.sim.free_flight import free_flight
from game.sim.scenario import Physics
from game.sim.skies import SKIES

_WEATHER_OPTIONS = {
    "time_of_day_h": "time",
    "wind_m_s": "wind",
    "wind_from_deg": "wind_from",
    "turbulence": "turbulence",
    "thermals_m_s": "thermals",
    "visibility_m": "visibility",
    "cloud_cover": "cloud_cover",
    "cloud_base_m": "cloud_base",
    "rain": "rain",
    "sun_thermals": "sun_thermals",
    "wave": "wave",
    "rotor": "rotor",
}


def run(options: argparse.Namespace) -> None:
    physics = Physics(rate_hz=options.physics_hz, stepping=options.stepping)
    weather = {
        key: value
        for key, option in _WEATHER_OPTIONS.items()
        if (value := getattr(options, option)) is not None
    }
    shipped = find("world", options.world).is_relative_to(CONFIGS)
    if options.thermals and shipped and "sun_thermals" not in SKIES[options.sky].weather:
        weather.setdefault("sun_thermals", False)  # there the flag gives thermals at any hour
    scenario = free_flight(
        options.aircraft,
        options.world,
        options.start,
        options.runway,
        weather,
        physics,
        options.sky,
        options.ballast,
    )
    from game.app import game  # after the files are checked, so that errors are quick

    # The log is opened last, so that a failed start leaves an older one alone.
    with (
        game.opened(scenario, options.size, options.quality) as app,
        text_file(options.log) if options.log else contextlib.nullcontext() as stream,
        contextlib.closing(app.router),  # which writes the log's last rows
    ):
        from game.sim.csv_log import CsvLog  # it imports numba, which the window mustn't wait for

        app.preferences.assists_override = options.assists
        assert app.router.loaded
        log = CsvLog(stream, app.router.loaded.world.globe) if stream else None
        app.router.open(ToFreeFlight(lambda: scenario, log))
        game.run(app)
