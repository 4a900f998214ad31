from hanoi_service import tallies


def test_a_second_writer_counts_on_and_a_full_table_ignores_new_names():
    memory = bytearray(tallies._TABLE_BYTES)
    tallies.Table(memory).add("first", 2)
    table = tallies.Table(memory)
    table.add("first")
    for name in ("x" * 10**6, *map(str, range(tallies._CELLS + 10)), "first"):
        table.add(name)
    numbers = dict(table.items())
    assert (len(numbers), numbers["first"], numbers["7"]) == (tallies._CELLS, 4, 1)
