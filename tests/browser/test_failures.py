"""Pages that meet a lost kernel, a wrong address, or charts that come late."""

from playwright.sync_api import expect

from tests.harness import until

# Holds back the kernel's messages that bring chart specs, until `release()`.
LATE_CHARTS = """(() => {
  const own = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  let held = [];
  window.release = () => { held.forEach((deliver) => deliver()); held = null; };
  window.heldCharts = () => held.length;
  Object.defineProperty(WebSocket.prototype, "onmessage", { set(handler) {
    own.set.call(this, (event) => {
      const { data } = event;
      const text = typeof data === "string" ? data : new TextDecoder().decode(data);
      if (held && /"specs": ?\\{/.test(text)) held.push(() => handler(event));
      else handler(event);
    });
  } });
})()"""


def test_a_lost_kernel_is_replaced_and_late_charts_meet_their_own_game(server, visit):
    you = visit(server.url + "nothing")
    you.sees("No such page")
    others, lost = set(server.kernels()), []

    def lose_the_first_kernel(route):
        if not lost:
            lost.extend(set(server.kernels()) - others)
            lost[0].kill()
            until(lambda: set(server.kernels()) - others - set(lost))  # an empty one replaces it
        route.continue_()

    you.page.route("**/api/kernels/*", lose_the_first_kernel)
    you.page.add_init_script(LATE_CHARTS)
    you.page.goto(server.url + "replay?sample=biblical-close-race")
    you.page.wait_for_selector(".pp-chart", timeout=120_000)
    assert lost

    def open_sample(game, name):
        you.button("Other games")
        you.press(f"[data-arg='replay?kind={game}']")
        you.press(f"[data-arg*={name}]")

    def charts_are_drawn():
        expect(you.page.locator(".pp-chart svg")).to_have_count(you.count(".pp-chart"))
        first = you.page.locator(".pp-chart").first
        before = first.inner_html()
        you.key("End")  # a chart built from another game's spec fails only at its next rows
        until(lambda: first.inner_html() != before)
        assert "could not be drawn" not in you.page.inner_text(".pp")

    you.page.wait_for_function("heldCharts()")
    open_sample("adventure", "adventure-first-artifact")
    you.page.evaluate("release()")
    charts_are_drawn()
    open_sample("biblical", "biblical-close-race")
    charts_are_drawn()
    assert "Traceback" not in server.log.read_text()
