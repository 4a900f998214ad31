"""A class's files, or a sheet of answers."""

import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

from tests.player.driver import LAPTOPS, PHONE, HeldReplies, jsonl

CLASS = {
    "ada.txt": "AB\nAC\nBC",
    "ben.txt": "AC\nCB\nAC\nBC",
    "<b>cy.txt": "AB\nAB",
    "dee.txt": "I give up.",
}
REPLIES = [
    {"id": "a", "model": "large", "disks": 1, "completion": "A -> C"},
    {"id": "b", "model": "large", "pos": "BAA", "rules": "cyclic", "completion": "B -> C\nA -> C"},
    {"id": "c", "model": "small", "disks": 1, "completion": "[[1, 1, 3]]", "peg_base": 1},
    {"id": "d", "model": "small", "disks": 1001, "completion": "A -> C"},
]
JSONL = {"replies.jsonl": jsonl(REPLIES)}


def test_many_files_give_a_table_a_summary_and_a_sheet(player):
    player.open("mode=check&disks=2")
    player.drop(CLASS)
    expect(player.results.locator("th")).to_have_text(sorted(CLASS))
    outcomes = ["Illegal move", "Shortest", "Solved, longer", "Not read"]
    expect(player.results.locator(".outcome")).to_have_text(outcomes)
    expect(player.page.locator("#graded dd")).to_have_text(["4", "2 (50%)", "0.44"])
    assert player.downloaded_outcomes()["ben.txt"] == "solved"
    player.field("List").select_option("Solved, longer")
    player.button("ben.txt").click()
    expect(player.verdict).to_contain_text("Solved in 4 moves")
    expect(player.list).to_have_value(CLASS["ben.txt"])


def test_files_are_graded_again_for_another_puzzle(player):
    player.open("mode=check&disks=2")
    player.drop(CLASS)
    expect(player.solved).to_have_text("2 (50%)")
    player.field("Goal").select_option("B")
    expect(player.page.locator("#results-puzzle")).to_contain_text("2 disks from A to B")
    expect(player.solved).to_have_text("0 (0%)")


def test_a_jsonl_is_charted_by_group_and_a_row_opens_with_its_own_puzzle(player):
    player.open("mode=check")
    player.drop(JSONL)
    bars = player.page.locator("#chart").get_by_role("img")
    expect(player.page.locator("#chart .group")).to_have_text(["large", "small"])
    expect(bars.first).to_have_accessible_name("Shortest: 1, Illegal move: 1")
    expect(bars.last).to_have_accessible_name("Shortest: 1, Not graded: 1")
    player.button("b").click()
    expect(player.page.locator("#list-name")).to_contain_text("3 disks from BAA to C")
    expect(player.verdict).to_contain_text("Mistake at move 2")
    player.press("End")
    player.expect_position("CAA")
    player.button("c").click()
    expect(player.verdict).to_contain_text("Solved in 1 move")
    player.expect_position("A")
    expect(player.field("Disks")).to_have_value("5")
    player.field("Group by").select_option("id")
    expect(bars).to_have_count(4)


def test_a_spreadsheet_with_its_own_column_names_is_graded_for_the_puzzle_shown(player):
    answer = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C"
    rows = [f'pupil {number};"{answer}"' for number in range(120)]
    player.open("mode=check&disks=2")
    player.drop({"class.csv": "\r\n".join(["Name;Lösung", *rows])})
    player.name_no_size_field()
    expect(player.solved).to_have_text("120 (100%)")
    expect(player.results).to_have_count(100)
    player.button("List more").click()
    expect(player.results).to_have_count(120)


def test_a_row_opens_with_the_verdict_that_it_has_in_the_table(player):
    player.open("mode=check&disks=3")
    player.drop({"sly.json": '{"goal": "CAA", "moves": ["AC"]}', "other.txt": "AB"})
    expect(player.results.last).to_contain_text("Unfinished")
    player.button("sly.json").click()
    expect(player.verdict).to_contain_text("Legal, but not finished")


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("class.tsv", "ID\tAnswer\r\nada\tA → C\r\n\r\nben\tA → B\r\n", "utf-16"),
        ("CLASS.CSV", "Homework, week 3\n\nid;MOVES\nada;AC\nben;AB\n", "utf-8-sig"),
        ("class.json", '[\n{"id": "ada", "moves": [[1, 0, 2]]},\n{"moves": ["AB"]}\n]', "utf-8"),
    ],
)
def test_a_sheet_may_be_as_people_save_it(player, name, text, encoding):
    player.open("mode=check&disks=1")
    player.choose_file(name, text.encode(encoding))
    player.name_no_size_field()
    expect(player.solved).to_have_text("1 (50%)")
    player.button("ada").click()
    expect(player.verdict).to_contain_text("Solved in 1 move")


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.csv", "Class 7b, autumn\nname,student answer\nAnn,A->B A->C B->C\nBob,A->C\n", "utf-8"),
        ("a.csv", "Class 7b,,\n,,\nPupil,Set,Work\nAnn,1,A->B A->C B->C\nBob,2,A->C\n", "utf-8"),
        ("a.csv", "Student;Lösung\nAnn;A->B A->C B->C\nBob;A->C\n", "cp1252"),
        ("a.txt", "name\tmoves\r\nAnn\tA->B A->C B->C\r\nBob\tA->C\r\n", "utf-16"),
        (
            "form.csv",
            '"Timestamp","Your name","Your moves, one a line"\n'
            '"2026/10/01 10:00 AM","Ann","AB\nAC\nBC"\n"2026/10/01 10:05 AM","Bob","AC"\n',
            "utf-8",
        ),
    ],
    ids=["title", "padded title", "windows", "unicode text", "form"],
)
def test_a_class_list_is_graded_by_name(player, name, text, encoding):
    player.open("mode=check&disks=2")
    player.choose_file(name, text.encode(encoding))
    player.name_no_size_field()
    expect(player.results.locator("th")).to_have_text(["Ann", "Bob"])
    expect(player.results.locator(".outcome")).to_have_text(["Shortest", "Unfinished"])
    assert player.downloaded_outcomes() == {"Ann": "optimal", "Bob": "unfinished"}


def test_a_broken_row_among_named_ones_keeps_its_reason(player):
    player.open("mode=check&disks=1")
    player.drop({"a.csv": "name,moves\nAnn,AC\nBob,AB,BC\n"})
    player.name_no_size_field()
    expect(player.results.locator("th")).to_have_text(["Ann", "Row 2"])
    expect(player.results.last).to_contain_text("3 cells")


def test_rows_of_single_moves_can_be_read_as_one_answer(player):
    player.open("mode=check&disks=2")
    player.drop({"steps.csv": "step,moves\n1,A->B\n2,A->C\n3,B->C\n"})
    player.name_no_size_field()
    expect(player.results).to_have_count(3)
    player.button("Read it as one answer").click()
    expect(player.verdict).to_contain_text("Solved in 3 moves")
    expect(player.results.first).to_be_hidden()


def test_a_row_opens_as_the_service_read_it_or_says_why_it_did_not(player):
    chat = [{"role": "user", "content": "A -> B?"}, {"role": "assistant", "content": "A -> C"}]
    rows = [{"id": "chat", "moves": chat}, {"id": "case", "MOVES": "A -> B"}]
    player.open("mode=check&disks=1")
    player.drop({"all.jsonl": "\n".join([*map(json.dumps, rows), '{"id": "cut'])})
    player.name_no_size_field()
    for name, text in {"chat": "A -> C", "case": "A -> B"}.items():
        player.button(name).click()
        expect(player.list).to_have_value(text)
    player.button("Row 3").click()
    expect(player.verdict).to_contain_text("not JSON")


def test_rows_give_their_size_and_the_screen_its_goal(player):
    rows = [{"num_disks": 1, "reply": "AB"}, {"num_disks": 2, "reply": "AC AB CB"}]
    player.open("mode=check&pos=BAA&to=B")
    player.drop({"run.jsonl": jsonl(rows)})
    expect(player.solved).to_have_text("2 (100%)")
    expect(player.field("Disks are in")).to_have_value("num_disks")
    player.field("Goal").select_option("C")
    expect(player.solved).to_have_text("0 (0%)")


def test_a_row_with_more_pegs_ends_on_its_own_last_peg(player):
    player.open("mode=check")
    player.drop({"run.jsonl": jsonl({"disks": 1, "pegs": n, "moves": "AD"} for n in (4, 5))})
    player.expect_outcomes("Shortest", "Unfinished")


def test_nothing_is_graded_until_the_fields_in_doubt_are_named(player):
    row = {"seed": 8, "level": 2, "answer": "AB AC BC"}
    player.open("mode=check")
    player.drop({"run.jsonl": jsonl(row | {"prediction": one} for one in ("AB AC BC", "AB AC"))})
    question = player.page.locator("#batch-question")
    expect(question.get_by_role("button")).to_have_text(["prediction", "answer"])
    player.button("prediction").click()
    expect(question).to_contain_text("number of disks")
    assert not [url for url in player.requests if "/grade" in url]
    player.button("level").click()
    expect(player.solved).to_have_text("1 (50%)")
    player.field("Answers are in").select_option("answer")
    expect(player.solved).to_have_text("2 (100%)")


def test_rows_may_be_wrapped_in_an_object_or_come_in_several_files(player):
    rows = [{"disks": 1, "completion": "AC"}, {"disks": 2, "completion": "AC"}]
    player.open("mode=check")
    player.drop({"run.json": json.dumps({"results": rows})})
    player.expect_outcomes("Shortest", "Unfinished")
    player.drop({"one.jsonl": jsonl(rows), "two.jsonl": jsonl(rows[:1] * 2)})
    player.expect_outcomes("Shortest", "Unfinished", "Shortest", "Shortest")
    expect(player.page.locator("#chart .group")).to_have_text(["one.jsonl", "two.jsonl"])


def test_a_file_that_is_saved_again_afterwards_breaks_nothing(player, tmp_path):
    file = tmp_path / "class.csv"
    file.write_text("name,moves\nZoë,AC\nBob,AB\n", "utf-8")
    player.open("mode=check&disks=1")
    player.drop_from_disk(file)
    player.name_no_size_field()
    player.expect_outcomes("Shortest", "Unfinished")
    file.write_text("Something else", "utf-8")
    assert player.downloaded_outcomes() == {"Zoë": "optimal", "Bob": "unfinished"}
    player.field("Goal").select_option("B")
    player.expect_outcomes("Unfinished", "Shortest")


@pytest.mark.parametrize("way", ["dropped", "chosen"])
def test_a_folder_is_graded_whole_without_its_hidden_files(player, tmp_path, way):
    others = {f"late/{number}.txt": "AB" for number in range(110)}
    for path, text in {"ada.txt": "AC", ".DS_Store": "", ".git/HEAD": "", **others}.items():
        (tmp_path / "7b" / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "7b" / path).write_text(text)
    player.open("mode=check&disks=1")
    if way == "dropped":
        player.drop_from_disk(tmp_path / "7b")
    else:
        player.page.set_input_files("#folder", tmp_path / "7b")
    expect(player.page.locator("#batch-rows")).to_have_text("111")
    player.button("7b/ada.txt").click()
    expect(player.verdict).to_contain_text("Solved in 1 move")


@pytest.mark.parametrize("names", [["Zoë.txt"], ["Zoë.txt", "ben/hanoi.txt"]])
def test_a_zip_holds_an_answer_in_each_file(player, names):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name in [*names, "__MACOSX/._Zoë.txt"]:
            archive.writestr(name, "AC")
    player.open("mode=check&disks=1")
    player.choose_file("class.zip", packed.getvalue())
    expect(player.results).to_have_count(len(names))
    assert player.downloaded_outcomes() == dict.fromkeys(names, "optimal")


def test_a_file_that_is_not_utf8_says_so(player):
    player.open("mode=check&disks=1")
    player.choose_file("class.csv", "name,moves\nZoë,AC\nBob,AB\n".encode("cp1252"))
    expect(player.page.get_by_text("class.csv is not UTF-8")).to_be_visible()


def test_each_failed_row_says_what_went_wrong(player):
    answers = ["AB AB", "AB", "AC AB CB", "AC CB AC BC", "Sorry!", "1 2"]
    player.open("mode=check&disks=2")
    player.drop({f"{number}.txt": text for number, text in enumerate(answers)})
    expect(player.results.locator("td:last-child")).to_contain_text(
        [
            "Move 2: Disk 2 cannot go on disk 1",
            "It stops after 1 move, 2 from the goal.",
            "The tower is built on B, not C.",
            "The first detour is move 1.",
            "No moves found.",
            "The pegs could count from 0 or from 1.",
        ]
    )


@pytest.mark.parametrize(
    ("right", "figures"), [(299, ["299 (99.7%)", "0.997"]), (1, ["1 (0.3%)", "0.003"])]
)
def test_only_all_looks_like_all_and_only_none_like_none(player, right, figures):
    player.open("mode=check&disks=1")
    player.drop({"run.jsonl": jsonl({"moves": "AC" if n < right else "AB"} for n in range(300))})
    player.name_no_size_field()
    expect(player.page.locator("#graded dd")).to_have_text(["300", *figures])


def test_a_slow_batch_says_that_it_is_grading(player):
    player.open("mode=check&disks=2")
    held = HeldReplies(player.page, "**/grade?*")
    player.drop(CLASS)
    expect(player.page.get_by_text("Grading 4 answers…")).to_be_in_viewport()
    held.answer_all()
    expect(player.results).to_have_count(4)
    expect(player.page.locator("#grading")).to_be_empty()


@pytest.mark.parametrize("field", ["level", "model_size", "batch_size"])
def test_a_field_that_is_not_plainly_the_size_is_asked_about(player, field):
    rows = [{"model": "m", field: 1, "reply": "AC"}, {"model": "m", field: 2, "reply": "AB AC BC"}]
    player.open("mode=check&disks=2")
    player.drop({"run.jsonl": jsonl(rows)})
    player.button("None: each is for 2 disks").click()
    player.expect_outcomes("Unfinished", "Shortest")
    expect(player.field("Then by")).to_have_value("")
    player.field("Disks are in").select_option(field)
    player.expect_outcomes("Shortest", "Shortest")
    expect(player.field("Then by")).to_have_value(field)
    expect(player.page.locator("#lines circle")).to_have_count(2)


def test_a_second_group_of_ones_own_does_not_follow_the_size(player):
    player.open("mode=check")
    player.drop({"run.jsonl": jsonl({"level": n, "seed": 7, "reply": "AC"} for n in (1, 2))})
    player.field("Then by").select_option("seed")
    player.button("level").click()
    player.expect_outcomes("Shortest", "Unfinished")
    expect(player.field("Then by")).to_have_value("seed")


def test_rows_with_a_start_need_no_size(player):
    player.open("mode=check")
    player.drop({"run.jsonl": jsonl({"pos": pos, "reply": "BC"} for pos in ("B", "BA"))})
    player.expect_outcomes("Shortest", "Unfinished")


@pytest.mark.parametrize("window", [*LAPTOPS, PHONE], ids=str)
@pytest.mark.parametrize("is_elsewhere", [False, True])
def test_a_drop_shows_its_results_and_no_older_verdict(new_player, window, is_elsewhere):
    player = new_player(viewport=window)
    player.open("mode=check&disks=2")
    expect(player.check("AB AC BC")).to_contain_text("Solved")
    if is_elsewhere:
        player.follow("Watch")
    player.drop(CLASS)
    expect(player.solved).to_be_in_viewport(ratio=1)
    expect(player.results.first).to_be_in_viewport(ratio=0.99)
    expect(player.verdict).to_be_empty()
    expect(player.list).to_have_value("AB AC BC")


def test_a_second_drop_sets_a_class_aside_with_its_choices(player):
    player.open("mode=check&disks=1&to=B")
    player.drop({"a": "1 -> 2", "b": "AC"})
    player.button("a").click()
    player.button("Accept the likeliest reading").click()
    player.expect_outcomes("Shortest", "Unfinished")
    player.drop(CLASS)
    expect(player.page.get_by_text("Earlier results are set aside")).to_be_in_viewport()
    player.drop(JSONL)
    expect(player.button("Back to 4 files")).to_be_visible()
    player.button("Back to 2 files").click()
    player.expect_outcomes("Shortest", "Unfinished")
    ways_back = player.page.locator("#earlier button")
    expect(ways_back).to_have_text(["Back to 4 files", "Back to replies.jsonl"])


@pytest.mark.parametrize("is_nested", [False, True])
def test_a_goal_in_prose_can_be_ignored(player, is_nested):
    task = {"disks": 1, "goal": "Move all disks to C"}
    rows = ({"reply": one} | ({"doc": task} if is_nested else task) for one in ("AC", "1 -> 2"))
    player.open("mode=check")
    player.drop({"run.jsonl": jsonl(rows)})
    player.expect_outcomes("Not graded", "Not graded")
    player.button("Ignore “goal”").click()
    player.expect_outcomes("Shortest", "Not read")
    player.field("Numbered pegs").select_option("Peg A is 1")
    player.expect_outcomes("Shortest", "Unfinished")
    assert [row["outcome"] for row in player.sheet()] == ["optimal", "unfinished"]
    player.button("Undo: “goal” is ignored").click()
    player.expect_outcomes("Not graded", "Not graded")
