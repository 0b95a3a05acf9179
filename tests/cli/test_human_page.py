"""The page's server, as any client sees it. tests/oracles/human has the tests in a browser."""

import json
import re
import socket
import time

import pytest
from page_support import Page, all_cases, play


def start_page(querist, **start):
    features = querist.write("f.features", "Feathers\nEggs\n")
    return Page(querist.start("learn", "exploration", "--oracle=human", "--json",
                              "--features", features, **start))


@pytest.fixture
def page(querist):
    return start_page(querist)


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


def test_answers_head_with_the_headers_of_get_and_no_body(page):
    with socket.create_connection(("127.0.0.1", page.port)) as raw:
        raw.sendall(f"HEAD {page.path} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
        reply = raw.makefile("rb").read().decode()
    assert " 200 " in reply and reply.endswith("\r\n\r\n")
    assert f"Content-Length: {len(page.request(page.path).content)}\r\n" in reply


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
    assert page.post("answer", answer).content == b""
    assert b"a different answer first" in page.post("answer", {**answer, "label": "yes"}).content
    page.question()
    page.process.terminate()
    assert json.loads(page.process.communicate()[0])["queries"]["total"] == 1


def test_two_runs_at_once_get_links_of_their_own(querist, page):
    other = start_page(querist)
    assert other.port != page.port and other.path != page.path
    refused = querist.run("learn", "horn", "--oracle=human", "--features=f.features",
                          f"--page-port={page.port}", code=1)
    assert f"port {page.port}" in refused.stderr and "--page-port" in refused.stderr


def test_opens_the_link_where_there_is_a_desktop(querist):
    opened = querist.folder / "opened"
    querist.write("xdg-open", f'#!/bin/sh\necho "$1" >"{opened}"\n').chmod(0o755)
    page = start_page(querist, env={**querist.env, "DISPLAY": ":0", "PATH": str(querist.folder)})
    deadline = time.monotonic() + 60
    while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert opened.read_text() == page.link + "\n"


def test_asks_for_features(querist):
    assert "--features" in querist.run("learn", "horn", "--oracle=human", code=2).stderr


def start_on_bicycles(querist, examples, *options):
    return Page(querist.start("learn", "candidate-elimination", "--oracle=human", "--review",
                              "--features", examples / "bicycle/bicycle.features", *options))


def test_the_chart_keeps_later_answers_after_a_change(querist, examples):
    page = start_on_bicycles(querist, examples)
    play(page, [case for case in all_cases(page.card()["features"]) if case[0] == 2])
    before = page.state["progress"]["concept"]["sizes"]
    second = page.history()[1]
    page.wish("change", answerId=second["id"], label="unknown")
    assert len(page.card()["progress"]["concept"]["sizes"]) == len(before)
    page.wish("undo")
    assert page.card()["progress"]["concept"]["sizes"] == before


@pytest.mark.parametrize("learner", ["exploration", "horn"])
def test_an_ending_counts_the_panel_s_rules_and_says_what_it_cannot_find(querist, learner):
    features = querist.write("f.features", "Vehicle: car, van, truck\nYears: 0..3\n")
    page = Page(querist.start("learn", learner, "--oracle=human", "--json", "--features", features))
    play(page, [case for case in all_cases(page.card()["features"]) if case != (2, 0)])
    ending = page.state["progress"]["ending"]
    assert ending["statement"].startswith("1 rule was found") and ending["isSuccess"]
    text = ending["downloads"][0]["content"]
    assert "The rules:\n  If Vehicle is truck, then Years is at least 1\n\n" in text
    assert "“Vehicle is car”" in ending["remarks"][0]
    assert not re.search("(?i)horn|basis|oracle|positive|conclusion", text)
    assert any("learn constraints" in note for note in page.result()["notes"])
