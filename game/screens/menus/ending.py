"""The page at a flight's end."""

from functools import partial

from game.controls.labels import literal
from game.missions.instructor.debrief import Verdict
from game.screens import destinations as to
from game.screens.debriefing import Debriefing
from game.screens.flying import Flying
from game.screens.menus.flying import demo_items, replay_item, rewind_item
from game.screens.menus.in_flight import options_page
from game.screens.menus.settings import photo_item
from game.screens.menus.sharing import sharing_items
from game.ui.menu import Item, Page
from game.ui.prints import draw_spread
from game.ui.result_card import Ceremony, draw_grades


def ending_page(screen: Flying) -> Page:
    play, ending = screen.play, screen.sim.player.ending
    again = "Fly it yourself" if play.demo else "Try again" if play.judge else "Restart"
    first = [Item(again, screen.restart, screen.inputs.labels.of("restart"))]
    page = Page("Not this time", lambda: first + _album_items(screen) + rest, closable=False)
    outcome = play.judge and play.judge.outcome
    finished = bool(outcome and not outcome.failure)
    if ending:
        page.title, page.words = ending.title, ending.message
    if outcome and outcome.failure:
        page.words = outcome.failure
    if ending:
        page.words = page.words.replace(ending.message, literal(ending.message))
    if ending and ending.by_rate:
        page.words += (
            " Press {rate_up} for a higher rate or {stepping} for better stepping, then restart."
        )
    ceremony = _celebrate(screen, page) if finished else None
    if step := screen.journal.reward.step if finished and not play.demo else None:
        item = screen.way_to(step.label, step.destination, step.about)
        first.insert(bool(play.challenge and play.challenge.file.medals) and not step.first, item)
        if screen.paid and step.first and step.destination != (board := to.ToTitle("jobs")):
            first.insert(1, screen.way_to("Another job", board))
    rest = [
        *screen.way_to_workshop(),
        *(_result_items(screen) if finished else [rewind_item(screen)]),
        replay_item(screen),
        *_demo_items(screen),
        photo_item(screen, screen.frame),
        Item("Assists and views", lambda: screen.menu.open(options_page(screen))),
        screen.way_to("Main menu", to.ToTitle()),
    ]
    if play.judge and not (ending and ending.by_rate) and (finished or not play.demo):
        _debrief(screen, page, first, ceremony)
    return page


def _demo_items(screen: Flying) -> list[Item]:
    challenge = screen.play.challenge
    if challenge and screen.play.demo:
        return [screen.way_to("Watch it again", to.ToChallenge(challenge, True))]
    return demo_items(screen)


def _celebrate(screen: Flying, page: Page) -> Ceremony:
    play, judge, attempt = screen.play, screen.play.judge, screen.attempt
    assert judge and judge.outcome and attempt
    file, reward = judge.challenge.file, screen.journal.reward
    page.title = (
        ("New best" if attempt.new_best else "Finished") if file.medals else "Lesson passed"
    )
    if reward.licence or file.job:
        page.title = "Check ride passed" if reward.licence else "Job done"
    page.words = literal(judge.challenge.name) + f": {judge.place_words}" * bool(judge.place_words)
    if play.demo:
        page.title, page.title_size = "Flown by the built-in pilot", 24
    elif file.medals and not play.sets_records:
        page.words += "\nA run with rewind, slow motion or changed physics sets no record."
    elif file.medals and attempt.best is not None and not attempt.new_best:
        page.words += f"\nYour best is {file.score_words(attempt.best)}."
    if not play.demo and attempt.rival and (theirs := attempt.rival.score) is not None:
        verb = "beat" if file.beats(judge.outcome.score, theirs) else "did not beat"
        page.words += f"\nYou {verb} the ghost's {file.score_words(theirs)}."
    return Ceremony(
        file,
        judge.outcome.score,
        play.counts,
        reward.licence,
        reward.opens,
        screen.stage.speaker.play,
    )


def _result_items(screen: Flying) -> list[Item]:
    judge = screen.play.judge
    assert judge
    marks = Item("The marks in full", card=partial(draw_grades, grades=judge.grades))
    return [marks] * bool(judge.grades) + sharing_items(screen, screen.archive, judge.challenge)


def _album_items(screen: Flying) -> list[Item]:
    photos = screen.album.prints
    return [Item("Your photographs", card=partial(draw_spread, photos=photos))] * bool(photos)


def _debrief(screen: Flying, page: Page, first: list[Item], ceremony: Ceremony | None) -> None:
    """The retry joins the `first` rows once there is a verdict, which may take a moment."""
    debriefing = Debriefing(screen.play, screen.inputs.labels, screen.journal.reward, ceremony)
    row = len(first)

    def tick(frame_s: float) -> None:
        debriefing.tick(frame_s)
        if debriefing.verdict.at_s is not None and len(first) == row:
            about = f"Fly that part again, for practice.{cost}"
            first.append(
                Item("Retry from just before it", retry, about=about, card=debriefing.draw_alone)
            )
            page.focus += page.focus >= row

    def retry() -> None:
        _retry(screen, debriefing.verdict)

    cost = f" It {screen.rewind_cost}." if screen.rewind_cost else ""
    page.card, page.tick = debriefing.draw, tick
    tick(0.0)


def _retry(screen: Flying, verdict: Verdict) -> None:
    assert screen.attempt
    screen.rewind(screen.play.instants_back_to(verdict.retry_s))
    screen.notify("")  # its row has said what it costs
    screen.attempt.get_ready(verdict.cure)
