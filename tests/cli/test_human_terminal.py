"""Whole dialogues with `human:terminal` on a pseudo-terminal, played from a hidden target."""

import fcntl
import json
import os
import pty
import re
import select
import termios

import pytest

RULES = [({"Feathers"}, {"Eggs"}), ({"Flies", "Eggs"}, {"Feathers"}), ({"Milk", "Feathers"}, None)]
BASIS = [(["Eggs", "Flies"], ["Feathers"]), (["Feathers"], ["Eggs"]),
         (["Feathers", "Eggs", "Milk"], [])]
PROMPT = re.compile(r"(later > |no name\) |\]( \(\w+\))?: )\Z")


def closure(names):
    for premise, conclusion in RULES:
        if premise <= names and (conclusion is None or not conclusion <= names):
            return conclusion and closure(names | conclusion)
    return names


class Person:
    """Sits at the terminal of one process. `screen` is what came since the last line typed."""

    def __init__(self, querist, *arguments):
        self.terminal, theirs = pty.openpty()
        self.process = querist.start(
            *arguments, "--json", stdin=theirs, stderr=theirs, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(theirs)
        self.asked = []
        self.slip = None  # A case that got a wrong no, and will serve as a counterexample.
        self.read()

    def read(self):
        data = b""
        self.is_asked = True
        while self.is_asked and not PROMPT.search(data.decode(errors="replace")):
            assert select.select([self.terminal], [], [], 120)[0], data
            try:
                data += os.read(self.terminal, 4096)
            except OSError:  # The last process at the other end has gone.
                self.is_asked = False
        self.screen = data.decode().replace("\r", "")
        if shown := re.search(r"^Question.*\n((?s:.*))", self.screen, re.M):
            self.question = shown[1]
        return self.screen

    def type(self, text, end="\n"):
        os.write(self.terminal, (text + end).encode())
        return self.read()

    def case(self):
        rows = re.findall(r"^  [* ] (\w+) +([A-Z]\w+)", self.question, re.M)
        return {} if "[e]nter" in self.question or "Is this always" in self.question else {
            name: value for value, name in rows}

    def truth(self):
        """Whether the true answer is yes, and otherwise a counterexample if one is needed."""
        if self.case():
            names = {name for name, value in self.case().items() if value == "yes"}
            return closure(names) == names, None
        premise, conclusion = set(), set()
        part = premise
        for lead, name in re.findall(r"^ +(if|and|then|always|)  (\w+)", self.question, re.M):
            part = conclusion if lead in ("then", "always") else part
            part.add(name)
        least = closure(premise)
        if self.slip is not None and premise <= self.slip:
            least = least if conclusion and conclusion <= self.slip else self.slip
        return least is None or bool(conclusion) and conclusion <= least, least

    def answer(self):
        self.asked.append(self.question)
        is_yes, example = self.truth()
        self.type("y" if is_yes else "e" if "[e]nter" in self.screen else "n")
        if "What is it called?" in self.screen:
            self.type("")
        while self.screen.endswith("[y/n]: "):
            self.type("y" if self.screen.splitlines()[-1].split()[0] in example else "n")

    def play(self, until=lambda: False):
        while self.is_asked and "[k]eep" not in self.screen and not until():
            self.answer()

    def result(self, code=0):
        output = self.process.communicate(timeout=120)[0]
        assert self.process.returncode == code, self.screen
        os.close(self.terminal)
        return json.loads(output)


def assert_learned(result, prompts=None):
    assert result["status"] == "exact"
    assert sorted((rule["if"], rule["then"]) for rule in result["rules"]) == BASIS
    assert prompts in (None, result["queries"]["total"])


@pytest.fixture
def learn(querist):
    features = querist.write("f.features", "Feathers # has feathers\nEggs\nFlies\nMilk\n")
    return lambda *arguments: Person(querist, "learn", *arguments, "--oracle=human:terminal",
                                     "--features", features, "--answers=a.sqlite")


@pytest.mark.parametrize("arguments", [["horn"], ["exploration"], ["horn", "--in-process"]])
def test_ends_with_the_hidden_rules(learn, arguments):
    person = learn(*arguments)
    person.play()
    assert_learned(person.result(), len(set(person.asked)))


def test_ends_with_the_hidden_concept(querist, examples):
    person = Person(querist, "learn", "candidate-elimination", "--oracle=human:terminal",
                    "--features", examples / "bicycle/bicycle.features", "--concept-name=a bicycle")
    for line in ("e", "my bike"):
        person.type(line)
    assert "Please type one of 1..4" in person.type("5")
    for line in ("2", "ped", "LARGE", "red", "/rest"):
        person.type(line)
    assert "Is this a bicycle?" in person.screen and "* differs from “my bike”" in person.screen
    while person.is_asked:
        case = person.case()
        person.type("y" if (case["Wheels"], case["Power"]) == ("2", "pedals") else "n")
    assert person.result()["concept"] == {"Wheels": {"min": 2, "max": 2}, "Power": ["pedals"]}


def test_undo_brings_the_question_back_and_costs_no_other_answer(learn):
    person = learn("horn")
    person.play(until=lambda: len(person.asked) > 1 and person.case())
    slip = person.question
    person.type("n" if person.truth()[0] else "y")
    assert "Question" in person.type("u") and person.question == slip
    person.play()
    assert_learned(person.result(), len(set(person.asked)) + 1)


def test_dont_know_leaves_a_rule_open(learn):
    person = learn("exploration")
    while person.is_asked:
        if "impossible" in person.screen and person.truth()[0]:
            person.type("d")
        else:
            person.answer()
    result = person.result()
    assert result["status"] != "exact" and result["guarantee"]["kind"] != "proved"


def test_dont_know_is_no_passed_test(querist):
    features = querist.write("f.features", "A\nB\nC\n")
    result = querist.json("learn", "horn", "--oracle=human:terminal", "--features", features,
                          input="d\n" * 30)
    assert (result["status"], result["guarantee"]["kind"]) == ("undetermined", "none")


def test_a_contradiction_shows_the_answers_that_clash_and_one_can_be_changed(learn):
    person = learn("horn")
    person.play(until=lambda: person.case() and person.truth()[0])
    person.slip = {name for name, value in person.case().items() if value == "yes"}
    person.type("n")
    person.play()
    clash = person.screen[person.screen.index("These answers clash"):]
    assert len(re.findall(r"^ +\d+  ", clash, re.M)) == 2
    assert "Please type `change N`" in person.type("change 999")
    person.type("change {} yes".format(re.search(r"(\d+)  A case", clash)[1]))
    person.play()
    assert_learned(person.result())


def test_a_false_counterexample_is_turned_back(learn):
    person = learn("exploration")
    for line in ("e", "", "y", "y", "/rest"):
        person.type(line)
    assert "always  Feathers" in person.screen
    for line in ("n", "hen", "y", "y", "/rest"):
        person.type(line)
    assert "does not break the rule" in person.screen
    for line in ("n", "", "", ""):
        person.type(line)
    assert "because of hen (Eggs)" in person.type("h")


@pytest.mark.parametrize("key", ["f\n", "\x04", "\x03", None],
                         ids=["finish", "end of input", "Ctrl-C", "kill"])
def test_resumes_at_the_same_question(querist, learn, key):
    first = learn("exploration")
    first.play(until=lambda: len(first.asked) == 3)
    if key:
        first.type(key, end="")
        assert first.result(code=3)["status"] == "stopped"
    else:
        first.process.kill()
        first.read()
    second = Person(querist, "resume", "a.sqlite")
    assert second.question == first.question
    assert len(re.findall(r"^ +\d+  ", second.type("history"), re.M)) == 3
    second.play()
    assert_learned(second.result(), len(set(first.asked + second.asked)))


def test_takes_piped_answers_and_prints_no_control_characters(querist):
    features = querist.write("f.features", '"A\\x1b[2J"\n')
    done = querist.run("learn", "exploration", "--oracle=human:terminal", "--features", features,
                       "--json", input="e\nname\ny", code=3)
    assert json.loads(done.stdout)["queries"]["total"] == 1
    assert "a\\x1b[2j" in done.stderr.lower() and "\x1b" not in done.stderr


def test_a_rule_is_stated_and_undone_in_plain_text(querist, examples):
    done = querist.run(
        "learn", "constraints", "--oracle=human:terminal", "--features",
        examples / "experts/rental.constraints", code=3, env={**querist.env, "TERM": "dumb"},
        input="state Abroad -> Insurance = ful\nstate Abroad -> Insurance = full\nr\nu\nr\nf\n")
    assert re.search(r"Question 1 .*about \d+ questions left\)\nCan these go together",
                     done.stderr)
    assert re.search(r'(?s)"ful".*confirmed  If Abroad, then Insurance is full\n'
                     r".*Undoing the rule you stated.*No rules yet", done.stderr)
    assert "\x1b" not in done.stderr + done.stdout


def test_an_example_is_edited_and_an_unfinished_one_offered_again(learn):
    person = learn("exploration")
    for line in ("e", "hen", "y", "/back", "e"):
        person.type(line)
    assert "Go on with “hen”?" in person.screen
    for line in ("y", "", "y", "/rest", "edit 1", "y", "", "", "y", ""):
        person.type(line)
    assert "hen (Feathers, Eggs, Flies)" in person.type("h")
    person.type("u")
    assert "hen (Feathers, Eggs)" in person.type("h")


def test_a_table_alone_is_labelled_into_a_file(querist):
    pool = querist.write("p.csv", "name,Red,Ripe\napple,yes,yes\nlime,no,yes\nsloe,no,no\n")
    learn = ("learn", "candidate-elimination", "--oracle=human:terminal", "--pool", pool)
    assert "overwrite" in querist.run(*learn, "--labelled", pool, code=2).stderr
    done = querist.run(*learn, "--labelled=out.csv", input="e\nLime\n" + "n\n" * 9)
    assert "Finished: every row is labelled" in done.stderr and "“apple”" in done.stderr
    rows = (querist.folder / "out.csv").read_text(encoding="utf-8-sig").splitlines()[1:]
    assert [row.split(",")[3] for row in rows] == ["no", "yes", "no"]
    querist.run(*learn, "--labelled=direct.csv", input="Lime\n" + "n\n" * 9)
    assert (querist.folder / "direct.csv").read_text() == (querist.folder / "out.csv").read_text()


def test_a_label_is_corrected_at_the_review_and_the_table_comes_back_as_it_was(querist):
    rows = [f'"p; {i}";{"yes" if i % 2 else "no"};;{i % 3},50; =A{i % 2}' for i in range(24)]
    table = "My plants\n\nPlant;Tall;Weed;Price;Formula\n" + "\n".join(rows) + "\n"
    pool = querist.write("p.csv", table)
    person = Person(querist, "learn", "candidate-elimination", "--oracle=human:terminal", "--pool",
                    pool, "--ignore=Formula", "--labelled=out.csv", "--answers=a.sqlite")
    person.type("p; 1")
    while "[k]eep" not in person.screen:
        person.type("y" if person.case()["Tall"] == "yes" else "n")
    assert "Are these labels right?" in person.screen
    person.type("f")
    person.result()
    lines = (querist.folder / "out.csv").read_text().splitlines()
    assert lines[:3] == ["My plants", "", "Plant;Tall;Weed;Price;Formula;label source"]
    assert [line.rsplit(";", 1)[0] for line in lines[3:]] == [
        row.replace(";;", ";yes;" if i % 2 else ";no;").replace("=", "'=")
        for i, row in enumerate(rows)]
    answers = querist.run("answers", "list", "a.sqlite", "--json").stdout.splitlines()
    assert {json.loads(line)["example"]["name"] for line in answers} == {
        line.split('"')[1] for line in lines if line.endswith(";answered")}

    person = Person(querist, "resume")
    assert "“p; 23” is now a no" in person.type("wrong 24")
    while "[k]eep" not in person.screen:
        person.type("y" if person.case()["Tall"] == "yes" else "n")
    person.type("k")
    person.result()
    assert (querist.folder / "out.csv").read_text().endswith(";yes;no;2,50; '=A1;answered\n")


def test_a_slip_is_settled_and_a_review_mends_the_rules(querist):
    features = querist.write("f.features", "Guests: 1..6\nChildren: 0..6\n")
    person = Person(querist, "learn", "constraints", "--oracle=human:terminal",
                    "--answers=a.sqlite", "--features", features)
    assert "each of 1 to 6  Guests" in person.screen
    assert "every case" in person.type("state never: Guests >= 1")
    assert "a check" in person.type("state always: Children < Guests")
    assert "Your answers clash. Is this rule right?" in person.type("y")
    person.type("n")
    while "[k]eep" not in person.screen:
        person.type("n" if "Is this rule" in person.screen else "y")
    assert "Are these your rules?\nNo rule was found." in person.screen
    person.type("m always: Children <= Guests")
    assert "Against the rule" in person.screen
    person.type("y")
    while "[k]eep" not in person.screen:
        person.type("y")
    assert "1    confirmed  Always Children is at most Guests" in person.type("r")
    assert "Taken back: Always Children" in person.type("wrong 1")
    person.type("u")
    person.type("k")
    assert len(person.result()["constraints"]) == 1
    assert "[k]eep" not in querist.run("resume", input="").stderr


def test_a_not_in_the_history_cannot_be_taken_to_deny_what_follows(querist):
    features = querist.write("f.features", "A\nB\n")
    done = querist.run("learn", "constraints", "--oracle=human:terminal", "--features", features,
                       "--review", input="y\n" * 4 + "h\nk\n")
    assert "B and not A together?" in done.stderr and "not A and B" not in done.stderr
