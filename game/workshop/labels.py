"""Words for the keys that "More settings" shows. A label may have an explanation after a colon."""

_LABELS = {
    # The whole aircraft
    "name": "Name",
    "description": "Description",
    "throwing_peg": "Throwing peg: A model with one gets a discus launch.",
    "positive_g": "Breaks at +g: The load factor that breaks it, in a pull.",
    "negative_g": "Breaks at −g: The load factor that breaks it, in a push.",
    "airspeed_m_s": "Breaks at speed: The indicated airspeed that breaks it.",
    "xx": "Roll inertia: In kg·m².",
    "yy": "Pitch inertia: In kg·m².",
    "zz": "Yaw inertia: In kg·m².",
    "xz": "Inertia product: ∫xz dm, in kg·m².",
    "wing_area_m2": "Reference area: The wing area that its derivatives are scaled by.",
    "span_m": "Reference span: The span that its derivatives are scaled by.",
    "mean_chord_m": "Reference chord: The chord that its derivatives are scaled by.",
    "CL_max": "Greatest CL: The lift coefficient at which it stalls.",
    "critical_mach": "Critical Mach: Where its drag starts to rise.",
    # Surfaces and their controls
    "strips": "Strips: How many pieces each half is cut into, to work out its forces.",
    "joined": "Joined: Whether it gains from a surface that it stands on or crosses.",
    "lift_slope": "Lift slope: Of its section, per radian.",
    "skin_friction": "Skin friction: Its section's drag coefficient with no lift.",
    "reynolds": "Reynolds: The Reynolds number at which its skin friction holds.",
    "zero_lift_aoa_deg": "Zero-lift angle: Negative for a cambered section.",
    "zero_lift_moment": "Zero-lift moment: Its coefficient about the quarter chord.",
    "stall_angle_high_deg": "Stall angle: Of the whole surface.",
    "stall_angle_low_deg": "Inverted stall: The negative angle at which it stalls.",
    "stall_width_deg": "Stall width: A narrow stall is a sharp one.",
    "aspect_ratio": "Aspect ratio: In place of the one that its shape gives.",
    "suction": "Suction: Full for a rounded leading edge, and none for a sharp plate.",
    "span_efficiency": "Span efficiency: In place of the one that its wake gives.",
    "thickness": "Thickness: As a share of the chord.",
    "max_down_deg": "Travel down: With the trailing edge down.",
    "reflex_deg": "Reflex: How far flaps go up, for flying fast.",
    "rate_deg_s": "Rate: How fast it moves.",
    "slotted": "Slotted: For flaps that give more lift.",
    "drag_area_m2": "Drag area: Its drag over the dynamic pressure.",
    # Engines
    "thrust_n": "Thrust: For a jet.",
    "power_kw": "Power: For any engine but a jet.",
    "rated_rpm": "Rated rpm: The engine's own, before any gear.",
    "critical_altitude_m": "Critical altitude: It keeps its full power up to here.",
    "cooling_drag_area_m2": "Cooling drag: The drag area of the air that cools it.",
    "spool_s": "Spool time: How slowly a turbine follows the throttle.",
    "fuel_kg_h": "Fuel flow: At full power.",
    "clockwise": "Clockwise: As seen from behind.",
    "gear_ratio": "Gear ratio: Either way up; the propeller is the slower.",
    "feathers": "Feathers: Only a constant-speed propeller can.",
    "spinner_color": "Spinner paint",
    # Wheels
    "frequency_hz": "Bounce rate: Of its spring, with its share of the weight.",
    "spring_n_m": "Spring: Its stiffness, in place of a bounce rate.",
    "damping_ratio": "Damping: At 1 it settles with no bounce.",
    "travel_m": "Travel: To the bump stop.",
    "max_sink_m_s": "Collapses at: A faster touch breaks the leg.",
    "caster": "Caster: It swivels freely, or is steered through springs.",
    "brake_torque_nm": "Brake torque",
    "driven": "Driven: As a car's is.",
    "drive_torque_nm": "Drive torque",
    "retract_s": "Time to retract",
    "static_grip": "Grip: On pavement, before it slides.",
    "kinetic_grip": "Sliding grip: On pavement.",
    "rolling_resistance": "Rolling drag: As a share of its load, on pavement.",
    # Loads
    "size_m": "Size: As it is drawn.",
    "color": "Paint",
}


def label_of(key: str) -> tuple[str, str]:
    """A label, and a sentence that names the key. A derivative goes by its own symbol."""
    label, _, about = _LABELS.get(key, key).partition(": ")
    return label, f"{about} In its file this is {key}.".strip()
