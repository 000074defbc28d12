from game.ui.chart import label_place
from game.ui.menu import Box


def test_labels_of_neighboring_fields_clear_each_other_and_the_arrow():
    area, taken = Box(0, 0, 140, 140), [(70, 72, 20)]
    for near in ((82, 50), (68, 42)):
        x, y = label_place(near, 56, area, taken)
        assert all(abs(x - at[0]) >= (56 + at[2]) / 2 or abs(y - at[1]) >= 18 for at in taken)
        assert 28 <= x <= 112
        taken.append((x, y, 56))
