from playwright.sync_api import expect


def speak(you, code):
    you.page.click(".pp-languages summary")
    you.press(f"[data-act=speak][data-arg={code}]")


def test_a_drawn_chart_follows_its_own_viewer(host, visit):
    you, other = (visit(host.url + "replay?sample=joint-finish&step=20") for _ in range(2))
    yours, theirs = (each.page.locator("[data-chart=bids]") for each in (you, other))
    expect(yours).to_contain_text("1st", timeout=60_000)
    speak(you, "ja")
    expect(yours).to_contain_text("1位")
    other.key("ArrowRight")
    expect(theirs).to_contain_text("1st")
    speak(you, "en")
    expect(yours).to_contain_text("1st")
    expect(yours).not_to_contain_text("«")
