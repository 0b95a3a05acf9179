"""Files through the real program: limits, failed writes, exports and public data."""

import resource
import signal
import subprocess

import pytest

MEBIBYTE = 1 << 20


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (400 * MEBIBYTE, 400 * MEBIBYTE))
    resource.setrlimit(resource.RLIMIT_CPU, (20, 20))


def numbered(form, count):
    return "".join(form.format(i) for i in range(count))


PAST_A_LIMIT = {
    "wide.horn": (lambda: numbered("a{} -> b\n", 10_001), "10000 features"),
    "wide.concept": (lambda: numbered("a{}\n", 10_001), "10000 features"),
    "wide.csv": (lambda: numbered("a{},", 10_001) + "\n" + "1," * 10_001, "10000 features"),
    "wider.csv": (lambda: "a," * 5_000_000, "10000 features"),
    "wide.arff": (lambda: numbered("@attribute a{} real\n", 10_002), "10000 features"),
    "wide.cnf": (lambda: "p cnf 2000000000 1\n", "10000 features"),
    "long.horn": (lambda: numbered("attributes: a{}\n", 10_000) + "a1->a2\n" * 1_000_001,
                  "1000000 rules"),
    "long.constraints": (lambda: "a\nb\n" + "a -> b\n" * 1_000_001, "1000000 constraints"),
    "long.cnf": (lambda: "p cnf 3 2000000000\n", "1000000 clauses"),
    "long.csv": (lambda: "a\n" + "1\n" * 10_000_001, "10000000 rows"),
    "long.arff": (lambda: "@attribute a real\n@data\n" + "1\n" * 10_000_001, "10000000 rows"),
    "long.cxt": (lambda: "B\n\n2000000000\n10000\n\n", "10000000 rows"),
    "sparse.arff": (lambda: numbered("@attribute a{} real\n", 10_000) + "@data\n" + "{}\n" * 99_999,
                    "cells"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_in_little_memory(querist, name):
    content, limit = PAST_A_LIMIT[name]
    path = querist.write(name, content())
    call = ("basis", name) if path.suffix in (".csv", ".arff", ".cxt") else ("diff", name, name)
    message = querist.run(*call, code=2, preexec_fn=capped).stderr
    assert f"{name}:" in message and "past the limit of" in message and limit in message


@pytest.mark.parametrize("pair", ["(a{0} | b{0})", "(a{0} | b{0} & a0)"])
def test_one_constraint_past_the_limit_is_refused_in_little_memory(querist, pair):
    querist.write("t.constraints", numbered("a{0}\nb{0}\n", 30) + "never: "
                  + " & ".join(pair.format(i) for i in range(30)))
    assert "t.constraints:61: with this line" in querist.run(
        "count", "t.constraints", code=2, preexec_fn=capped).stderr


def test_a_helper_that_fails_is_seen_to_where_the_parent_ignores_children(querist):
    querist.write("t.xlsx", "no workbook")
    done = querist.run("basis", "t.xlsx", code=2,
                       preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert "cannot be read as a workbook" in done.stderr


def test_a_file_past_a_gibibyte_is_refused_unread(querist):
    with open(querist.folder / "huge.csv", "wb") as file:
        file.truncate(1024 * MEBIBYTE + 1)
    assert "limit of 1 GiB" in querist.run("basis", "huge.csv", code=2, preexec_fn=capped).stderr


def test_a_failed_write_leaves_the_earlier_file_whole(querist):
    def small_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64))

    querist.write("t.csv", "A,B\n1,0\n1,1\n")
    earlier = querist.write("r.json", "earlier")
    done = querist.run("basis", "t.csv", "--output", "r.json", code=1, preexec_fn=small_disk)
    assert "cannot write r.json" in done.stderr
    assert earlier.read_text() == "earlier"
    assert sorted(path.name for path in querist.folder.iterdir()) == ["r.json", "t.csv"]


@pytest.mark.parametrize("output, message", [
    ("r.xlsx", "ends in one of .json"), ("r.concept", "for rules"), ("no/r.json", "No such file")])
def test_a_bad_output_is_refused_before_any_question(querist, output, message):
    querist.write("f.features", "A")
    done = querist.run("learn", "horn", "--features", "f.features", "--output", output,
                       "--", "touch", "asked", "{}", code=2)
    assert message in done.stderr
    assert not (querist.folder / "asked").exists()


def test_graphviz_shows_names_as_they_are(querist):
    querist.write("t.horn", r'"a\"]; b\\N" & "&lt;" -> "<i>"' + '\n"<i>" -> false')
    querist.run("learn", "horn", "--oracle", "t.horn", "--output", "r.dot")
    picture = subprocess.run(["dot", "-Tsvg", "r.dot"], cwd=querist.folder, check=True,
                             capture_output=True, text=True).stdout
    for name in (r"a&quot;]; b\N", "&amp;lt;", "&lt;i&gt;"):
        assert f">{name}</text>" in picture


def as_dimacs(rules):
    """Reads the plain notation of the public targets, and shares no code with the program."""
    header, *lines = [line for line in rules.splitlines() if line and not line.startswith("#")]
    names = header.removeprefix("attributes: ").split(", ")
    clauses = []
    for line in lines:
        premise, conclusion = ([] if side in ("true", "false") else
                               [names.index(name) + 1 for name in side.split(" & ")]
                               for side in line.split(" -> "))
        clauses += [[-each for each in premise] + then
                    for then in [[each] for each in conclusion] or [[]]]
    return ("".join(f"c {number} {name}\n" for number, name in enumerate(names, 1))
            + f"p cnf {len(names)} {len(clauses)}\n"
            + "".join(" ".join(map(str, [*clause, 0])) + "\n" for clause in clauses))


def test_every_public_target_is_read(querist, data):
    targets = list(data.glob("targets/*.horn"))
    assert targets
    for target in targets:
        querist.write("same.dimacs", as_dimacs(target.read_text()))
        assert querist.run("diff", target, "same.dimacs").stdout == "equivalent\n"
    assert querist.json("diff", data / "targets/xtext.horn",
                        data / "feature-models/xtext.dimacs")["equivalent"]


def test_the_zoo_is_understood(querist, data):
    done = querist.run("basis", data / "tables/zoo.arff", "--label", "type", "--positive", "bird")
    assert ("101 rows, named by animal; Boolean: hair, feathers, eggs and 12 more; ordered: legs; "
            "label type = bird (20 yes, 81 no)\n") in done.stderr


@pytest.mark.parametrize("option", ["-Wl,--as-needed", "-Xlint:all", "-t ,", "-t ;", "-F#"])
def test_an_option_that_the_notation_would_cut_is_named_with_its_quotes(querist, option):
    querist.write("cut.features", f"-O: 0, 1\n-a, -b  # a, b\n-m:\n  32\n  64\n{option}\n")
    (warning,) = querist.run("count", "cut.features").stderr.splitlines()
    assert warning.startswith("cut.features:6: warning") and warning.endswith(f'"{option}"')
    learned = querist.run("learn", "constraints", "--features=cut.features", "--", "true", "{}")
    assert learned.stderr.count(warning) == 1
    querist.write("whole.features", f'"{option}"\n')
    assert querist.json("check", "whole.features", "--", option)["instance"] == {option: True}


def test_a_name_is_the_same_however_its_accents_were_typed(querist):
    querist.write("size.constraints", "Gr\u00f6\u00dfe\nB\nnever: Gro\u0308\u00dfe & B\n")
    querist.write("size.horn", "Gr\u00f6\u00dfe -> B\nB -> Gro\u0308\u00dfe\n")
    assert querist.json("count", "size.constraints")["count"] == "3"
    assert querist.json("count", "size.horn")["count"] == "2"
