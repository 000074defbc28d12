"""Putting a challenge's load into any aircraft."""

from game.aircraft.description import AircraftFile, Payload
from game.missions.tables.work import LoadTable


def with_load(file: AircraftFile, load: LoadTable) -> AircraftFile:
    """It all sits at the center of mass, and its drops go before the aircraft's own."""
    mass_kg = file.mass.mass_kg + load.mass_kg
    payloads = [Payload(mass_kg=load.drop_kg)] * load.drops + file.payload
    mass = file.mass.model_copy(update={"mass_kg": mass_kg})
    return file.model_copy(update={"mass": mass, "payload": payloads})
