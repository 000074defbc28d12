"""The page at a flight's end."""

from game.controls.labels import literal
from game.screens import destinations as to
from game.screens.menus.flying import Flying, demo_items, replay_item, rewind_item
from game.screens.menus.in_flight import options_page
from game.screens.menus.settings import photo_item
from game.screens.menus.sharing import sharing_items
from game.ui import guidance
from game.ui.menu import Item, Page


def ending_page(screen: Flying) -> Page:
    play, ending = screen.play, screen.sim.player.ending
    items = [
        Item(
            "Try again" if play.judge else "Restart",
            screen.restart,
            screen.inputs.labels.of("restart"),
        )
    ]
    page = Page("Not this time", lambda: items, closable=False)
    outcome = play.judge and play.judge.outcome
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
    if outcome and not outcome.failure:
        _celebrate(screen, page, items)
    else:
        items.append(rewind_item(screen))
    items += [
        replay_item(screen),
        *demo_items(screen),
        photo_item(screen, screen.frame),
        Item("Assists and views", lambda: screen.menu.open(options_page(screen))),
        screen.way_to("Main menu", to.ToTitle()),
    ]
    return page


def _celebrate(screen: Flying, page: Page, items: list[Item]) -> None:
    judge, attempt = screen.play.judge, screen.attempt
    assert judge and judge.outcome and attempt
    file, score = judge.challenge.file, judge.outcome.score
    page.title = (
        ("New best" if attempt.new_best else "Finished") if file.medals else "Lesson passed"
    )
    page.words = judge.challenge.name + f": {judge.place_words}" * bool(judge.place_words)
    if screen.play.demo:
        page.title = "Flown by the built-in pilot"
    elif file.medals and not screen.play.sets_records:
        page.words += "\nA run with rewind, slow motion or changed physics sets no record."
    elif file.medals and attempt.best is not None and not attempt.new_best:
        page.words += f"\nYour best is {file.score_words(attempt.best)}."
    if file.medals or judge.grades:
        page.card = lambda canvas, area: guidance.draw_result(
            canvas, area, file, score, judge.grades
        )
    reward = screen.journal.reward
    page.words += "".join(f"\n{literal(label)}: {literal(value)}" for label, value in reward.lines)
    if step := reward.step:
        item = screen.way_to(step.label, step.destination, step.about)
        items.insert(bool(file.medals) and not step.first, item)
    items += sharing_items(screen, screen.archive, judge.challenge)
