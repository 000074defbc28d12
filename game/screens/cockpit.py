"""The aircraft's own switches, and the assists'."""

import math

from game.analysis.glide_computer import GlideComputer
from game.controls.bindings import Action
from game.controls.labels import Labels, literal
from game.pilots.autopilot import limit, sense, turn_between
from game.play.play import Play
from game.services.notices import Notices
from game.services.settings import Preferences
from game.ui.status import PARKED

_GUARD_EXPLAINED_AFTER_S = 2.0
DRIVING_KEYS = "{throttle_up} drive   {throttle_down} brake, reverse   {roll_left roll_right} steer"


class Cockpit:
    def __init__(
        self, notices: Notices, labels: Labels, preferences: Preferences, play: Play
    ) -> None:
        self._notify, self._labels = notices.notify, labels
        self._preferences, self._play = preferences, play
        self._guarded_s, self._failed, self._repeat_s = 0.0, 0, 0.0

    def explain_guard(self, frame_s: float) -> None:
        """Once, to a player who seems to be trying for a stall."""
        play, before_s = self._play, self._guarded_s
        if play.assists.guarding == "STALL GUARD" and play.level == "beginner" and not play.judge:
            self._guarded_s += frame_s
        if before_s < _GUARD_EXPLAINED_AFTER_S <= self._guarded_s:
            words = (
                "Beginner assists won't let it stall. To try one: {pause}, Assists and views, Some"
            )
            self._notify(words, 7)

    def set_maccready(self, computer: GlideComputer, push: float, frame_s: float) -> None:
        """A glider's throttle keys step it, and go on while held. Under 0 it is automatic."""
        player, step = self._play.sim.player, round(limit(push, 1))
        if not step:
            self._repeat_s = 0.0
        elif player.motion.on_ground or player.motion.on_cable or not player.aircraft.is_glider:
            self._repeat_s = math.inf  # the key that started the winch may still be down
        elif self._repeat_s > 0:
            self._repeat_s -= frame_s
        else:
            unit, now_m_s = self._labels.units.climb, computer.maccready_m_s
            notch_m_s = 0.5 if unit.size == 1 else 100 * unit.size
            notch = min((-1 if now_m_s is None else round(now_m_s / notch_m_s)) + step, 10)
            computer.maccready_m_s, self._repeat_s = None if notch < 0 else notch * notch_m_s, 0.4
            self._notify(
                "MacCready is automatic: the climb of your last thermals"
                if notch < 0
                else f"MacCready {unit.words(notch * notch_m_s)}: the climb that you expect next"
                "\n{throttle_down} under 0 makes it automatic"
            )

    def announce_failure(self) -> None:
        play, number = self._play, round(self._play.controls.fail_engine)
        if number and number != self._failed and not play.demo:
            aircraft, advice = play.sim.player.aircraft, ""
            engines = aircraft.model.engines
            side_m = engines["position_m"][engines["number"] == number, 1].sum()
            if abs(side_m) > 0.1 * aircraft.shape.radius_m:
                advice = f"Hold {{rudder_{'left' if side_m > 0 else 'right'}}}, keep your speed"
                advice += ", and {feather} feathers it" * aircraft.has("feather")
            which = f"Engine {number}" if aircraft.file.engine_count > 1 else "The engine"
            self._notify(f"{which} has stopped\n{advice}".strip(), 8)
        self._failed = number

    def act(self, action: Action, braking: bool = False) -> None:
        play = self._play
        aircraft = self._play.sim.player.aircraft
        motion = self._play.sim.player.motion
        match action:
            case "flaps_down" | "flaps_up" if self._fitted("flaps"):
                play.pilot.move_flaps(1 if action == "flaps_down" else -1)
            case "throttle_up" if motion.winch_m_s:
                play.pilot.brakes.parked = False
            case "release" if motion.on_cable:
                play.pilot.release()
            case "feather" if not aircraft.has("feather"):
                self._notify(f"{literal(aircraft.name)} has no propeller that feathers")
            case "feather" if not play.sim.player.state.engines["stopped"].any():
                self._notify("Only a stopped engine's propeller can be feathered")
            case "dump" if motion.on_ground and braking:
                pass  # one button does both
            case "dump" if motion.ballast_kg:
                play.pilot.toggle(action)
                self._notify("Dumping water" if play.pilot.controls.dump else "Water valves shut")
            case "dump" if not braking:
                self._notify(f"{literal(aircraft.name)} has no water aboard")
            case "smoke" | "feather":
                play.pilot.toggle(action)
            case "release" if aircraft.has("payload"):
                left = play.pilot.controls.release - motion.cable_releases < aircraft.payloads
                play.pilot.release()
                self._notify("Payload dropped" if left else "Nothing is left to drop")
            case "gear" if motion.on_cable or (
                aircraft.has("payload") and not aircraft.has("gear")
            ):
                pass  # one gamepad button does both
            case "gear" if aircraft.has("gear") and motion.on_ground and motion.gear == 1:
                if not play.pilot.controls.gear:
                    play.pilot.toggle(action)
                self._notify("The gear stays down until you are in the air")
            case "airbrake" | "gear" if self._fitted(action):
                play.pilot.toggle(action)
            case "parking_brake" if self._fitted("brake"):
                play.pilot.brakes.parked ^= True
            case "rate_down" | "rate_up":
                if not play.physics_touched:
                    self._notify("{jitter} goes straight to the rate at which this one jitters", 5)
                play.change_rate(up=action == "rate_up")
            case "jitter":
                self._notify("")
                play.next_jitter_stage()
            case "stepping":
                play.next_stepping()
            case "mouse_aim":
                self._preferences.set(mouse_aim=not self._preferences.settings.mouse_aim)
                self._notify(
                    "Point, and it flies there"
                    if self._preferences.settings.mouse_aim
                    else "Mouse aim is off"
                )
            case "heading_hold" | "altitude_hold" if motion.on_ground or aircraft.is_car:
                self._notify("The holds work only in flight")
            case "heading_hold":
                on = play.assists.heading_rad is None
                play.assists.heading_rad = sense(motion).heading_rad if on else None
            case "altitude_hold":
                on = play.assists.altitude_m is None
                play.assists.altitude_m = -float(motion.position_ned_m[2]) if on else None

    def aim(self, right: float, down: float, on: bool = True) -> None:
        """The aim stays where it is in the sky, but never out of sight."""
        assists = self._play.assists
        if not on:
            assists.aim_rad = None
            return
        now = sense(self._play.sim.player.motion)
        going_rad = now.track_rad if now.ground_m_s > 3 else now.heading_rad
        path_rad = math.atan2(now.climb_m_s, now.ground_m_s + 1)
        track_rad, climb_rad = assists.aim_rad or (going_rad, path_rad)
        assists.aim_rad = (
            going_rad + limit(turn_between(going_rad, track_rad + 0.9 * right), 0.6),
            limit(path_rad + limit(climb_rad - 0.9 * down - path_rad, 0.3), 0.5),
        )

    def marks(self) -> list[str]:
        if self._play.demo:
            return ["DEMONSTRATION"]
        assists = self._play.assists
        marks = [PARKED] if self._play.pilot.brakes.parked else []
        if assists.guarding:
            marks.append(assists.guarding)
        if assists.heading_rad is not None:
            marks.append(f"HOLD {round(math.degrees(assists.heading_rad)) % 360:03d}°")
        if assists.altitude_m is not None:
            marks.append(f"HOLD {self._labels.units.height.words(assists.altitude_m)}")
        return marks + (
            ["ASSISTS REST AT THIS RATE"] if assists.resting and not assists.idle else []
        )

    def welcome(self) -> str:
        sim = self._play.sim
        if self._play.sim.player.aircraft.is_car:
            return DRIVING_KEYS
        if sim.player.motion.winch_m_s:
            return "{throttle_up} starts the winch   {nose_up} climbs   {release} drops the cable"
        if sim.player.motion.on_tow:
            stay = "Stay level with the tug, and bank as it does"
            return f"{stay}\n{{brake}} makes it wait   {{release}} drops the rope"
        if sim.player.motion.on_ground:
            lift_off = f"{{{1.15 * sim.player.aircraft.traits.stall_m_s:.0f} m/s}}"
            steer = (
                ""
                if self._preferences.assists == "beginner"
                else "   {rudder_left rudder_right} steer"
            )
            throttle = f"Hold {{throttle_up}} for full throttle{steer}"
            return f"{throttle}\nAt {lift_off}, {{nose_up}} lifts off"
        throttle = (
            "{throttle_up throttle_down} throttle   " if sim.player.aircraft.file.engine else ""
        )
        throttle += "{dump} dump water   " * bool(sim.player.motion.ballast_kg)
        stick = "{roll_left roll_right} bank to turn   {nose_up} climb   {nose_down} dive"
        return f"{stick}\n{throttle}{{level}} level out   {{camera}} camera   {{jitter}} jitter"

    def _fitted(self, control: str) -> bool:
        aircraft = self._play.sim.player.aircraft
        if not aircraft.has(control):
            self._notify(f"{aircraft.name} has no {control.replace('gear', 'gear to raise')}")
        return aircraft.has(control)
