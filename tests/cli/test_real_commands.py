"""Real programs, with no option beyond the features and the command, and no wrapper."""

import itertools
import json
import random
import re
import shutil
import subprocess

import pytest

CMAKE = """cmake_minimum_required(VERSION 3.14)
project(demo NONE)
option(WITH_TLS "Encrypt" ON)
option(WITH_HTTP2 "Speak HTTP/2" OFF)
set(BACKEND poll CACHE STRING "How to wait")
set_property(CACHE BACKEND PROPERTY STRINGS poll epoll)
set(GREETING hello CACHE STRING "What to say")
if(WITH_HTTP2 AND NOT WITH_TLS)
  message(FATAL_ERROR "HTTP/2 is only spoken over an encrypted connection, which this build lacks")
endif()
"""
NGINX = """pid {scratch}/pid;
error_log stderr;
events {}
http {
  access_log off;
  client_body_temp_path {scratch}; proxy_temp_path {scratch}; fastcgi_temp_path {scratch};
  uwsgi_temp_path {scratch}; scgi_temp_path {scratch};
  proxy_buffers {count} 4k;
  proxy_buffer_size {first};
  server { listen unix:{scratch}/socket; }
}
"""


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def learn(querist, features, *command, options=()):
    querist.write("f.features", "\n".join(features))
    return querist.json("learn", "constraints", "--features", "f.features", "--answers", "s",
                        *options, "--", *command)


def allows(result, chosen):
    return not any(all((name in chosen) in values for name, values in each["never"].items())
                   for each in result["constraints"])


def assert_true_of(querist, result, flags, command, sets):
    for chosen in sets:
        words = [each for word in command for each in (chosen if word == "{}" else [word])]
        done = subprocess.run(words, cwd=querist.folder, capture_output=True)
        assert allows(result, chosen) == (done.returncode == 0), chosen
    assert_each_command_shows_its_reason(querist, result)


def assert_each_command_shows_its_reason(querist, result):
    for each in result["constraints"]:
        done = subprocess.run(["sh", "-c", each["command"]], cwd=querist.folder, text=True,
                              capture_output=True, stdin=subprocess.DEVNULL)
        assert each["outcome"] == {"exit": done.returncode}
        said = " ".join((done.stderr + done.stdout).split())
        assert each["reason"].split(" in ")[0][-30:] in said


def pairs_of(flags):
    return itertools.chain(*(itertools.combinations(flags, size) for size in range(3)))


def drafted_and_learned(querist, *source):
    querist.run("features", "--output", "drafted.features", *source)
    line = (querist.folder / "drafted.features").read_text().splitlines()[1].lstrip("# ")
    line = line.replace("querist learn constraints", f"{querist.path} learn constraints --json", 1)
    done = subprocess.run(["sh", "-c", line], cwd=querist.folder, env=querist.env, text=True,
                          capture_output=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_git_log(querist):
    for words in ("init -q .",
                  "-c user.name=t -c user.email=t@example.org commit -q --allow-empty -m a"):
        subprocess.run(["git", *words.split()], cwd=querist.folder, check=True)
    flags = "--graph --reverse --oneline --name-only --name-status --check -g --no-walk".split()
    result = learn(querist, flags, "git", "log", "{}")
    assert_true_of(querist, result, flags, ["git", "log", "{}"], pairs_of(flags))
    assert all(each["reason"].startswith("fatal: ") for each in result["constraints"])


def test_grep_has_its_silent_failures_apart_and_reads_them_anew(querist):
    querist.write("text", "ab\n")
    flags = "-E -F -v -i".split()
    result = learn(querist, flags, "grep", "{}", "a", "text")
    assert_true_of(querist, result, flags, ["grep", "{}", "a", "text"], pairs_of(flags))
    text = querist.run("resume", "s").stdout
    assert re.search(r"Refused:\n  -E does not.*Failed without a word:\n  -v never", text, re.S)
    assert "--yes-codes 0,1" in text


@needs("rsync")
def test_rsync_gives_its_own_reasons_and_its_order_is_heeded(querist):
    (querist.folder / "from").mkdir()
    flags = "--no-r -a --delete --inplace --delay-updates --append -W -z -v".split()
    command = ["rsync", "-n", "{}", "from/", "to"]
    result = learn(querist, flags, *command)
    draw = random.Random(1)
    sets = [[flag for flag in flags if draw.random() < 0.3] for _ in range(20)]
    assert_true_of(querist, result, flags, command, sets)
    assert not any("rsync error" in each["reason"] for each in result["constraints"])
    assert result["order_matters"] == [["--no-r", "-a"]]
    typed = "rsync -n -a --no-r --delete from/ to".split()
    assert subprocess.run(typed, cwd=querist.folder, capture_output=True).returncode != 0
    assert "order of options matters" in querist.run("check", "s", "--", *typed, code=1).stdout
    querist.run("check", "s", "--", *"rsync -nv --no-r -a --delete x/ y/".split())


def test_a_cmake_project(querist):
    (querist.folder / "demo").mkdir()
    querist.write("demo/CMakeLists.txt", CMAKE)
    result = drafted_and_learned(querist, "demo")
    [found] = result["constraints"]
    assert found["never"] == {"WITH_HTTP2": [True], "WITH_TLS": [False]}
    assert found["reason"] == re.search('FATAL_ERROR "(.*)"', CMAKE)[1]
    assert "# GREETING" in (querist.folder / "drafted.features").read_text()
    assert_each_command_shows_its_reason(querist, result)


@needs("cargo")
def test_a_cargo_crate(querist):
    (querist.folder / "demo/src").mkdir(parents=True)
    querist.write("demo/Cargo.toml", '[package]\nname = "demo"\nversion = "0.1.0"\n'
                  '[features]\ndefault = ["gzip"]\ngzip = []\nzstd = []\n')
    querist.write("demo/src/lib.rs", '#[cfg(all(feature = "gzip", feature = "zstd"))]\n'
                  'compile_error!("choose one codec");\n')
    [found] = drafted_and_learned(querist, "demo")["constraints"]
    assert found["never"] == {"gzip": [True], "zstd": [True]}
    assert found["reason"] == "error: choose one codec"


@needs("nginx")
def test_nginx_on_a_template(querist):
    querist.write("nginx.conf", NGINX)
    result = learn(querist, ["count: 1, 4", "first: default, 4k, 16k"], "nginx", "-t", "-e",
                   "stderr", "-c", "{file}", options=("--template=nginx.conf", "--omit=default"))
    assert querist.json("count", "s")["count"] == "2"
    assert all("proxy_b" in each["reason"] for each in result["constraints"])
    assert_each_command_shows_its_reason(querist, result)


@pytest.mark.parametrize("program", ["uniq", "cut"])
def test_from_a_help_text_to_a_result(querist, program):
    result = drafted_and_learned(querist, "--", program, "--help")
    assert len(result["constraints"]) > 2
    assert_each_command_shows_its_reason(querist, result)


def test_a_draft_has_listed_values_and_leaves_out_what_is_destructive(querist):
    querist.write("help", """Usage: p [OPTION]... FILE DEST
  -a, --all             do all
      --color[=WHEN]    paint; WHEN can be 'always', 'auto' or 'never'
  --mode {fast,slow}    how
  -j N                  jobs
  -o, --output=FILE     where to
      --delete          delete the rest
""")
    lines = querist.run("features", "--", "sh", "-c", "cat help", "--help").stdout.splitlines()
    assert lines[1].endswith(
        "{} '--color={color}' '--mode {mode}' '-j {j}' /dev/null '{scratch}/new'")
    assert [line.split("  ")[0] for line in lines[3:]] == [
        "-a", 'color: default, "always", auto, "never"', "mode: default, fast, slow",
        "j: default, 1, 8", "", "# Left out:", "# --output", "# --delete"]
