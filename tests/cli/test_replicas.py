"""Several servers behind one address, and servers that come and go."""

import json
import re
import shutil
import signal
import socket
import subprocess
from collections import Counter

import pytest
from wire_support import (DOLPHINS, ROOT, TARGET_RULES, closed_port, features, pb, port_of,
                          rules_of, scripted_oracle, wait_until)

# Notes each run, and accepts all but `A` without `B`. From the tenth run on, it waits for `go`.
PROGRAM = '''echo $1 >> "$0/runs"
until [ -e "$0/go" ] || [ $(wc -l < "$0/runs") -lt 10 ]; do sleep 0.02; done
case "$*" in *B*) exit 0;; *A*) exit 1;; esac'''


class Replicas:
    def __init__(self, querist):
        self.querist = querist
        self.script = querist.write("program.sh", PROGRAM.replace("$0", str(querist.folder)))
        querist.write("five.features", "A\nB\nC\nD\nE\n")
        self.servers = []

    def add(self, listen="0"):
        # The name comes from the environment, so that all replicas are the same oracle.
        self.querist.env["REPLICA"] = f"r{len(self.servers)}"
        server, address = self.querist.serve(
            "--features", "five.features", "--listen", listen, "--jobs", 2, "--in-place",
            "--timeout=10m", "--", "sh", "-c", f'exec sh "{self.script}" $REPLICA "$@"', "sh", "{}")
        self.servers.append(server)
        return address.removeprefix("grpc://")

    def runs(self):
        runs = self.querist.folder / "runs"
        return Counter(runs.read_text().split() if runs.exists() else [])

    def busy_server(self):
        tenth_run = (self.querist.folder / "runs").read_text().split()[9]
        return self.servers[int(tenth_run[1:])]

    def start_learner(self, address, *more):
        """Returns once a question is held."""
        learner = self.querist.start("learn", "horn", "--oracle", address, "--exhaustive", "--json",
                                     *more)
        wait_until(lambda: self.runs().total() >= 10 or learner.poll() is not None)
        return learner

    def finish(self, learner):
        self.querist.write("go", "")
        output, messages = learner.communicate(timeout=120)
        assert learner.returncode == 0, messages
        result = json.loads(output)
        assert rules_of(result) == ["A -> B"]
        return result["queries"]

    def survive_a_loss(self, address):
        learner = self.start_learner(address, "--jobs", 4)
        self.busy_server().kill()
        queries = self.finish(learner)
        assert len(self.runs()) == len(self.servers)
        assert queries["retried"] >= 1
        assert 0 < self.runs().total() - queries["membership"] <= 4


@pytest.fixture
def replicas(querist):
    yield Replicas(querist)
    querist.write("go", "")


def test_a_list_shares_the_work_and_survives_a_loss(replicas):
    with closed_port() as port:
        hosts = [f"127.0.0.1:{port}", replicas.add(), replicas.add("127.0.0.2:0"),
                 replicas.add("localhost:0")]
        replicas.survive_a_loss("grpc://" + ",".join(hosts))


def test_a_name_shares_the_work_among_its_addresses(replicas):
    try:
        with socket.socket(socket.AF_INET6) as probe:
            probe.bind(("::1", 0))
    except OSError:
        pytest.skip("localhost has a single address here")
    port = port_of(replicas.add())
    replicas.add(f"[::1]:{port}")
    replicas.survive_a_loss(f"grpc://localhost:{port}")


@pytest.fixture
def nginx(querist):
    """Starts nginx with the configuration that the docs show, and returns its address."""
    program = shutil.which("nginx", path="/usr/sbin:/usr/bin") or pytest.skip("no nginx")
    started = []

    def start(hosts):
        page = (ROOT / "docs/services.md").read_text()
        shown = re.search(r"```nginx\n(.*?)```", page, re.S)
        upstreams = iter(hosts)
        site = re.sub(r"server \w+:7700", lambda _: f"server {next(upstreams)}", shown[1])
        path = querist.folder / "nginx.socket"
        site = site.replace("127.0.0.1:7700 ", f"unix:{path.name} ")
        temporary = " ".join(f"{kind}_temp_path .;"
                             for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        querist.write("nginx.conf", "daemon off; master_process off; pid nginx.pid; events {}\n"
                      f"http {{ access_log off; {temporary}\n{site} }}")
        started.append(subprocess.Popen([program, "-p", ".", "-c", "nginx.conf", "-e", "stderr"],
                                        cwd=querist.folder))
        wait_until(lambda: path.exists() or started[0].poll() is not None)
        return f"unix:{path.name}"

    yield start
    for process in started:
        process.kill()
        process.wait()


def test_nginx_shares_the_work_and_survives_a_loss(replicas, nginx):
    learner = replicas.start_learner(nginx([replicas.add(), replicas.add()]), "--jobs", 4)
    assert len(replicas.runs()) == 2
    replicas.busy_server().kill()
    queries = replicas.finish(learner)
    assert 0 < replicas.runs().total() - queries["membership"] <= 4


def test_nginx_carries_the_stream(querist, nginx):
    hosts = [querist.serve(DOLPHINS)[1].removeprefix("grpc://") for _ in range(2)]
    behind, local = (querist.json("learn", "horn", "--oracle", oracle)
                     for oracle in (nginx(hosts), DOLPHINS))
    assert (behind["rules"], behind["queries"]) == (local["rules"], local["queries"])


def test_a_long_error_in_any_script_gets_through_nginx(querist, nginx):
    features = querist.write("one.features", "A\n")
    _, address = querist.serve("--features", features, "--no-codes=1", "--", "sh", "-c",
                               'for _ in 1 2 3 4 5 6 7 8; do echo "$0"; done; exit 7', "語" * 99)
    behind = nginx([address.removeprefix("grpc://")] * 2)
    message = querist.run("learn", "horn", "--oracle", behind, "--retry-for", "1s", code=1).stderr
    assert "exited with code 7" in message and "unavailable" not in message


def test_replicas_that_differ_are_refused(querist):
    other = pb.DescribeResponse(features=features("A", "B", "D"))
    with scripted_oracle() as first, scripted_oracle(describe=lambda _r, _c: other) as second:
        both = f"{first},{second.removeprefix('grpc://')}"
        message = querist.run("learn", "horn", "--oracle", both, code=1).stderr
    assert "another oracle" in message and "feature 3" in message


def test_a_restarted_server_is_picked_up(replicas):
    host = replicas.add()
    learner = replicas.start_learner(f"grpc://{host}")
    replicas.servers[0].kill()
    replicas.servers[0].wait()
    replicas.add(host)
    queries = replicas.finish(learner)
    assert (queries["retried"], replicas.runs().total()) == (1, queries["membership"] + 1)


@pytest.mark.parametrize("names, code", [("ABC", 0), ("ABD", 1)])
def test_a_third_partys_server_is_compared_after_a_restart(querist, names, code):
    asked = []

    def vanish(_request, context):
        asked.append(context)
        wait_until(lambda: not context.is_active())
        return pb.CheckResponse()

    with scripted_oracle(check=vanish) as address:
        learner = querist.start("learn", "horn", "--oracle", address, "--json")
        wait_until(lambda: asked)
    successor = pb.DescribeResponse(features=features(*names))
    with scripted_oracle(describe=lambda _r, _c: successor, port=port_of(address)):
        output, messages = learner.communicate(timeout=60)
    assert learner.returncode == code
    if code:
        assert "another oracle" in messages
    else:
        assert rules_of(json.loads(output)) == TARGET_RULES


def test_keepalives_notice_a_replica_that_freezes(replicas):
    hosts = [replicas.add(), replicas.add()]
    learner = replicas.start_learner("grpc://" + ",".join(hosts), "--keepalive", "1s")
    replicas.busy_server().send_signal(signal.SIGSTOP)
    assert replicas.finish(learner)["retried"] >= 1
