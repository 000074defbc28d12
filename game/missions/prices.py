"""What a design costs. The prices are the game's own, and no market's."""

from game.aircraft.aircraft import Aircraft

_SKIN_M2, _SMOOTH_SKIN_M2 = 200, 400
_KILOWATT = {"piston": 300, "electric": 600, "turboprop": 900}
_JET_NEWTON = 30
PRICE_RULE = (
    f"Skin costs ${_SKIN_M2} a square metre, or ${_SMOOTH_SKIN_M2} if it is smooth. "
    f"A kilowatt costs ${_KILOWATT['piston']} from a piston engine, "
    f"${_KILOWATT['electric']} from a motor and ${_KILOWATT['turboprop']} from a turboprop, "
    f"and a jet's newton ${_JET_NEWTON}."
)


def cost_of(aircraft: Aircraft) -> int:
    """A surface has skin on both sides."""
    shape = aircraft.shape
    skins_m2 = [(2 * half.area_m2(0, 1), half.surface.finish) for half in shape.halves]
    skins_m2 += [(shell.skin_patches()[1].sum(), shell.body.finish) for shell in shape.shells]
    airframe = sum(
        area_m2 * (_SMOOTH_SKIN_M2 if (finish or shape.finish) == "smooth" else _SKIN_M2)
        for area_m2, finish in skins_m2
    )
    engines = sum(
        (1 + each.mirror)
        * ((each.power_kw or 0) * _KILOWATT.get(each.kind, 0) + (each.thrust_n or 0) * _JET_NEWTON)
        for each in aircraft.file.engine
    )
    return round(airframe + engines)
