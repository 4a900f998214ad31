from hanoi_service.cpu_count import usable_cores


def test_a_cpu_quota_limits_the_cores(tmp_path, monkeypatch):
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: range(8), raising=False)
    assert usable_cores(tmp_path) == 8
    for quota, cores in (("max 100000", 8), ("150000 100000", 2), ("1 100000", 1)):
        (tmp_path / "cpu.max").write_text(quota)
        assert usable_cores(tmp_path) == cores
