"""A store follows its features and its command, and keeps each answer that still holds."""

import itertools
import json
import subprocess

CUT = ["-b1", "-c1", "-f1", "-d:", "-s", "-z", "-n", "--complement", "--output-delimiter=x"]
# Refuses -a with -b, and -n3.
TOOL = ["sh", "-c", 'case " $* " in *" -n3 "*|*-a*-b*|*-b*-a*) exit 1;; esac', "sh"]


def learn(querist, features, *rest, learner="constraints", store="s", **options):
    querist.write("f.features", "\n".join(features))
    return querist.json("learn", learner, "--features", "f.features", "--answers", store, *rest,
                        **options)


def new_questions(result):
    return result["queries"]["membership"] - result["queries"]["controls"]


def never(result):
    return [each["never"] for each in result["constraints"]]


def test_one_more_flag_costs_little(querist):
    quoted, cut = [f'"{flag}"' for flag in CUT], ("--", "cut", "{}", "/dev/null")
    anew = learn(querist, quoted, *cut, store="anew")
    learn(querist, quoted[:-1], *cut)
    result = learn(querist, quoted, *cut)
    assert result["queries"]["membership"] <= 0.6 * anew["queries"]["membership"]
    for chosen in itertools.combinations(CUT, 3):
        works = subprocess.run(["cut", *chosen, "/dev/null"], capture_output=True).returncode == 0
        assert works != any(all((name in chosen) in values for name, values in each.items())
                            for each in never(result))


def test_features_and_values_come_go_and_come_back(querist):
    flags, numbers = ("--", *TOOL, "{}"), ("--omit", "none", "--", *TOOL, "{}", "-n{n}")
    steps = [(["-a", "-b"], flags, 4), (["-c", "-b", "-a"], flags, 4), (["-a", "-c"], flags, 0),
             (["-a", "-b", "-c"], flags, 0), (["-a", "-b", "n: none, 1"], numbers, 4),
             (["-a", "-b", "n: 3, none, 1"], numbers, 4), (["-a", "-b", "-c"], flags, 0),
             (["-b"], ("--", *TOOL, "-a", "{}"), 0)]
    for features, command, expected in steps:
        result = learn(querist, features, *command)
        assert (result["status"], new_questions(result)) == ("exact", expected), features
        anew = learn(querist, features, *command, store="anew")
        (querist.folder / "anew").unlink()
        assert never(result) == never(anew)


def test_a_learner_of_rules_follows_too(querist):
    command = ("--exhaustive", "--", *TOOL, "{}", "-n{n}")
    learn(querist, ["-a", "-b", "n: 1..2"], *command, learner="horn")
    result = learn(querist, ["n: 1..3", "-b", "-a"], *command, learner="horn")
    assert (result["status"], new_questions(result), len(never(result))) == ("exact", 4, 2)


def test_other_yes_codes_ask_nothing_again(querist):
    querist.write("text", "ab\n")
    grep = ("--no-codes=1,2", "--", "grep", "{}", "a", "text")
    assert len(never(learn(querist, ["-E", "-F", "-v", "-x"], *grep))) > 1
    result = querist.json("resume", "s", "--yes-codes=0,1", "--no-codes=2")
    assert (never(result), new_questions(result)) == ([{"-E": [True], "-F": [True]}], 0)


def test_a_store_about_something_else_is_left_untouched(querist):
    learn(querist, ["-a", "-b"], "--", *TOOL, "{}")
    before = querist.run("answers", "export", "s", "--json").stdout
    for features, command in ((["-x"], TOOL), (["-a", "-b"], ["true"]), (["-a"], ["true"])):
        querist.write("f.features", "\n".join(features))
        done = querist.run("learn", "constraints", "--features", "f.features", "--answers", "s",
                           "--", *command, "{}", code=2)
        assert "left untouched" in done.stderr
    assert querist.run("answers", "export", "s", "--json").stdout == before
    assert {json.loads(line)["outcome"]["exit"] for line in before.splitlines()} == {0, 1}


def test_a_persons_answers_follow_the_features(querist):
    def interview(features, typed):
        querist.write("f.features", features)
        querist.run("learn", "constraints", "--oracle", "human:terminal", "--features",
                    "f.features", "--answers", "s", input=typed, code=3)
        return querist.run("answers", "list", "s").stdout.splitlines()
    before = interview("Size: S, M, L\nGift\nFast\n", "y\ny\nn\n")
    after = interview("Wrapped\nFast\nGift\nSize: XS, S, M, L\n", "")
    assert len(after) == len(before) == 3


def test_where_the_order_matters_an_answer_is_for_its_order_alone(querist):
    tool = ("--", "sh", "-c", 'case "$*" in *-a*-b*) exit 1;; esac', "sh", "{}")
    first = learn(querist, ["-a", "-b", "-c"], *tool)
    assert (len(never(first)), first["order_matters"]) == (1, [["-a", "-b"]])
    verdict = querist.json("check", "s", "--", "-b", "-a", code=1)
    assert (verdict["basis"], verdict["order_in_doubt"]) == ("inferred", ["-b", "-a"])
    second = learn(querist, ["-b", "-a", "-c"], *tool)
    assert (never(second), new_questions(second)) == ([], 2)
