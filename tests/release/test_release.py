"""What version 0.1 stored still opens whole, and what it printed is still printed."""

import csv
import io
import json
import shutil
import sqlite3
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
MADE = HERE / "made"
STORES = sorted(path.stem for path in MADE.glob("*.sql"))
BUILD = ("--features", "build.features", "--", "sh", "build.sh", "{Cc}", "{Jobs}", "{Lto}",
         "{Debug}")


@pytest.fixture
def restore(querist):
    """Puts a store of version 0.1 into the test's folder, as if its run had been started there."""
    shutil.copytree(HERE / "inputs", querist.folder, dirs_exist_ok=True)

    def restored(name):
        store = sqlite3.connect(querist.folder / f"{name}.sqlite")
        store.executescript((MADE / f"{name}.sql").read_text())
        with store:
            store.execute("UPDATE settings SET value = ? WHERE name = 'directory'",
                          (str(querist.folder),))
        store.close()
        return f"{name}.sqlite"
    return restored


def holds_all_of(new, old):
    """Whether JSON has gained keys at most."""
    if isinstance(old, dict):
        return all(key in new and holds_all_of(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds_all_of, new, old))
    return new == old


def keys_in(value, path=""):
    """Down to the objects whose keys are the names of features."""
    if isinstance(value, list):
        return {key for item in value for key in keys_in(item, path)}
    if not isinstance(value, dict) or path.count(".") > 1:
        return {path}
    return {path}.union(*(keys_in(item, f"{path}.{key}") for key, item in value.items()))


def assert_answers_are_as_they_were(querist, store, name):
    old = list(csv.reader(io.StringIO((MADE / f"{name}.csv").read_text())))
    new = list(csv.reader(io.StringIO(querist.run("answers", "export", store).stdout)))
    assert [row[:len(old[0])] for row in new[:len(old)]] == old
    old = list(map(json.loads, (MADE / f"{name}.jsonl").read_text().splitlines()))
    new = querist.run("answers", "list", store, "--json").stdout.splitlines()
    assert holds_all_of(list(map(json.loads, new[:len(old)])), old)
    return len(old)


@pytest.mark.parametrize("name", STORES)
def test_a_store_opens_whole_and_resumes_to_the_same_result(querist, restore, name):
    store = restore(name)
    untouched = (querist.folder / store).read_bytes()
    stored = assert_answers_are_as_they_were(querist, store, name)
    assert "answer-1" in querist.run("report", store, "--output", "-").stdout
    assert (querist.folder / store).read_bytes() == untouched

    old = json.loads((MADE / f"{name}.json").read_text())
    new = querist.json("resume", store, "--output", "new.json", input="",
                       code=3 if old["status"] == "stopped" else 0)
    assert keys_in(old) - {".guarantee.pac", ".notes"} <= keys_in(new) and "notes" in new
    assert (new["features"], new["schema"]) == (old["features"], old["schema"])
    assert new.get("rules") == old.get("rules") and new.get("concept") == old.get("concept")
    asked = sum(new["queries"][kind] for kind in ("membership", "equivalence", "implication"))
    assert new["queries"]["total"] == stored + asked
    assert new["queries"]["remembered"] >= stored

    assert_answers_are_as_they_were(querist, store, name)
    assert "answer-1" in querist.run("report", store, "--output", "-").stdout
    with sqlite3.connect(querist.folder / store) as migrated:
        assert migrated.execute("PRAGMA user_version").fetchone() == (2,)


def test_a_store_of_attributes_gains_the_declared_values(querist, restore):
    store = restore("program")
    result = querist.json("learn", "candidate-elimination", "--answers", store, *BUILD, code=4)
    assert result["queries"]["total"] == 20 + result["queries"]["membership"]
    assert_answers_are_as_they_were(querist, store, "program")
    for row in csv.DictReader(io.StringIO(querist.run("answers", "export", store).stdout)):
        assert (row["Cc"] == "tcc") == (row["Cc=tcc"] == "true")
        assert (int(row["Jobs"]) >= 3) == (row["Jobs>=3"] == "true")


def test_a_retraction_leaves_a_store_of_attributes_fit_to_resume(querist, restore):
    store = restore("program")
    querist.run("answers", "retract", store, 20)
    assert querist.json("resume", store)["declared"][0]["values"] == ["gcc", "clang", "tcc"]


def test_a_store_of_other_attributes_is_refused_untouched(querist, restore):
    store = restore("program")
    untouched = (querist.folder / store).read_bytes()
    querist.write("build.features", "Cc: clang, gcc, tcc\nJobs: 1..4\nLto\nDebug\n")
    for learner in ("horn", "candidate-elimination"):
        done = querist.run("learn", learner, "--answers", store, *BUILD, code=2)
        assert "belongs to other features" in done.stderr
    assert (querist.folder / store).read_bytes() == untouched


def test_a_stored_timeout_is_still_known_for_one(querist, restore):
    store = restore("timeout")
    for _ in range(2):
        result = querist.json("resume", store)
        assert "each run that timed out was a no" in result["guarantee"]["assumes"]


def test_an_export_of_attributes_is_still_read_as_examples(querist, restore):
    result = querist.json("learn", "horn", "--examples", MADE / "program.csv", "--label", "label",
                          *BUILD)
    assert result["rules"] == json.loads((MADE / "program.json").read_text())["rules"]


@pytest.mark.parametrize("learner", ["find-s", "rote", "candidate-elimination"])
def test_a_result_keeps_its_keys_and_classifies_as_it_did(querist, examples, learner):
    new = querist.json("learn", learner, "--examples", examples / "enjoysport/enjoysport.csv",
                       "--label", "EnjoySport", "--output", "new.json")
    assert keys_in(json.loads((MADE / f"{learner}.json").read_text())) <= keys_in(new)
    votes = json.loads((MADE / f"{learner}.votes.json").read_text())
    for result in (MADE / f"{learner}.json", "new.json"):
        now = querist.json("classify", result, examples / "enjoysport/unseen.csv")
        assert holds_all_of(now["rows"], votes["rows"]) and keys_in(votes) <= keys_in(now)


@pytest.mark.parametrize("name, target", [("rules", "chain.horn"), ("concept", "build.concept")])
def test_a_result_still_means_its_target(querist, name, target):
    querist.run("diff", "--exit-code", MADE / f"{name}.json", HERE / "inputs" / target)


def test_a_stored_command_with_an_old_name_of_a_technique_resumes(querist, restore):
    store = restore("rules")
    with sqlite3.connect(querist.folder / store) as edited:
        edited.execute("INSERT INTO settings VALUES ('command', 99, '--without=bait')")
    assert "--without=positive-collection" in querist.run("resume", store).stderr
