"""A class and a club behind nginx with TLS, as docs/hosting.md sets it up. All is on loopback."""

import http.client
import re
import socket
import ssl
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect
from tornado.httputil import HTTPHeaders

from prophecies import PropheciesError
from prophecies.live.server.proxy import Proxy, public_address
from tests.classroom.phone import ClassServer
from tests.harness import program, until
from tests.lessons.made import notebook

MANUAL = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
ONE_WRONG_CODE = (
    "from prophecies.live.server import guesses; guesses.MAX_WAITING = 0; "
    "from prophecies.cli import main; main()"
)


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def behind_nginx(folder, path, **serving):
    """Yield the server, with its `public` address. `logs` gives all that nginx has written."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    public, files = f"https://127.0.0.1:{port}{path}", f"{folder}/games"
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes")
    name = ("-subj", "/CN=games", "-addext", "subjectAltName=IP:127.0.0.1")
    made = ("-keyout", f"{files}.key", "-out", f"{files}.crt")
    subprocess.run([program("openssl"), "req", "-x509", *key, *name, *made], check=True)
    with ClassServer(folder / "home", "--url", public, every=True, **serving) as server:
        recipe = re.search(r"```nginx(.*?)```", MANUAL, re.S)[1]
        for old, new in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/games": files,
            # Also in the usual format, which has whole addresses.
            "access_log /var/log/nginx": f"access_log {folder}/usual.log; access_log {folder}",
            "/play/": path,
            ":8899": f":{server.port}",
        }.items():
            assert old in recipe
            recipe = recipe.replace(old, new)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
        (settings := folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; error_log {folder}/error.log info;"
            f"events {{}} http {{ {scratch} {recipe} }}",
            "utf-8",
        )
        nginx = subprocess.Popen([program("nginx", "/usr/sbin/nginx"), "-c", settings])
        try:
            until(lambda: nginx.poll() is not None or is_listening(port))
            server.public, server.tls_port = public, port
            server.trust = ssl.create_default_context(cafile=f"{files}.crt")
            server.logs = lambda: "".join(log.read_text("utf-8") for log in folder.glob("*.log"))
            server.link = re.search(r"https://\S+#key=\S+", server.log.read_text("utf-8"))[0]
            yield server
        finally:
            nginx.kill()
            nginx.wait()


@pytest.fixture
def far_away(browser):
    contexts, faults = [], []

    def open_page(address):
        contexts.append(browser.new_context(ignore_https_errors=True, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def join(page, code, name):
    page.get_by_label("Code on the").fill(code)
    page.get_by_label("Your nickname").fill(name)
    press(page, "Join")
    page.wait_for_selector(".pp-page[data-serial]")
    return page


def assert_secrets_are_kept(server, path, *pages):
    cookies = [cookie for page in pages for cookie in page.context.cookies()]
    assert len(cookies) == len(pages)
    for cookie in cookies:
        assert (cookie["secure"], cookie["httpOnly"]) == (True, True)
        assert cookie["path"] == quote(path, safe="/+")
    seen = server.logs() + "".join(page.url for page in pages)
    assert "POST" in seen and not any(cookie["value"] in seen for cookie in cookies)


def test_a_colleague_teaches_a_class_from_far_away(tmp_path, far_away):
    with behind_nginx(tmp_path, "/7年/") as server:
        host = far_away(server.link)
        press(host, "New class")
        host.get_by_role("textbox").fill("7年B組")
        host.keyboard.press("Enter")
        tile = host.get_by_role("region", name="7年B組")
        code = tile.locator(".pp-class-code").inner_text()
        press(tile, "Teacher's link")
        teacher = far_away(tile.get_by_role("textbox").input_value())
        expect(teacher.locator(".pp-invite h2")).to_contain_text(server.public[:-1])
        assert teacher.get_by_role("link", name="Your classes").count() == 0
        pupil = join(far_away(server.public.removesuffix("/")), code, "North")

        teacher.click("[data-arg=lesson]")
        large = notebook("# Large", "Photos.").rstrip()[:-1] + b', "x": "%b"}' % (b"x" * 6_000_000)
        file = {"name": "a.ipynb", "mimeType": "text/plain", "buffer": large}
        teacher.locator("[data-upload=add_lesson]").set_input_files(file)
        press(teacher.get_by_role("region", name="Large"), "Lead this lesson")
        expect(pupil.locator("main")).to_contain_text("Photos.")
        teacher.click("[data-arg=tables]")
        press(teacher, "Seat everyone and deal")
        expect(pupil.locator(".pp-chart svg")).to_have_count(1, timeout=120_000)

        teacher.click("[data-act=tab][data-arg=results]")
        with teacher.expect_download() as backup:
            press(teacher, "Download a backup")
        assert backup.value.suggested_filename.startswith("7年b組-")
        teacher.locator("[data-upload=choose_backup]").set_input_files(backup.value.path())
        press(teacher, "Replace this class")
        expect(teacher.locator(".pp-notice")).to_contain_text("put back")
        expect(pupil.locator(".sv-hand .sv-card")).to_have_count(10)
        assert_secrets_are_kept(server, "/7年/", host, teacher, pupil)


def test_a_club_meets_from_far_away_and_nobody_passes_for_another_address(tmp_path, far_away):
    def try_code(source, code, **forged):
        line = http.client.HTTPSConnection(
            "127.0.0.1", server.tls_port, source_address=(source, 0), context=server.trust
        )
        with closing(line):
            form = {"Content-Type": "application/x-www-form-urlencoded", **forged}
            line.request("POST", "/7b%2B/", urlencode({"code": code, "name": source}), form)
            return line.getresponse().status

    strict = (sys.executable, "-c", ONE_WRONG_CODE)
    with behind_nginx(tmp_path, "/7b+/", command="club", program=strict) as server:
        host = far_away(server.link)
        gone = join(far_away(f"{server.public}?code={server.code}"), server.code, "East")
        for name in ("Host", "Remove East", "Really remove East"):
            press(host, name)
        expect(gone.locator("h1")).to_contain_text("removed")
        friend = join(far_away(server.public), server.code, "North")  # at the same address
        friend.click("[data-act=open_table][data-arg=seven]")
        friend.click("[data-act=deal]")
        expect(friend.locator(".sv-hand .sv-card")).to_have_count(10)
        expect(host.locator(".pp-glance")).to_contain_text("North")
        assert_secrets_are_kept(server, "/7b+/", host, friend)

        forged = {"X-Real-IP": "127.0.0.3", "X-Forwarded-For": "127.0.0.3"}
        assert try_code("127.0.0.2", "WRONG") == 403
        assert try_code("127.0.0.2", "WRONG", **forged) == 429
        assert try_code("127.0.0.3", server.code) == 303


@pytest.mark.parametrize(
    ("peer", "header", "believed"),
    [
        ("127.0.0.1", None, "192.0.2.1"),
        ("127.0.0.1", "x-forwarded-for", "192.0.2.3"),
        ("127.0.0.1", "X-Six", "2001:db8::/64"),
        ("127.0.0.1", "X-Odd", "127.0.0.1"),
        ("127.0.0.1", "X-Missing", "127.0.0.1"),
        ("192.0.2.9", None, "192.0.2.9"),
    ],
)
def test_an_address_is_believed_from_the_proxy_in_its_own_header(peer, header, believed):
    said = {"X-Real-IP": "192.0.2.1", "X-Forwarded-For": "192.0.2.2, 192.0.2.3"}
    headers = HTTPHeaders({**said, "X-Six": "2001:db8::7", "X-Odd": "unknown"})
    request = SimpleNamespace(remote_ip=peer, headers=headers)
    assert Proxy.chosen("127.0.0.1", header).sender(request) == believed


def test_jupyterhubs_proxy_sets_the_other_header(monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_SERVICE_PREFIX", "/services/play/")
    assert Proxy.chosen("127.0.0.1", None).header == "X-Forwarded-For"


def test_an_address_is_spelled_as_a_browser_sends_it():
    for path in ("/7 年", "/7%20%e5%b9%b4/"):
        assert public_address(f"https://a.example{path}") == "https://a.example/7%20%E5%B9%B4/"
    for url in ("a.example/7b", "https://a.example/?x", "http://a:b/", "http://[", "http://a/;"):
        with pytest.raises(PropheciesError, match="--url needs"):
            public_address(url)
