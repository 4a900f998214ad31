import pytest

from hanoi_service.settings import Settings
from hanoi_service.web.app import create_app
from hanoi_service.web.limits import MIB, SLOT, Limits, hold_slots
from hanoi_service.web.problems import HttpError


def test_stalled_readers_leave_room_for_small_slots():
    waiting = Limits(Settings(max_memory_mib=8)).waiting
    waiting.take(7 * SLOT)
    with pytest.raises(HttpError):
        waiting.take(SLOT)
    for _ in range(8):
        waiting.take_small()
    assert not waiting.has_room(1)


def test_what_a_view_holds_counts_until_its_response_is_sent():
    app = create_app(Settings(max_memory_mib=8))
    waiting = app.extensions["hanoi"].waiting

    @app.get("/hold/<int:slots>")
    def view(slots):
        hold_slots(slots)
        return str(waiting.taken // MIB)

    assert app.test_client().get("/hold/3", buffered=True).text == "3"
    assert app.test_client().get("/hold/9", buffered=True).status_code == 503
    assert waiting.taken == 0
