"""The API's reference at /docs."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.servers import serving


def open_operation(player, method, path):
    player.page.goto(f"{player.server.url}/docs")
    operation = player.page.locator(f".opblock-{method}:has([data-path='{path}'])")
    operation.locator(".opblock-summary-control").click()
    return operation


def field(operation, name):
    return operation.locator(f"[data-param-name={name}] :is(input, select)")


def execute(operation):
    operation.get_by_role("button", name="Execute").click()
    return operation.locator(".live-responses-table .response")


def test_the_player_and_the_reference_lead_to_each_other(player):
    player.open("disks=3&to=B")
    player.press("ArrowRight", "ArrowRight")
    player.expect_position("BCA")
    player.page.get_by_role("link", name="API").click()
    expect(player.page.locator(".swagger-ui [data-path='/moves']").first).to_be_visible()
    player.page.get_by_role("link", name="Back to the player").click()
    player.expect_position("BCA")
    player.expect_address("disks=3&from=A&to=B&step=2")


def test_an_endless_stream_shows_its_first_rows_as_text(player):
    moves = open_operation(player, "get", "/moves")
    expect(field(moves, "disks")).to_have_value("3")
    field(moves, "disks").fill("64")
    field(moves, "format").select_option("ndjson")
    field(moves, "disks").blur()
    response = execute(moves)
    expect(response).to_contain_text('{"move":"100",')
    expect(response).to_contain_text("This page shows only the start")
    expect(response).not_to_contain_text('{"move":"101",')
    expect(response).not_to_contain_text("parse JSON")
    expect(response).not_to_contain_text("Download")


@pytest.mark.parametrize("kind", ["json", "ndjson"])
def test_a_response_of_long_lines_is_cut_too(player, kind):
    puzzles = open_operation(player, "get", "/puzzles")
    field(puzzles, "disks").fill("14")
    field(puzzles, "size").fill("4")
    field(puzzles, "include").select_option("solution")
    field(puzzles, "format").select_option(kind)
    response = execute(puzzles)
    expect(response).to_contain_text("This page shows only the start")
    assert len(response.text_content()) < 60_000


def download(player, response):
    with player.page.expect_download() as started:
        response.get_by_role("link", name="Download").click()
    return started.value.suggested_filename, started.value.path().read_bytes()


@pytest.mark.parametrize("kind", ["csv", "ndjson", "txt"])
def test_a_whole_stream_downloads_under_its_own_name(player, kind):
    moves = open_operation(player, "get", "/moves")
    field(moves, "format").select_option(kind)
    whole = player.server.get(f"/moves?disks=3&format={kind}").content
    assert download(player, execute(moves)) == (f"moves.{kind}", whole)


@pytest.mark.parametrize(
    ("name", "kind"), [("moves", "svg"), ("moves", "gif"), ("position", "png")]
)
def test_a_picture_is_shown_and_downloads(player, name, kind):
    operation = open_operation(player, "get", f"/{name}")
    expect(operation.locator("select.content-type").first).not_to_contain_text("image")
    field(operation, "format").select_option(kind)
    response = execute(operation)
    expect(response.get_by_role("img")).not_to_have_js_property("naturalWidth", 0)
    asked = operation.locator(".request-url pre").inner_text()
    whole = player.server.get(asked.removeprefix(player.server.url)).content
    assert download(player, response) == (f"{name}.{kind}", whole)


@pytest.mark.parametrize("puzzle", ['"disks": 1', '"pos": "A"', '"puzzle": {"disks": 1}'])
def test_the_example_gives_way_to_a_typed_body(player, puzzle):
    verify = open_operation(player, "post", "/verify")
    expect(field(verify, "disks")).to_have_value("3")
    verify.locator("textarea").fill(f'{{{puzzle}, "moves": "A -> C"}}')
    expect(field(verify, "disks")).to_have_value("")
    expect(execute(verify)).to_contain_text('"outcome": "optimal"')


def test_the_example_gives_way_to_a_position(player):
    count = open_operation(player, "get", "/count")
    field(count, "pos").fill("CBBAA")
    expect(field(count, "disks")).to_have_value("")
    expect(execute(count)).to_contain_text('"pos": "CBBAA"')


def test_the_example_for_verify_names_its_disks_once(player):
    verify = open_operation(player, "post", "/verify")
    field(verify, "disks").fill("5")
    expect(verify.locator("textarea")).not_to_contain_text("disks")
    expect(execute(verify)).to_contain_text('"valid_moves"')


def test_the_example_for_grade_works(player):
    expect(execute(open_operation(player, "post", "/grade"))).to_contain_text('"problems": 0')


def test_it_fits_a_phone(phone):
    for method, path in [("get", "/moves"), ("post", "/verify")]:
        expect(execute(open_operation(phone, method, path))).to_contain_text("200")
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360, path


def test_execute_works_behind_a_path_prefix(new_player, monkeypatch):
    monkeypatch.setenv("SCRIPT_NAME", "/hanoi")
    with serving() as server:
        player = new_player(SimpleNamespace(url=f"{server.url}/hanoi"))
        count = open_operation(player, "get", "/count")
        expect(execute(count)).to_contain_text('"count": "7"')
        # This server answers without the prefix too, which one behind a proxy would not.
        expect(count.locator(".request-url pre")).to_contain_text(f"{server.url}/hanoi/count?")
