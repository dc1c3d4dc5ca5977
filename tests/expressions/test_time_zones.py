import pytest

from adflint.expressions.time_zones import is_windows_zone, windows_zone_for


@pytest.mark.parametrize("name", ["utc", "UTC+12", "e. south america standard time", "Mid-Atlantic Standard Time"])
def test_windows_ids(name):
    assert is_windows_zone(name)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("Europe/Amsterdam", "W. Europe Standard Time"),
        ("EST", "Eastern Standard Time"),
        ("Pacific Daylight Time", "Pacific Standard Time"),
        ("W Europe Standard Time", "W. Europe Standard Time"),
        (" India Standard Time", "India Standard Time"),
        ("Narnia Standard Time", None),
    ],
)
def test_what_another_name_means(name, meant):
    assert not is_windows_zone(name)
    assert windows_zone_for(name) == meant


@pytest.mark.parametrize("place", ["Armenian", "Kamchatka", "Mexico"])
def test_windows_still_takes_retired_ids(place):
    assert is_windows_zone(f"{place} Standard Time")
    assert is_windows_zone("Mexico Standard Time 2")


@pytest.mark.parametrize(
    ("abbreviation", "place"),
    [
        *(("AEDT", "AUS Eastern"), ("CEST", "Central European"), ("CDT", "Central"), ("EDT", "Eastern")),
        *(("BST", "GMT"), ("IST", "India"), ("MDT", "Mountain"), ("NZDT", "New Zealand"), ("PDT", "Pacific")),
        *(("SGT", "Singapore"), ("JST", "Tokyo")),
    ],
)
def test_what_an_abbreviation_means(abbreviation, place):
    assert windows_zone_for(abbreviation) == f"{place} Standard Time"


def test_utc_has_other_names():
    assert {windows_zone_for(name) for name in ("Z", "GMT", "Coordinated Universal Time")} == {"UTC"}
