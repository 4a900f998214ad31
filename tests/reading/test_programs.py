"""What programs print, in any language. The lines are model-written."""

import pytest

from tests import oracles
from tests.reading.answers import THREE, Unsure, assert_reads, base_of, read, written

WITH_DISK = [
    "Mover disco {d} de {a} a {b}",
    "Mueva el disco {d} de la torre {x} a la torre {y}.",
    "Paso {n}: mover el disco {d} desde el poste {a} hasta el poste {b}",
    "Mover el disco {d} a {b} desde {a}",
    "Déplacer le disque {d} de la tour {a} vers la tour {b}",
    "On déplace le disque n°{d} de {x} à {y}",
    "Bewege Scheibe {d} von {a} nach {b}",
    "{n}. Zug: Scheibe {d} von Stab {x} auf Stab {y}",
    "Lege Scheibe {d} nach {b} von {a}",
    "Verplaats schijf {d} van {a} naar {b}",
    "Flytta skiva {d} från {a} till {b}",
    "Przenieś krążek {d} z {a} na {b}",
    "Přesuň disk {d} z věže {x} na věž {y}",
    "Mută discul {d} de pe tija {a} pe tija {b}",
    "Siirrä levy {d} tangosta {a} tankoon {b}",
    "Disk {d}, {a}'dan {b}'ye taşındı",
    "Mozgasd a(z) {d}. korongot {a} rúdról {b} rúdra",
    "Pindahkan piringan {d} dari {a} ke {b}",
    "Chuyển đĩa {d} từ cột {a} sang cột {b}",
    "Переместить диск {d} со стержня {x} на стержень {y}",
    "Перекласти диск {d} з {a} на {b}",
    "Μετακίνησε τον δίσκο {d} από {a} στο {b}",
    "انقل القرص {d} من {a} إلى {b}",
    "העבר דיסק {d} מ-{a} ל-{b}",
    "डिस्क {d} को {a} से {b} पर ले जाएं",
    "ย้ายจานที่ {d} จาก {a} ไป {b}",
    "第{d}个盘子从{a}移到{b}",
    "第{n}步：将{d}号盘子从{a}柱移动到{b}柱",
    "第 {n} 次移动 : 把 {d} 号圆盘从 {a} ->移到->  {b}",
    "把第{d}个盘子从{x}号柱移到{y}号柱",
    "円盤{d}を{a}から{b}へ移動",
    "{n}手目: 円盤[{d}]を{x}軸から{y}軸へ移す",
    "{b}へ{a}から円盤{d}を移す",
    "원반 {d}을(를) {a}에서 {b}(으)로 이동",
    "{d}번 원판을 {x}번 기둥에서 {y}번 기둥으로 옮깁니다.",
    "Von {a} nach {b}: Scheibe {d}",
    "Disco {d}: torre {a} -> torre {b}",
    "Disco {d} -> de {a} para {b}",
    "Mueve el disco {d} de {a} a {b} usando el auxiliar",
    "2027-01-02 10:00:{n:02},{n}17 INFO [hanoi] Bewege Scheibe {d} von {a} nach {b}",
    "2027-01-02T10:00:{n:02}Z level=info msg=move disk={d} from={a} to={b}",
    "Jan  2 10:00:{n:02} host hanoi[4711]: Move disk {d} from {a} to {b}",
    "INFO:root:Moving disk {d} from {a} to {b}",
    '[1] "Move disk {d} from {a} to {b}"',
    "('Move disk', {d}, 'from', '{a}', 'to', '{b}')",
    "Moving {d} frm {a} to {b}",
    "Moved disk {d} from {a} to {b}.",
    "Disk {d} moved from {a} to {b}",
    "Disk {d} is moved from {a} to {b}",
    "Move disk {d} from pole {a} to pole {b} - Move No: {n}",
    "Move disk {d} from source {a} to destination {b}",
    "Move {d} from {a} to {b}",
    "move disc #{d}: {a} ==> {b}",
    "Move disk of size {d} from {a} to {b}",
    "Move top disk ({d}) from {a} to {b}",
    "Move the {size} disk from {p} to {q}",
    "Take disk {d} from rod {a} to rod {b}",
    "Shift top disk {d} from tower '{a}' to tower '{b}'",
    "Move disk {d} from T{x} to T{y}",
    "Move disk [{d}] from [{a}] to [{b}]",
    "Move disk ({d}) from ({a}) to ({b})",
    "Move disk {d} from <{p}> to <{q}>.",
    "Move disk {d} from :{p} to :{q}",
    '<move disk="{d}"><from>{x}</from><to>{y}</to></move>',
    '<move disk="{d}" from="{a}" to="{b}"/>',
    "Move(disk={d}, source='{a}', target='{b}')",
    "Move {{ disk: {d}, from: {a}, to: {b} }}",
    "Disk: {d} From: {a} To: {b}",
    "move({d}, {a}, {b}).",
    "(move {d} {a} {b})",
    "{a} --{d}--> {b}",
    "{a} -({d})-> {b}",
    "{d} -> {a} -> {b}",
    "disk {d} : {a} >> {b}",
    "Move disk {d} to {b}",
    "Disk {d} -> {b}",
    "Move disk {d} to peg {y}",
]
WITHOUT_DISK = [
    "Mover de {a} a {b}",
    "Mueve de {x} a {y}",
    "{a} nach {b}",
    "{d}. diski {a} çubuğundan {b} çubuğuna taşı",
    "{a} vers {b}",
    "de {a} para {b}",
    "{a} から {b} へ",
    "{a}柱-->{b}柱",
    "从{a}移动到{b}",
    "移动 {a} --> {b}",
    "{a}에서 {b}로",
    "Zug {n}: von {x} nach {y}",
    "Ход {n}: {x} -> {y}",
    "{b} <- {a}",
    "{a}to{b}",
    "{a}:{b}",
    "{a}/{b}",
    "{a}--{b}",
    "{a} ~> {b}",
    "{a} -to- {b}",
    "move {a} {b}",
    "Move {x} to {y}.",
    "Move from {a} to {b}",
    "From {a} to {b}",
    "from: {a}, to: {b}",
    "Move disk {a} -> {b}",
    "Move one disk from {a} to {b}",
    "Move top disk from the {p} pole to the {q} pole.",
    "Move a disk from {a} peg to {b} peg",
    "Moving ring from Tower_{a} to Tower_{b}",
    "Move disk from stack {x} to stack {y}",
    "Source: {a} Destination: {b}",
    "({a} . {b})",
    "{{{a},{b}}}",
    "{{from: {a}, to: {b}}}",
    "({a} -> {b})",
    "{n}) {a}-{b}",
    "{n}.{x}->{y}",
    "[depth {d}] {a} -> {b}",
    "0.0{n}{d}s {a} -> {b}",
]


@pytest.mark.parametrize("pattern", WITH_DISK + WITHOUT_DISK)
@pytest.mark.parametrize("disks", [2, 3, 5])
def test_the_pattern_that_lines_repeat(pattern, disks):
    moves = oracles.recursive(min(disks, 3) if "size" in pattern else disks)
    text = f"HANOI\nn? {disks}\n{written(pattern, moves)}\nTotal: {len(moves)}\n"
    assert_reads(text, moves, [pattern], peg_base=base_of(pattern))


@pytest.mark.parametrize("pattern", WITH_DISK)
def test_the_disk_is_checked(pattern):
    assert not read(written(pattern, [*THREE[:4], (3, "B", "A"), *THREE[5:]])).solved


@pytest.mark.parametrize("pattern", WITH_DISK + WITHOUT_DISK)
def test_a_program_that_swaps_source_and_target_never_passes(pattern):
    assert not read(written(pattern, [(disk, b, a) for disk, a, b in THREE])).solved


@pytest.mark.parametrize(
    "names",
    [
        *("XYZ", "xyz", "PQR", "АБВ", "АВС", "αβγ", "甲乙丙", "左中右", "LMR", "LCR", "SAD", "SHD"),
        ("source", "auxiliary", "destination"),
        ("SRC", "TMP", "DST"),
        ("start", "spare", "goal"),
        ("first", "second", "third"),
        ("links", "Mitte", "rechts"),
    ],
)
@pytest.mark.parametrize("pattern", ["{p} -> {q}", "Move disk {d} from {p} to {q}", "De {p} a {q}"])
def test_names_that_say_which_peg_is_which(names, pattern):
    assert assert_reads(written(pattern, names=names)).read_as.peg_names == list(names)


def test_roles_follow_the_puzzle():
    text = written("{p} to {q}", names=("source", "helper", "target"))
    assert read(text, from_="C", to="B").optimal
    assert read(text, pos="AAB").error.reason == "ambiguous"


@pytest.mark.parametrize(
    "pattern", ["{p} => {q}", "Move disk {d} from {p} to {q}", "von {p} zu {q}"]
)
@pytest.mark.parametrize("names", [("Rome", "Oslo", "Lima"), "FTV"])
def test_unknown_names_are_asked_for(pattern, names):
    text = written(pattern, names=names)
    error = read(text).error
    assert (error.reason, "peg_names" in error.detail) == ("ambiguous", True)
    assert sum(read(text, **choice.parameters).optimal for choice in error.choices) == 1
    assert_reads(text, peg_names=list(names))


@pytest.mark.parametrize("pattern", ["{p} => {q}", "Move disk {d} from {p} to {q}"])
@pytest.mark.parametrize(
    ("names", "stray"), [("ABC", "D"), ("LMR", "Q"), (("Rome", "Oslo", "Lima"), "Bern")]
)
def test_a_stray_name_among_known_ones(pattern, names, stray):
    text = written(pattern, names=names) + "\n" + pattern.format(d=1, p=names[2], q=stray)
    error = read(text, peg_names=names if len(stray) > 1 else None).error
    assert error.move == 8 and stray in error.detail
    assert error.reason in ("unknown-peg", "unreadable")


@pytest.mark.parametrize(
    "between",
    [
        " <br>",
        Unsure(". "),
        Unsure(", "),
        Unsure("; "),
        "\\n",
        "\n\n",
        "\nTorre A: 3 2\nTorre B:\n",
    ],
)
def test_what_stands_between_learned_lines(between):
    text = "Número de discos: " + written("Mover disco {d} de {a} a {b}", between=between)
    assert_reads(text, parts=[between])


def test_the_pegs_are_the_two_slots_that_never_agree():
    assert_reads(written("{x} 기둥에서 {d} {y}기둥으로 옮깁니다."))


def test_two_format_strings():
    lines = [
        f"Mueva el disco 1 de {a} a {b}" if disk == 1 else f"Mover disco {disk} desde {a} hasta {b}"
        for disk, a, b in THREE
    ]
    assert_reads("\n".join(lines))


def test_a_call_trace_is_no_move():
    def trace(disks, a, b, c):
        if disks:
            yield f"{'  ' * (3 - disks)}hanoi({disks}, {a}, {b}, {c})"
            yield f"Calling with n={disks} from {a} to {b} via {c}"
            yield from trace(disks - 1, a, c, b)
            yield f"{'  ' * (3 - disks)}Mover disco {disks} de {a} a {b}"
            yield from trace(disks - 1, c, b, a)

    assert_reads(Unsure("\n".join(trace(3, "A", "C", "B"))))


def test_disks_that_count_from_the_largest_are_asked_about():
    text = written("Move disk {d} from {a} to {b}", [(4 - disk, a, b) for disk, a, b in THREE])
    error = read(text).error
    assert error.reason == "ambiguous"
    assert read(text, **error.choices[0].parameters).optimal


@pytest.mark.parametrize("peg", ["peg", "rod", "p"])
def test_a_plan_that_names_what_lies_under_each_disk_is_not_misread(peg):
    plan = "d1 d2 P3,d2 d3 P2,d1 P3 d2,d3 P1 P3,d1 d2 P1,d2 P2 d3,d1 P1 d2".replace("P", peg)
    assert read("\n".join(f"(move {step})" for step in plan.split(","))).outcome == "unread"
