"""`querist.learn`, and what its result can do."""

import itertools
import json
import os
import signal
import threading

import pytest


def prints(job):
    if job["Duplex"] and job["Paper"] == "Label":
        return False, "labels have <one> side"
    return job["Gap"] <= 0.3 or job["Copies"] < 4


@pytest.fixture
def features(package):
    return {"Paper": ["A4", "A3", "Label"], "Duplex": bool, "Copies": range(1, 7),
            "Gap": package.Steps(0.1, 0.7, 0.1)}


JOBS = [dict(zip(["Paper", "Duplex", "Copies", "Gap"], values)) for values in itertools.product(
    ["A4", "A3", "Label"], [False, True], range(1, 7), [tenths / 10 for tenths in range(1, 8)])]
VALID = [job for job in JOBS if prints(job) is True]


def test_a_result_speaks_in_the_users_own_values(package, features):
    asked, threads, progress = [], set(), []

    def watched(job):
        asked.append(job)
        threads.add(threading.current_thread())
        return prints(job)

    result = package.learn(features, watched, progress=progress.append)
    assert threads == {threading.current_thread()}
    assert result.questions == len(asked) == progress[-1]
    assert [{name: row[name] for name in features} for row in result.transcript] == asked
    assert [row["label"] for row in result.transcript] == [job in VALID for job in asked]

    assert sorted(each["text"] for each in result.constraints) == [
        "Copies >= 4 & Gap >= 0.4", "Paper = Label & Duplex"]
    assert result.count() == len(VALID)
    assert sorted(result.sample(), key=JOBS.index) == VALID
    assert len(drawn := result.sample(5, seed=1)) == 5 and all(job in VALID for job in drawn)
    assert ({(job["Paper"], job["Duplex"]) for job in result.cover()}
            == {(job["Paper"], job["Duplex"]) for job in VALID})
    assert result.check(Paper="A4", Copies=6, Gap=0.1 + 0.2)
    verdict = result.check({"Paper": "Label", "Duplex": True, "Copies": 1, "Gap": 0.1})
    assert not verdict and verdict.broken[0]["never"] == {"Paper": ["Label"], "Duplex": [True]}
    assert {"Duplex": False} in verdict.repairs
    with pytest.raises(ValueError, match='did you mean "Paper"'):
        result.check(Papr="A4")
    with pytest.raises(ValueError, match="0.35 is not a value"):
        result.check(Paper="A4", Copies=1, Gap=0.35)

    assert "labels have <one> side" in repr(result)
    assert "<td" in result._repr_html_() and "&lt;one&gt;" in result._repr_html_()
    result.report("run.html")
    assert f"answer-{result.questions}" in open("run.html").read()


@pytest.mark.parametrize("learner", ["horn", "candidate-elimination"])
def test_any_learner_takes_declared_features(package, learner):
    result = package.learn({"cc": ["gcc", "clang", "tcc"], "lto": bool, "label": bool},
                           lambda build: build["cc"] == "clang" and build["lto"], learner=learner,
                           examples=[{"cc": "clang", "lto": True}, ({"cc": "tcc"}, False)])
    assert sorted(map(tuple, map(dict.values, result.sample()))) == [
        ("clang", True, False), ("clang", True, True)]
    assert {"label", "label_"} <= set(result.transcript[0])


@pytest.mark.parametrize("ending", ["Ctrl-C", "exception", "exception in a thread", "budget"])
def test_a_run_that_ends_early_loses_no_answer(package, features, ending):
    answered = []

    def flaky(job):
        if len(answered) >= 7 and ending == "Ctrl-C":
            os.kill(os.getpid(), signal.SIGINT)
        if len(answered) >= 7 and "exception" in ending:
            raise ZeroDivisionError("mine")
        answered.append(job)
        return prints(job)

    options = {"store": "s", "oracle_id": "printer", "jobs": 2 if "thread" in ending else 1}
    if "exception" in ending:
        with pytest.raises(ZeroDivisionError, match="mine"):
            package.learn(features, flaky, **options)
    else:
        stopped = package.learn(features, flaky, max_questions=7 if ending == "budget" else None,
                                **options)
        assert (stopped.status, stopped.questions) == ("stopped", 7)
        assert "store='s'" in str(stopped)
    again = []
    result = package.learn(features, lambda job: again.append(job) or prints(job), **options)
    assert result.count() == len(VALID)
    asked_again = sum(job in again for job in answered[:6 if "thread" in ending else 7])
    assert asked_again <= result.json["queries"]["controls"]
    assert result.json["queries"]["remembered"] >= 6


def test_a_store_refuses_another_function(package, features):
    package.learn(features, prints, store="s", max_questions=1)
    with pytest.raises(package.QueristError, match="prints"):
        package.learn(features, lambda job: True, store="s")


@pytest.mark.parametrize("reason, note", [
    (None, ""), (b"caf\xe9", "caf\\xe9"), ("caf\udce9", "caf\\udce9"), (KeyError("k"), "'k'")])
def test_any_reason_becomes_a_note(package, querist, reason, note):
    with package.Oracle(["a"], lambda given: (given["a"], reason)) as oracle:
        querist.run("learn", "horn", "--oracle", oracle.address, "--answers", "s")
    first = json.loads(querist.run("answers", "export", "s", "--json").stdout.splitlines()[0])
    assert first["example"].get("note", "") == note


def test_steps_are_those_of_a_features_file(package, querist):
    querist.write("t.concept", "Width: -0.5..2.50 step 0.25\nconcept: Width <= 1.1\n")
    declared = querist.json("learn", "candidate-elimination", "--oracle", "t.concept")["schema"]
    assert list(package.Steps(-0.5, 2.5, 0.25).names) == declared[0]["values"]
    with pytest.raises(ValueError, match="end the range at 0.9 or 1.2"):
        package.Steps(0, 1, 0.3)


def test_wrong_calls_name_their_cause(package, monkeypatch):
    class Model:
        classes_ = ["cat", "dog"]

        def predict(self, rows):
            return ["dog" if barks else "cat" for barks, _ in rows]

    assert package.learn(["barks", "purrs"], Model(), positive="dog").count() == 2
    with pytest.raises(ValueError, match="positive= one of"):
        package.learn(["barks", "purrs"], Model())
    with pytest.raises(ValueError, match="not one of .*horn"):
        package.learn(["a"], lambda given: True, learner="hron")
    with pytest.raises(TypeError, match="returned 'yes'"):
        package.learn(["a"], lambda given: "yes")
    with pytest.raises(package.QueristError, match="--max-question"):
        package.learn(["a"], lambda given: True, max_question=3)
    monkeypatch.setenv("QUERIST", "no-such-program")
    with pytest.raises(package.QueristError, match="./dev build"):
        package.learn(["a"], lambda given: True)


def test_another_function_does_not_get_the_stored_rules(package, tmp_path):
    features, store = list("ABCDEF"), tmp_path / "s"
    first = package.learn(features, lambda x: not (x["A"] and x["B"]), store=store)
    assert first.check(A=True).basis == "answered"
    with pytest.raises(package.QueristError, match="no longer hold"):
        package.learn(features, lambda x: not (x["A"] and x["B"] or all(x[n] for n in "CDEF")),
                      store=store)


@pytest.mark.parametrize("tags", [{}, {"_estimator_type": "regressor"}])
def test_a_regressor_is_not_taken_for_a_classifier(package, tags):
    model = type("Model", (), {"predict": lambda self, rows: [0.37], **tags})()
    with pytest.raises(TypeError, match="class"):
        package.learn(["A", "B"], model)


def test_a_result_with_a_relation_and_a_name_beside_a_range_is_at_work(package, tmp_path):
    def works(x):
        return x["hi"] == "auto" or x["lo"] <= x["hi"]

    (tmp_path / "known.constraints").write_text("always: lo <= hi")
    result = package.learn({"lo": range(4), "hi": ["auto", range(3)]}, works,
                           background=tmp_path / "known.constraints")
    [constraint] = result.constraints
    assert (constraint["text"], constraint["when"]) == ("always: lo <= hi", {})
    assert result.count() == 10 and all(map(works, result.sample() + result.cover()))
    verdict = result.check(lo=2, hi=1)
    assert verdict.broken[0]["relation"] == {"left": "lo", "sign": "<=", "right": "hi"}
    assert verdict.repairs == [{"lo": 1}, {"hi": "auto"}, {"hi": 2}]


def test_an_exception_for_the_arguments_is_a_no_with_its_text(package, tmp_path):
    (tmp_path / "file").write_text("")
    features = {"mode": ["r", "rb"], "buffering": [-1, 0], "encoding": ["utf-8", "nope"]}
    result = package.learn(
        features, lambda x: open(tmp_path / "file", x["mode"], x["buffering"],
                                 x["encoding"] if x["mode"] == "r" else None).close() is None)
    assert {each["reason"] for each in result.constraints} == {
        "ValueError: can't have unbuffered text I/O", "LookupError: unknown encoding: nope"}
    assert {"exception": "ValueError"} in [each["outcome"] for each in result.constraints]


@pytest.mark.parametrize("function, error", [
    (lambda x: not x["A"] or x["a"], KeyError), (lambda x: not x["A"] or x.A, AttributeError),
    (lambda x: not x["A"] or len(1), TypeError), (lambda: True, TypeError),
    (lambda x: int("never a number"), ValueError)])
def test_a_slip_in_the_function_comes_out(package, function, error):
    with pytest.raises(error):
        package.learn(["A"], function)
