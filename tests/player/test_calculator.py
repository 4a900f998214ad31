from playwright.sync_api import expect


def test_figures_and_table_follow_the_disks_and_the_rate(player):
    player.open("view=calculator&disks=64")
    figures, rows = player.page.get_by_role("definition"), player.page.locator("#costs tr")
    moves, calls = f"{2**64 - 1:,}", f"{2**65 - 1:,}"
    expect(figures).to_have_text([moves, "about 585 billion years", calls, "65"])
    expect(rows.locator("th")).to_have_text([str(disks) for disks in range(3, 65)])
    expect(rows.first.locator("td")).to_have_text(["7 seconds", "7", "15", "4"])
    player.field("Moves a second").fill("1,000")
    expect(rows.last.locator("td")).to_have_text(["about 585 million years", moves, calls, "65"])
    player.field("Disks").last.fill("1000")
    expect(figures.first).to_have_text("1.07 × 10³⁰¹")
    expect(player.page.locator("#exact-moves")).to_have_text(f"{2**1000 - 1:,}")
    player.expect_address("view=calculator&disks=1000&rate=1000")
    player.field("Disks").last.fill("10000")
    expect(figures.first).to_have_text("2.00 × 10³⁰¹⁰")


def test_a_comma_parts_thousands_only_where_it_can(player):
    player.open("view=calculator&disks=64")
    for rate, time in {
        "0,001": "585 trillion",
        "2,5": "234 billion",
        "1 000": "585 million",
    }.items():
        player.field("Moves a second").fill(rate)
        expect(player.page.locator("#figure-time")).to_have_text(f"about {time} years")


def test_a_bad_field_is_named_as_on_the_page_and_leaves_no_figure(player):
    player.open("view=calculator&disks=3")
    fault = player.page.locator("#calculator-fault")
    player.field("Moves a second").fill("1,00,0")
    expect(fault).to_contain_text("Moves a second must be a number")
    expect(player.page.get_by_role("definition")).to_have_text(["–"] * 4)
    expect(player.page.locator("#costs tr")).to_have_count(0)
    player.button("One").click()
    expect(player.page.locator("#figure-time")).to_have_text("7 seconds")
    player.field("Disks").last.fill("10001")
    expect(fault).to_have_text("Disks must be a whole number from 0 to 10,000.")


def test_the_table_takes_one_request(player):
    player.open("view=calculator&disks=3")
    expect(player.page.locator("#costs tr")).to_have_count(62)
    assert len([url for url in player.requests if "/count" in url]) <= 3


def test_the_limits_of_the_rate_can_be_typed_as_they_are_named(player):
    player.open("view=calculator&disks=64")
    rate, time = player.field("Moves a second"), player.page.locator("#figure-time")
    rate.fill("10^18")
    expect(time).to_have_text("about 18.4 seconds")
    rate.fill("10^19")
    expect(player.page.locator("#calculator-fault")).to_contain_text("from 0.000000001 to 10^18,")
    rate.fill("0.000000001")
    expect(time).to_have_text("about 5.85 × 10²⁰ years")
