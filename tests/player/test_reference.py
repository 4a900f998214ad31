"""The API's reference at /docs."""

from playwright.sync_api import expect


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
    player.open("disks=3")
    player.page.get_by_role("link", name="API").click()
    expect(player.page.locator(".swagger-ui [data-path='/moves']").first).to_be_visible()
    player.page.get_by_role("link", name="Back to the player").click()
    player.expect_position("AAAAA")


def test_an_endless_stream_shows_its_first_rows_as_text(player):
    moves = open_operation(player, "get", "/moves")
    expect(field(moves, "disks")).to_have_value("3")
    field(moves, "disks").fill("64")
    field(moves, "format").select_option("ndjson")
    field(moves, "disks").blur()
    response = execute(moves)
    expect(response).to_contain_text('{"move":"100",')
    expect(response).to_contain_text("This page shows 100 lines")
    expect(response).not_to_contain_text("parse JSON")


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
