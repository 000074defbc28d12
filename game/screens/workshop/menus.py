"""The editor's menu, and what an import had to say."""

from collections.abc import Callable, Sequence

from game.controls.labels import literal
from game.screens import destinations as to
from game.screens.screen import Screen
from game.screens.workshop.work import Work
from game.ui import prose
from game.ui.canvas import Canvas
from game.ui.menu import Box, Item, Page, draw_card
from game.workshop.own_files import new_aircraft
from game.workshop.rewriting import rewritten


def workshop_page(screen: Screen, work: Work, fly: Callable[[], None]) -> Page:
    draft, menu = work.draft, screen.menu

    def here(label: str, act: Callable[[], object], about: str = "") -> Item:
        def choose() -> None:
            menu.close()
            with work.trying():
                act()

        return Item(label, choose, about=literal(about))

    def copy() -> None:
        name = f"{(draft.file.name or draft.path.stem)[:190]} copy"
        path = new_aircraft(name, rewritten(draft.standing_alone(), {("name",): name}))
        screen.go(to.ToWorkshop(str(path), work.challenge))

    def leave(label: str, destination: to.Elsewhere, about: str = "") -> Item:
        def save() -> None:
            if work.save():
                screen.go(destination)

        def discard() -> None:
            draft.revert()
            screen.go(destination)

        later = "They will be here when you come back. Until then the game flies the saved file."
        choices = [
            here("Save", save),
            screen.way_to("Leave them for later", destination, later),
            here("Discard them", discard, "The saved file stays as it is."),
        ]
        page = Page("Unsaved changes", lambda: choices)
        return Item(
            label, lambda: menu.open(page) if draft.unsaved else screen.go(destination), about=about
        )

    def hangar() -> None:
        screen.go(to.ToHangar(str(work.test_copy()), in_tunnel=True))

    items = [
        Item(
            "Resume",
            menu.close,
            about=literal(work.challenge.file.description) if work.challenge else "",
        ),
        Item(
            "Fly it", fly, screen.inputs.labels.on(None, "workshop"), "As it is now, saved or not."
        ),
        here("Save", work.save, str(draft.path)),
        here("Save a copy", copy, "And go on with the copy."),
        *[here("Go back to the saved file", draft.revert, "This can be undone.")] * draft.unsaved,
        here("Wind tunnel", hangar, "See the air go round it, in the hangar."),
        leave(
            "Another aircraft",
            to.ToWorkshop(challenge=work.challenge),
            "A new one, or one of yours.",
        ),
        leave("Main menu", to.ToTitle()),
        leave("Quit", to.ToDesktop()),
    ]
    return Page("Workshop", lambda: items)


def notes_page(screen: Screen, notes: Sequence[str]) -> Page:
    def card(canvas: Canvas, area: Box) -> None:
        lines = prose.lay_out(
            canvas, "\n".join(f"•  {each}" for each in notes), 13, area.width - 36
        )
        room = int((area.height - 28) / 13 / prose.LEADING)
        lines[room - 1 :] = (
            prose.lay_out(canvas, "…", 13, 99) if lines[room:] else lines[room - 1 :]
        )
        draw_card(canvas, area, 28 + 13 * prose.LEADING * len(lines))
        prose.draw_lines(canvas, area.x + 18, area.y + 23, lines, 13)

    words = "This is what was assumed, and what was left out. The file's comments say it too."
    return Page("Imported", lambda: [Item("Go on", screen.menu.close)], words, card)
