from datetime import date, timedelta

import pytest

from adflint.expressions.date_formats import format_moment
from adflint.expressions.timestamps import parse_timestamp


@pytest.mark.parametrize(
    ("day", "spellings"),
    [
        (date(2025, 3, 4), ["2025-03-04", "2025 March 4", "3/4/2025", "March 4, 2025", "4 Mar 2025", "2025 4 Mar"]),
        (date(2025, 3, 4), ["3 2025 4", "March 2025 4", "4 2025 March"]),
        (date(2025, 3, 4), ["3/4/25", "4-Mar-25", "Mar 4 25", "4 25 Mar"]),
        (date(1999, 3, 4), ["99-Mar-4", "Mar 99 4", "99 4 Mar"]),
        (date(2025, 3, 1), ["2025-03", "2025 March", "3/2025", "March 2025"]),
    ],
)
def test_a_date_may_have_its_fields_in_many_orders(day, spellings):
    assert {text: parse_timestamp(text).time.date() for text in spellings} == dict.fromkeys(spellings, day)


@pytest.mark.parametrize("day", [date(2025, 1, 5) + timedelta(days=30 * step) for step in range(12)])
def test_months_and_weekdays_are_written_and_read_by_name(day):
    written = format_moment(parse_timestamp(day.isoformat()), "dddd dd MMMM yyyy")
    assert written == day.strftime("%A %d %B %Y")
    assert parse_timestamp(written).time.date() == day


@pytest.mark.parametrize(
    ("presets", "written"),
    [
        ("d", "03/04/2025"),
        ("D", "Tuesday, 04 March 2025"),
        ("f", "Tuesday, 04 March 2025 15:06"),
        ("FU", "Tuesday, 04 March 2025 15:06:07"),
        ("g", "03/04/2025 15:06"),
        (["G", ""], "03/04/2025 15:06:07"),
        ("mM", "March 04"),
        ("oO", "2025-03-04T15:06:07.0000000Z"),
        ("rR", "Tue, 04 Mar 2025 15:06:07 GMT"),
        ("s", "2025-03-04T15:06:07"),
        ("t", "15:06"),
        ("T", "15:06:07"),
        ("u", "2025-03-04 15:06:07Z"),
        ("yY", "2025 March"),
    ],
)
def test_a_format_of_one_letter_is_a_preset(presets, written):
    assert {format_moment(parse_timestamp("2025-03-04T15:06:07Z"), preset) for preset in presets} == {written}
