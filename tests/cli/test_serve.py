"""`querist serve`, on its own and as a learner's child."""

import json
import os
import signal
import subprocess
import tempfile
from pathlib import Path

import grpc
import pytest
from wire_support import DOLPHINS, port_of, wait_until


def learn_rules(querist, oracle, *more, **options):
    return querist.json("learn", "horn", "--oracle", oracle, *more, **options)


@pytest.mark.parametrize("listen", ["127.0.0.1:0", "localhost:0", "unix:a b%20?#.horn"])
def test_the_first_line_is_an_address_that_learns_alike(querist, listen):
    _, address = querist.serve(DOLPHINS, "--listen", listen)
    remote = learn_rules(querist, address)
    local = learn_rules(querist, DOLPHINS, "--in-process")
    assert (remote["rules"], remote["queries"]) == (local["rules"], local["queries"])


@pytest.mark.parametrize("listen", ["0", "unix:socket"])
def test_an_address_in_use_is_an_error_and_stays_with_its_server(querist, listen):
    _, address = querist.serve(DOLPHINS, "--listen", listen)
    done = querist.run("serve", DOLPHINS, "--listen", address, code=1)
    assert "in use" in done.stderr and len(done.stderr.splitlines()) == 1
    assert learn_rules(querist, address)["status"] == "exact"


def test_a_dead_servers_socket_is_reused_but_no_other_file_is(querist):
    server, address = querist.serve(DOLPHINS, "--listen", "unix:socket")
    server.kill()
    server.wait()
    assert querist.serve(DOLPHINS, "--listen", address)[1] == address
    notes = querist.write("notes", "mine")
    assert "no socket" in querist.run("serve", DOLPHINS, "--listen", "unix:notes", code=1).stderr
    assert notes.read_text() == "mine"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_cleanly(querist, how):
    server, _ = querist.serve(DOLPHINS, "--listen", "unix:socket")
    server.send_signal(how)
    assert server.communicate(timeout=60) == ("", "")
    assert server.returncode == 0
    assert not (querist.folder / "socket").exists()


def test_health_and_reflection(querist):
    _, address = querist.serve(DOLPHINS)
    assert address.startswith("grpc://127.0.0.1:")
    name = b"querist.v1.MembershipOracle"
    target = f"127.0.0.1:{port_of(address)}"
    with grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0)]) as channel:
        health = channel.unary_unary("/grpc.health.v1.Health/Check")
        serving = b"\x08\x01"
        assert health(b"") == health(b"\x0a" + bytes([len(name)]) + name) == serving
        reflect = channel.stream_stream(
            "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo")
        list_services = b"\x3a\x00"
        assert name in next(reflect(iter([list_services])))


def test_a_proxy_in_the_environment_is_ignored(querist):
    server, address = querist.serve(DOLPHINS)
    querist.env.update(http_proxy=f"http://127.0.0.1:{port_of(address)}", no_proxy="")
    assert learn_rules(querist, address)["status"] == "exact"


def test_it_needs_exactly_one_oracle(querist):
    assert "name one oracle" in querist.run("serve", code=2).stderr
    assert "name one oracle" in querist.run("serve", DOLPHINS, "--", "true", code=2).stderr


def test_a_childs_bad_file_is_one_message(querist):
    querist.write("bad.horn", "attributes: A\nA -> B\n")
    arguments = ["learn", "horn", "--oracle", "bad.horn"]
    message = querist.run(*arguments, code=2).stderr
    assert message == querist.run(*arguments, "--in-process", code=2).stderr
    assert len(message.splitlines()) == 1


@pytest.mark.parametrize("name", ["long" * 40, "missing/folder"])
def test_a_child_starts_whatever_tmpdir_is(querist, name):
    querist.env["TMPDIR"] = str(querist.folder / name)
    (querist.folder / ("long" * 40)).mkdir()
    assert learn_rules(querist, DOLPHINS)["status"] == "exact"


class HeldRun:
    """A learner whose program notes its process id, and then waits for the file `go`."""

    def __init__(self, querist, temporary):
        self.folder = querist.folder
        self.temporary = Path(temporary)
        querist.env["TMPDIR"] = temporary
        querist.write("two.features", "A\nB\n")
        script = 'echo $$ >> "$0/runs"; until [ -e "$0/go" ]; do sleep 0.02; done'
        self.learner = querist.start(
            "learn", "horn", "--features", "two.features", "--json", "--in-place", "--timeout=10m",
            "--", "sh", "-c", script, self.folder, start_new_session=True)

    def program(self, number):
        runs = self.folder / "runs"
        wait_until(lambda: runs.exists() and len(runs.read_text().split()) >= number)
        return int(runs.read_text().split()[number - 1])

    def child(self):
        return int(subprocess.check_output(["pgrep", "-P", str(self.learner.pid)]))


def is_gone(process):
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(") ")[2].startswith("Z")
    except (FileNotFoundError, ProcessLookupError):
        return True


@pytest.fixture
def held(querist):
    with tempfile.TemporaryDirectory(dir="/tmp") as temporary:
        yield HeldRun(querist, temporary)
        querist.write("go", "")


def test_nothing_outlives_a_learner_that_is_killed(held):
    program, child = held.program(1), held.child()
    assert list(held.temporary.glob("querist-*/oracle"))
    held.learner.kill()
    wait_until(lambda: is_gone(child) and is_gone(program))
    wait_until(lambda: not list(held.temporary.iterdir()))


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_to_the_whole_group_stops_the_run_in_order(held, how):
    program, child = held.program(1), held.child()
    os.killpg(held.learner.pid, how)
    output, messages = held.learner.communicate(timeout=60)
    assert (held.learner.returncode, json.loads(output)["status"]) == (3, "stopped")
    assert "starting it again" not in messages
    assert is_gone(child) and is_gone(program)
    assert not list(held.temporary.iterdir())


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_child_that_dies_is_started_again(querist, held, how):
    held.program(1)
    os.kill(held.child(), how)
    held.program(2)
    querist.write("go", "")
    output, messages = held.learner.communicate(timeout=60)
    assert held.learner.returncode == 0, messages
    assert json.loads(output)["queries"]["retried"] == 1


def test_a_child_that_keeps_dying_is_given_up(held):
    for number in range(1, 7):
        held.program(number)
        os.kill(held.child(), signal.SIGKILL)
    _, messages = held.learner.communicate(timeout=60)
    assert held.learner.returncode == 1
    assert "died of signal 9 (Killed), after 5 restarts" in messages


def test_it_counts_what_it_answers(querist):
    for as_json in ([], ["--json"]):
        server, address = querist.serve(DOLPHINS, *as_json)
        asked = querist.json("learn", "horn", "--oracle", address)["queries"]
        server.terminate()
        printed, messages = server.communicate(timeout=60)
        if as_json:
            kinds = ("membership", "equivalence", "implication", "total")
            assert json.loads(printed) == {kind: asked[kind] for kind in kinds}
        else:
            assert messages.startswith(f"Answered {asked['total']} questions")
