import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from hanoi_service.settings import Settings
from hanoi_service.web.app import create_app
from hanoi_service.web.limits import MIB, Limits
from hanoi_service.web.problems import HttpError
from hanoi_service.yielding import reserve


def test_a_large_answer_waits_for_another_and_smaller_ones_do_not():
    worker, graded = Limits(Settings()), threading.Event()

    def grade(size):
        with worker.grading(size):
            graded.set()

    with ThreadPoolExecutor() as pool:
        with worker.grading(64 * MIB):
            second = pool.submit(grade, 2 * MIB)
            assert not graded.wait(0.25)
            for size in (10, MIB):
                pool.submit(grade, size).result(30)
        second.result(30)


def test_large_claims_leave_room_for_small_ones():
    memory = Limits(Settings(max_memory_mib=8)).memory
    memory.take(7 * MIB)
    with pytest.raises(HttpError):
        memory.take(MIB // 2)
    for _ in range(4):
        memory.take(MIB // 4)
    assert not memory.has_room(1)


def test_what_a_view_reserves_counts_until_its_response_is_sent():
    app = create_app(Settings(max_memory_mib=8))

    @app.get("/reserve/<int:mebibytes>")
    def view(mebibytes):
        reserve(mebibytes * MIB)
        return str(app.limits.memory.taken // MIB)

    assert app.test_client().get("/reserve/3", buffered=True).text == "3"
    assert app.test_client().get("/reserve/9", buffered=True).status_code == 503
    reserve(9 * MIB)  # outside a request
    assert app.limits.memory.taken == 0


def test_a_json_body_is_refused_before_it_is_parsed_if_there_is_no_room_for_that():
    client = create_app(Settings(max_memory_mib=8)).test_client()
    statuses = [
        client.post("/count", data='{"disks":3}'.ljust(size), buffered=True).status_code
        for size in (MIB, 10**5)
    ]
    assert statuses == [503, 200]
