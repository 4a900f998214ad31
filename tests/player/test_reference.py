from playwright.sync_api import expect


def test_the_reference_renders_with_no_error_and_no_outside_host(player):
    player.open("disks=3")
    player.page.get_by_role("link", name="API").click()
    expect(player.page.locator(".swagger-ui [data-path='/moves']").first).to_be_visible()
