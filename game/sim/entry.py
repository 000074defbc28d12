"""Building a scenario's vehicles, and placing each at its start."""

from game.aircraft.aircraft import Aircraft
from game.aircraft.ballast import with_ballast
from game.aircraft.loading import cached_aircraft
from game.errors import UserError, printable
from game.physics.environment import Environment
from game.sim.commands import Controls
from game.sim.scenario import Entry, Scenario
from game.sim.start import InitialState, begin
from game.sim.start_checks import check_start
from game.sim.trim import TrimError
from game.sim.workload import overload
from game.world.world import World


def build_fleet(scenario: Scenario) -> dict[str, Aircraft]:
    """By vehicle's name. Those with one file share one model, and so one mesh."""
    fleet: dict[str, Aircraft] = {}
    for name, plan, path, dry, _ in scenario.entries:
        file = with_ballast(dry, plan.start.ballast)
        same = (each for each in fleet.values() if (each.path, each.file) == (path, file))
        fleet[name] = next(same, None) or cached_aircraft(path, file, scenario.file.physics.coupled)
    return fleet


def initial_state(
    scenario: Scenario,
    entry: Entry,
    aircraft: Aircraft,
    world: World,
    environment: Environment,
    towing: Aircraft | None = None,
) -> InitialState:
    start, held = entry.plan.start, _levers(entry, aircraft)
    try:
        replayed = scenario.display_only and not start.on_ground
        if not replayed and (why := overload(aircraft)):
            raise UserError(why)
        try:
            initial = begin(aircraft, world, environment, start, held, towing)
        except TrimError as error:
            if scenario.path:
                raise UserError(f"start.trim: {error} Change that, or set trim = false.") from None
            # A player would rather fly it as it is than not at all.
            untrimmed = start.model_copy(update={"trim": False})
            initial = begin(aircraft, world, environment, untrimmed, held)._replace(
                remark=str(error)
            )
        if not scenario.display_only:
            check_start(aircraft, environment, initial)
    except UserError as error:
        raise UserError(printable(f"{scenario.where(entry)}{error}")) from None
    return initial


def _levers(entry: Entry, aircraft: Aircraft) -> Controls:
    """As the inputs at 0 s set them. In the air, gear that can be raised is."""
    start = entry.plan.start
    flying = not (start.on_ground or start.final or start.runway is not None)
    flying &= start.launch != "aerotow"
    held = Controls(gear=float(not (flying and aircraft.has("gear"))))
    for given in entry.plan.input:
        if given.at_s == 0:
            levers = {"flaps", "airbrake", "gear"} & given.changes().keys()
            held = held._replace(**{name: given.changes()[name] for name in levers})
    return held
