"""The random player's moves in the workshop's editor: clicks, drags and typing."""

import pygame

TEXTS = ["0", "-1", "1e-4", "999", "0.01", "3 ft", "45", "90", "", "NACA 4412", "red", "{x}\"'\\é"]
TEXTS += ["170", "1", "1e8", "nan", "1,5"]
KEYS = ["Delete", "Tab", "Return", "Up", "Down", "Left", "Right", "1", "2", "3", "4", "Z", "Y", "S"]


def meddle(shop, chance):
    editor, roll = shop.screen, chance.random()

    def anywhere():
        return tuple(chance.uniform(0, side) for side in editor.canvas_size)

    spots = [each for each in editor.form.spots if each.box]
    if editor.form.entry and roll < 0.8:
        shop.post(pygame.TEXTINPUT, text=chance.choice(TEXTS))
        shop.stroke("Return")
    elif roll < 0.55 and spots:
        box = chance.choice([each for each in spots if each.group == "popup"] or spots).box
        at = box.x + chance.random() * box.width, box.y + box.height / 2
        shop.drag(at, (at[0] + chance.choice([0, 0, 0, -150, 80]), at[1]))
    elif roll < 0.75 and (handles := editor.viewport.handles()):
        shop.drag(shop.place_of(chance.choice(handles).at_m), anywhere())
    elif roll < 0.82:
        shop.drag(anywhere(), anywhere(), chance.choice([1, 3]))
    elif roll < 0.86:
        shop.post(pygame.MOUSEWHEEL, y=chance.randint(-9, 9))
    elif roll < 0.98:
        shop.stroke(chance.choice(KEYS), chance.choice([0, pygame.KMOD_LCTRL]))
    else:
        shop.settle()
