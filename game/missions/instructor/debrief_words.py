"""What an instructor says of each fault, and of its cure."""

WATCH = "Choose Show me, to see how the built-in pilot does it."

# By the label of a grade's mark: what to call the fault, and its cure.
MARKS = {
    "Sink rate": (
        "A firm touchdown",
        "Just above the runway, ease the nose up with {nose_up} until you are barely sinking.",
    ),
    "Center line": (
        "Off the center line",
        "Line up while you are far out, and keep the far end of the runway dead ahead.",
    ),
    "Touchdown zone long": (
        "Past the posts",
        "Aim at the first posts, no faster than approach speed, and close the throttle sooner.",
    ),
    "Touchdown zone short": (
        "Before the posts",
        "Hold the green marker on the middle posts, and keep your height a little longer.",
    ),
    "Speed": (
        "Too fast at touchdown",
        "Slow down early, with all the flap that you have, and hold it off until it settles.",
    ),
    "Drift": (
        "You touched down sideways",
        "In the flare, point the nose down the runway with {rudder_left} or {rudder_right}.",
    ),
    "Bounces": ("Bounces", "Arrive slower, and once the wheels touch, don't push or pull."),
    "Roll-out": (
        "It wandered after touchdown",
        "Keep steering until it stops, with short taps of {rudder_left} and {rudder_right}.",
    ),
    "Miss": (
        "It missed the middle",
        "Fly in low, straight and steady. What you drop keeps your speed.",
    ),
    "Mean distance": ("Out of position", "Make one small correction, and wait for it to work."),
    "Distance": ("The picture's range was off", "Aim at the ring's edge early, and fly along it."),
    "Looking down": (
        "The picture's angle was off",
        "Be at the ring's own height before you reach it.",
    ),
    "Wings level": ("A tilted picture", "Finish the turn early, and pass with the wings level."),
    "Bank": ("Steep turns, for passengers", "Turn sooner, with half the bank."),
    "Pulling and pushing": (
        "Rough handling, for passengers",
        "Move the nose with short taps, and wait for each.",
    ),
    "Descent": ("A steep descent, for passengers", "Start down sooner, and more gently."),
    "Arrival": (
        "A firm landing, for passengers",
        "Hold {nose_up} in the flare until you are barely sinking.",
    ),
    "Height": (
        "At the wrong height",
        "Settle at the height that the hint gives well before you get there.",
    ),
    "Line": ("Off the line", "Make a wide turn, and be lined up before the field begins."),
    "Along the front": (
        "Across the fire's front",
        "Turn early, and run in along the line of the flames.",
    ),
    "Found in": (
        "A long search",
        "Fly even lanes across the area, and don't cover the same ground twice.",
    ),
    "On speed": (
        "Too little of the tow on speed",
        "Hold the speed with the nose, at full throttle.",
    ),
}

# By the words of an approach's standing.
APPROACHES = {
    "fast and high": "Close the throttle early and add drag. If it won't come right, go round.",
    "fast and low": "Raise the nose with {nose_up}: the spare speed buys the height back.",
    "slow and high": "Lower the nose with {nose_down}: the spare height buys the speed back.",
    "slow and low": "Add throttle at once with {throttle_up}. Pulling alone only slows you more.",
    "fast": "Throttle back and add drag while you are still far out.",
    "slow": "Keep more speed in hand: add throttle, or lower the nose.",
    "high": "Start down sooner, and hold the green marker on the posts.",
    "low": "Hold the green marker on the posts, not short of them.",
}
LINING_UP = "Line up while you are far out, with small banks, and level the wings on the line."
GLIDING_SHORT = "Turn toward the runway sooner, and add no drag until you are sure to reach it."
GLIDING_LONG = "Add drag sooner, or fly a wider turn to use up the height."

STALL = "Lower the nose with {nose_down} at the first warning, and keep more speed in turns."
SPIRAL = "The nose falls in a steep bank. Level the wings first, and only then pull."
RECOVERY = "Lower the nose only until the horn stops. Then level the wings, and pull out."
DIVE = "Keep the green marker above the ground ahead, and pull out sooner with {nose_up}."
RISING_LAND = "Land rises faster than you can climb. Gain the height early, or go round it."
ON_THE_GROUND = (
    "Keep straight with short taps of {rudder_left} and {rudder_right}, and brake gently."
)
FLARE = "Close the throttle over the runway, and ease the nose up just before the wheels touch."
RING = "Turn early, then put the green marker in the ring and keep it there."
LONG_WAY = "Bank sooner and harder, then fly straight at the next goal."
SLOW = "Keep the power on, and don't climb or turn more than the course asks."
DRIVING = "Brake before each corner, not in it, and look ahead to the next gate."
SLOW_GLIDE = "Circle only in the best lift, and fly faster between."
COME_DOWN = "Start home with a minute in hand, and use {airbrake} to lose the height."
