"""What a challenge's screen keeps track of, with no window."""

from contextlib import closing

from game.play.play import Play
from game.screens.attempt import Attempt
from game.services.archive import Archive
from game.services.notices import Notices
from game.sim.simulation import Simulation
from tests.missions.courses import course, gate


def test_a_goal_chimes_when_it_is_passed_and_not_again_after_a_rewind():
    challenge = course(start={"altitude_m": 200}, goal=[gate(50), gate(400), gate(9000)])
    play = Play(Simulation(challenge.scenario), challenge=challenge)

    def chimes_until(until_s):
        count = 0
        while play.sim.time_s < until_s:
            play.run(0.1)
            count += attempt.chime(0.1) > 0.99
        return count

    with closing(Archive(Notices())) as archive:
        attempt = Attempt(archive, play, challenge)
        assert chimes_until(12) == 2
        play.rewind(play.instants_back_to(4))
        attempt.begin()
        play.fly_on()
        assert chimes_until(5) == 0
        assert chimes_until(12) == 1
