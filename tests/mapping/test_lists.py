import pytest

from game.errors import UserError
from game.mapping.airports import read_airports

LIST = "ident,name,latitude_deg,longitude_deg\nLSGS,Sion Airport,46.2196,7.3268\n"


@pytest.mark.parametrize(
    ("old", "new"), [(",", ";"), (",", "\t"), ("46.2196", "4.62196E+01"), ("n A", "n\x1bA")]
)
def test_a_list_is_read_as_a_spreadsheet_saves_it(tmp_path, old, new):
    (path := tmp_path / "airports.csv").write_text(LIST.replace(old, new))
    [sion] = read_airports(path)
    assert (sion.name, sion.degrees) == ("Sion Airport", (46.2196, 7.3268))


@pytest.mark.parametrize("number", ["46,2196", "1e+999"])
def test_what_is_no_plain_number_is_named(tmp_path, number):
    (path := tmp_path / "airports.csv").write_text(
        LIST.replace(",", ";").replace("46.2196", number)
    )
    with pytest.raises(UserError, match="line 2: latitude_deg is"):
        read_airports(path)
