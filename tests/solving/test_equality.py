import hanoi_service as hanoi


def test_solutions_compare_and_hash_by_puzzle_and_range():
    huge, same = hanoi.solve(disks=100), hanoi.solve(pos="A" * 100, to="C")
    assert huge == same == same[:] == same[::-1][::-1]
    assert huge[5:][:10] == same[5:15]
    assert len({huge, same, same[:], huge[5:][:10], same[5:15]}) == 2
    assert huge != huge[1:]
    assert huge != hanoi.solve(disks=100, to="B")
    assert huge != hanoi.solve(disks=100, rules="cyclic")
    assert hanoi.solve(disks=2) != list(hanoi.solve(disks=2))
