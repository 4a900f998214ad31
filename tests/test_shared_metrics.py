from hanoi_service import shared_metrics


def test_a_second_writer_counts_on_and_a_full_table_ignores_new_names():
    memory = bytearray(shared_metrics._TABLE_BYTES)
    shared_metrics.SharedNumbers(memory).add("first", 2)
    table = shared_metrics.SharedNumbers(memory)
    table.add("first")
    for name in ("x" * 10**6, *map(str, range(shared_metrics._CELLS + 10)), "first"):
        table.add(name)
    numbers = dict(table.items())
    assert (len(numbers), numbers["first"], numbers["7"]) == (shared_metrics._CELLS, 4, 1)
