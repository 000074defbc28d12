"""Giving a challenge's vehicles their pilots."""

from game.errors import UserError
from game.files.checking import file_error
from game.missions.challenge import Challenge
from game.missions.course import traffic_named
from game.missions.demonstration.pilot import DemonstrationPilot
from game.missions.demonstration.route import RoutePilot
from game.missions.judge import Judge
from game.pilots.crew import seat_pilots
from game.sim.simulation import Simulation


def seat_crew(sim: Simulation, challenge: Challenge) -> None:
    """The player's own vehicle is left holding its controls, for the caller to fill that seat."""
    seat_pilots(sim)
    if (failure := challenge.file.failure) and not failure.after_goal:  # or else the judge does it
        sim.player.failure = failure.at_s, failure.engine
        for name in challenge.file.rival_names:
            traffic_named(sim, name).failure = sim.player.failure
    for name, table in zip(challenge.file.traffic_names, challenge.file.traffic, strict=True):
        vehicle = traffic_named(sim, name)
        if table.rival:
            vehicle.seat(DemonstrationPilot(challenge, sim, vehicle, table.rival.pace))
        elif table.route:
            try:
                vehicle.seat(RoutePilot(table.route, vehicle))
            except UserError as error:
                raise file_error(challenge.path, [f"traffic ({name}), route: {error}"]) from None


def demonstrate(challenge: Challenge) -> Judge:
    """Have the demonstration pilot fly it with no window. The judge's `outcome` is then set."""
    sim = Simulation(challenge.scenario)
    sim.listeners.append(judge := Judge(challenge, sim))
    seat_crew(sim, challenge)
    sim.player.seat(DemonstrationPilot(challenge, sim, sim.player))
    sim.run_to(challenge.file.time_limit_s + 1, lambda: judge.outcome)
    return judge
