import pytest

from scarbook.domain.errors import Malformed
from tests.support.playing import given


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        *(
            (typed, "1625-03-04T00:00:00")
            for typed in ("1625-3-4", "1625/03/04", "4 March 1625", "March 4th, 1625", "04-Mar-1625")
        ),
        *(
            (typed, "1625-03-14T18:30:00")
            for typed in ("1625-03-14T18:30", "14/03/1625 6:30 pm", "3/14/1625, 18:30:00", "1625-03-14 18:30Z")
        ),
        ("1625", "1625-01-01T00:00:00"),
        ("15 March 44 BC", "-0044-03-15T00:00:00"),
    ],
)
def test_start_is_read_as_people_write_it(typed, start):
    assert given(start=typed).overview().start == start


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("03/04/1625", "day first or month first"),
        ("1625-02-30", "not a day"),
        ("soon", "not a date"),
        ("03-04-25", "year"),
        ("1625-03-04 25:00", "time of day"),
    ],
)
def test_a_start_that_is_ambiguous_or_wrong_is_refused(typed, cause):
    with pytest.raises(Malformed, match=f"start: .*{cause}"):
        given(start=typed)
