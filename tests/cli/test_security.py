"""TLS, tokens and mutual TLS, with certificates made for the run."""

import subprocess

import grpc
import pytest
from wire_support import DOLPHINS, TARGET_RULES, rules_of, scripted_oracle, target

from querist_oracle import Oracle

SECRET = "5ecre7-t0ken-of-this-test"


@pytest.fixture(scope="module")
def keys(tmp_path_factory):
    """NAME.pem and NAME.key for `ca`, a `server` and `client` that it signed, and a `stranger`."""
    folder = tmp_path_factory.mktemp("keys")
    signed = ["-CA", "ca.pem", "-CAkey", "ca.key", "-addext", "subjectAltName=IP:127.0.0.1"]
    for name, more in {"ca": [], "stranger": [], "server": signed, "client": signed}.items():
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-nodes", "-subj", f"/CN={name}",
                        "-keyout", f"{name}.key", "-out", f"{name}.pem", *more],
                       cwd=folder, check=True, capture_output=True)
    (folder / "token").write_text(SECRET + "\n")
    return folder


def identity(keys, name):
    return ["--tls-cert", keys / f"{name}.pem", "--tls-key", keys / f"{name}.key"]


def learn(querist, address, *more, code=0):
    return querist.run("learn", "horn", "--oracle", address, "--retry-for=10ms", *more, code=code)


def test_tls_and_a_token_admit_only_who_has_both(querist, keys):
    token, trust = ["--token-file", keys / "token"], ["--tls-ca", keys / "ca.pem"]
    _, address = querist.serve(DOLPHINS, *identity(keys, "server"), *token)
    assert address.startswith("grpcs://")
    learn(querist, address, *trust, *token)
    querist.run("check-oracle", address, *trust, *token)
    assert "needs a bearer token" in learn(querist, address, *trust, code=1).stderr
    wrong = ["--token-file", querist.write("wrong", "guess")]
    assert "token is wrong" in learn(querist, address, *trust, *wrong, code=1).stderr
    distrust = ["--tls-ca", keys / "stranger.pem"]
    assert "--tls-ca" in learn(querist, address, *distrust, *token, code=1).stderr
    assert "grpcs://" in learn(querist, address.replace("grpcs", "grpc"), code=1).stderr


def test_mutual_tls_admits_only_clients_that_the_authority_signed(querist, keys):
    _, address = querist.serve(DOLPHINS, *identity(keys, "server"), "--client-ca", keys / "ca.pem")
    trust = ["--tls-ca", keys / "ca.pem"]
    learn(querist, address, *trust, *identity(keys, "client"))
    learn(querist, address, *trust, *identity(keys, "stranger"), code=1)
    learn(querist, address, *trust, code=1)


def test_the_python_helper_takes_tls_and_a_token(querist, keys):
    with Oracle(["A", "B", "C"], lambda x: target(x.values()), token=SECRET,
                tls=(keys / "server.pem", keys / "server.key")) as oracle:
        trust = ["--tls-ca", keys / "ca.pem"]
        assert "token" in learn(querist, oracle.address, *trust, code=1).stderr
        result = querist.json("learn", "horn", "--oracle", oracle.address, *trust,
                              "--token-file", keys / "token")
    assert rules_of(result) == TARGET_RULES


def test_the_token_reaches_no_output_store_or_program(querist):
    querist.env["QUERIST_TOKEN"] = SECRET
    querist.write("one.features", "A\n")
    server, address = querist.serve("--features", "one.features", "--in-place", "--", "sh", "-c",
                                    'env > "$0/environment"', querist.folder)
    done = learn(querist, address, "--trace", "--answers", "store", "--output", "result.json")
    server.terminate()
    assert SECRET not in done.stdout + done.stderr + "".join(server.communicate())
    files = {path.name: path.read_bytes() for path in querist.folder.rglob("*") if path.is_file()}
    assert {"environment", "store", "result.json"} <= files.keys()
    assert [name for name, content in files.items() if SECRET.encode() in content] == []


def test_an_oracle_that_echoes_the_token_is_masked(querist, keys):
    def echo(_request, context):
        context.abort(grpc.StatusCode.UNKNOWN, dict(context.invocation_metadata())["authorization"])

    with scripted_oracle(check=echo) as address:
        message = learn(querist, address, "--token-file", keys / "token", code=1).stderr
    assert "Bearer [token]" in message and SECRET not in message


def test_a_set_up_that_cannot_work_is_refused(querist, keys):
    cases = [
        (["--tls-cert", keys / "server.pem"], "go together"),
        (["--client-ca", keys / "ca.pem"], "needs --tls-cert"),
        (["--tls-cert", keys / "token", "--tls-key", keys / "server.key"], "has no CERTIFICATE"),
        (["--tls-cert", keys / "server.pem", "--tls-key", keys / "client.key"], "the unencrypted"),
        (["--token-file", querist.write("empty", "\n")], "must hold one token"),
        (["--token-file", querist.write("two", f"{SECRET}\nx: y")], "must hold one token"),
        (["--token-file", SECRET], "No such file"),
    ]
    for arguments, cause in cases:
        message = querist.run("serve", DOLPHINS, *arguments, code=2).stderr
        assert cause in message and SECRET not in message


def test_listening_beyond_loopback_is_refused_before_anything_is_opened(querist):
    message = querist.run("serve", "absent.horn", "--listen", "0.0.0.0:0", code=2).stderr
    assert "beyond loopback" in message and "--insecure" in message
