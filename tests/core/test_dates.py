from datetime import datetime

from prophecies.core.dates import dated
from prophecies.core.languages import speaking
from tests import made_up


def test_a_date_is_said_in_its_readers_language():
    said = dated(datetime(2026, 3, 5, 14, 5))
    assert str(said) == "5 March 2026, 14:05"
    with made_up.offered(), speaking(made_up.CODE):
        assert str(said) == f"5 {made_up.made_up('March')} 2026, 14:05"
