from playwright.sync_api import expect


def test_the_browsable_docs_call_the_api_with_nothing_from_elsewhere(live_server, arena, page):
    arena.open(name="Spring Cup")
    # Swagger UI is slow to draw on a busy machine.
    page.set_default_timeout(60_000)
    page.goto(f"{live_server.url}/api/v1/docs/#/tournaments/tournamentsList")
    operation = page.locator("#operations-tournaments-tournamentsList")
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text("spring-cup", timeout=60_000)
