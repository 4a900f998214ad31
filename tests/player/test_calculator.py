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


def test_a_bad_rate_is_explained_and_shows_no_stale_figure(player):
    player.excuse("status of 422")
    player.open("view=calculator&disks=3")
    player.field("Moves a second").fill("2,5")
    expect(player.page.locator("#calculator-fault")).to_contain_text("such as 2.5")
    expect(player.page.get_by_role("definition")).to_have_text(["–"] * 4)
    player.button("One").click()
    expect(player.page.locator("#figure-time")).to_have_text("7 seconds")
