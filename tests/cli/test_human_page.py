"""The page's server, as any client sees it. tests/oracles/human has the tests in a browser."""

import http.client
import json
import re
import socket
import time

import pytest


class Page:
    def __init__(self, querist, *options, **start):
        features = querist.write("f.features", "Feathers\nEggs\n")
        self.run = querist.start("learn", "exploration", "--oracle=human", "--json",
                                 "--features", features, *options, **start)
        line = self.run.stderr.readline()
        self.link, port, self.path = re.search(r"(http://127.0.0.1:(\d+)(/\w+/))", line).groups()
        self.port = int(port)

    def request(self, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.content = response.read()
        connection.close()
        return response

    def post(self, action, body, **headers):
        return self.request(self.path + action, json.dumps(body), **headers)

    def question(self):
        state = {"version": ""}
        while "question" not in state:
            state = json.loads(self.post("state", {"tab": "t", **state}).content)
        return state["question"]


@pytest.fixture
def page(querist):
    return Page(querist)


def test_needs_the_token_its_own_host_and_its_own_origin(page):
    served = page.request(page.path)
    assert served.status == 200
    assert "default-src 'none'" in served.getheader("Content-Security-Policy")
    for path in ("/", "/page.js", page.path[:-2] + "/", "/" + "0" * 32 + "/"):
        assert page.request(path).status == 403
    assert page.request(page.path + "../page.js").status == 404
    assert page.request(page.path, Host=f"localhost:{page.port}").status == 200
    for host in ("elsewhere.invalid", f"127.0.0.1.elsewhere.invalid:{page.port}", ""):
        assert page.request(page.path, Host=host).status == 403

    answer = {"question": page.question()["id"], "label": "unknown"}
    for origin in ("http://elsewhere.invalid", "null", f"http://127.0.0.1:{page.port + 1}"):
        assert page.post("answer", answer, Origin=origin).status == 403
    assert page.post("answer", answer, Origin=f"http://127.0.0.1:{page.port}").status == 200


def test_refuses_large_and_malformed_requests_and_keeps_the_question(page):
    asked = page.question()["id"]
    assert page.request(page.path + "answer", b" " * (2 << 20)).status == 413
    assert page.request(page.path, Padding="x" * 40_000).status == 431
    with socket.create_connection(("127.0.0.1", page.port)) as raw:
        raw.sendall(b"\x00\xff nonsense\r\n\r\n")
        assert raw.recv(12) == b"HTTP/1.1 400"
    for body in (b"", b"[", b"[" * 100_000, b"\xff", b"7", b'{"question": 1}'):
        assert page.request(page.path + "answer", body).status == 400
    no = {"question": asked, "label": "no", "name": ""}
    for values, status in (([1, 0], 400), (["x", "0"], 400), (["1"], 422), (["2", "0"], 422)):
        assert page.post("answer", {**no, "values": values}).status == status
    assert page.post("wish", {"kind": "retract", "answerId": 1}).status == 409
    assert page.question()["id"] == asked


def test_takes_an_answer_once(page):
    answer = {"question": page.question()["id"], "label": "no", "name": "", "values": ["1", "1"]}
    assert [page.post("answer", answer).status for _ in range(2)] == [200, 409]
    page.question()
    page.run.terminate()
    assert json.loads(page.run.communicate()[0])["queries"]["total"] == 1


def test_two_runs_at_once_get_links_of_their_own(querist, page):
    other = Page(querist)
    assert other.port != page.port and other.path != page.path
    refused = querist.run("learn", "horn", "--oracle=human", "--features=f.features",
                          f"--page-port={page.port}", code=1)
    assert f"port {page.port}" in refused.stderr and "--page-port" in refused.stderr


def test_opens_the_link_where_there_is_a_desktop(querist):
    opened = querist.folder / "opened"
    querist.write("xdg-open", f'#!/bin/sh\necho "$1" >"{opened}"\n').chmod(0o755)
    page = Page(querist, env={**querist.env, "DISPLAY": ":0", "PATH": str(querist.folder)})
    deadline = time.monotonic() + 60
    while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert opened.read_text() == page.link + "\n"


def test_asks_for_features(querist):
    assert "--features" in querist.run("learn", "horn", "--oracle=human", code=2).stderr
