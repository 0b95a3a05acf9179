"""`querist concepts`, with the values of the dolphins of Flach, Machine Learning, chapter 4."""

import json
import random
import signal
from xml.etree import ElementTree

import pytest

SETS = ("--language", "internal-disjunction")
BOOK_PATH = ["p3", "Length = [3, 5] & not Gills & Beak & Teeth = few",
             "Length = [3, 5] & not Gills & Beak", "not Gills & Beak", "not Gills"]


@pytest.fixture
def dolphins(examples):
    folder = examples / "dolphins"
    return folder / "dolphins.csv", "--label", "dolphin", "--features", folder / "dolphins.features"


@pytest.fixture
def concepts(querist, dolphins):
    return lambda command, *more: querist.json("concepts", command, *dolphins, *more)


@pytest.fixture
def wide(querist):
    """A table with more closed and consistent concepts than anyone can list."""
    draw = random.Random(1)
    lines = [",".join([f"f{i}" for i in range(60)] + ["ok"])]
    lines += [",".join(draw.choice("01") for _ in range(61)) for _ in range(300)]
    return querist.write("wide.csv", "\n".join(lines)), "--label", "ok"


def texts(listing):
    return sorted(each["text"] for each in listing)


def svg_texts(path):
    return [node.text for node in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def test_the_lgg_keeps_what_rows_share_or_unites_their_values(concepts):
    assert concepts("lgg", "p1", "p2", "p3")["concept"] == {"Gills": [False], "Beak": [True]}
    assert concepts("lgg", "p1", "p2", "p3", *SETS)["text"] == "Length = [3, 4] & not Gills & Beak"
    for language in ((), SETS):
        of_all = concepts("lgg", *language)
        assert (of_all["complete"], of_all["consistent"]) == (True, False)
        assert of_all["covers"] == ["p1", "p2", "p3", "p4", "p5", "n5"]


def test_the_hypothesis_space_has_the_sizes_of_the_book(concepts):
    for language, size in (((), 108), (SETS, 189)):
        space = concepts("lattice", "--show", "hypotheses", *language)["concepts"]
        assert len([each for each in space if each["text"] != "false"]) == size
    covering = concepts("lattice", "--show", "hypotheses", "--rows", "p1,p2,p3", "--min-support", 1)
    assert covering["count"] == 32
    assert sum(each["complete"] for each in covering["concepts"]) == 4
    assert concepts("lattice", "--show", "hypotheses")["count"] == 109


def test_the_language_has_24_instances(querist, dolphins):
    unbiased = querist.json("bounds", "vc", dolphins[-1], "--language", "unbiased")
    assert unbiased["vc_dimension"] == 24


def test_the_version_space_has_s_and_g_marked(concepts):
    assert concepts("lattice", "--rows", "p1,p2,p3,n1")["count"] == 2
    space = concepts("lattice", "--rows", "p1,p2,p3,n1", *SETS)
    assert (space["count"], len(space["edges"])) == (6, 7)
    assert texts(c for c in space["concepts"] if c["is_general"]) == [
        "Length = [3, 4]", "not Gills"]
    assert texts(c for c in space["concepts"] if c["is_specific"]) == [
        "Length = [3, 4] & not Gills & Beak"]
    assert concepts("lattice", *SETS)["count"] == 0


def test_seven_concepts_avoid_every_negative_and_cannot_be_widened(concepts):
    found = {each["text"]: each["covers"] for each in concepts("consistent", *SETS)["concepts"]}
    assert found == {
        "Length = 3": ["p1", "p3"], "Length = [3, 5] & not Gills": ["p1", "p3", "p4", "p5"],
        "Length = [3, 5] & Teeth = few": ["p3", "p5"], "not Gills & not Beak": [],
        "not Gills & Teeth = many": ["p1", "p2", "p4"], "Gills & Teeth = few": [],
        "not Beak & Teeth = few": []}
    assert texts(concepts("consistent", *SETS, "--from", "not Gills & Beak")["concepts"]) == [
        "Length = [3, 5] & not Gills & Beak", "not Gills & Beak & Teeth = many"]


def test_closed_concepts(concepts):
    assert texts(concepts("closed", *SETS, "--complete")["concepts"]) == [
        "Beak", "not Gills & Beak", "true"]
    assert texts(concepts("closed", *SETS, "--consistent", "--most-general")["concepts"]) == [
        "Length = [3, 5] & not Gills & Beak", "not Gills & Beak & Teeth = many"]
    closure = concepts("closed", "--of", "not Gills")
    assert (closure["text"], closure["closed"]) == ("not Gills & Beak", False)
    assert concepts("closed", "--of", "Beak")["closed"]
    for support in ("7", "70%", "0.7", "61%"):
        listed = concepts("closed", "--min-support", support)["concepts"]
        assert texts(listed) == ["Beak", "Teeth = many", "true"]


def test_a_comparison_has_a_witness(concepts):
    compared = concepts("compare", "Beak", "not Gills & Beak")
    assert (compared["relation"], compared["only_second"]) == ("more-general", None)
    assert compared["only_first"]["witness"]["Gills"] is True
    assert compared["only_first"]["rows"] == ["n1", "n2"]
    assert concepts("compare", "p1", "Beak")["relation"] == "more-specific"
    assert concepts("compare", "Length = [3, 4, 5]", "true")["relation"] == "equal"
    assert concepts("compare", "Beak", "Gills")["relation"] == "incomparable"


def test_the_path_of_the_book_ranks_the_dolphins(querist, concepts):
    path = [word for step in BOOK_PATH for word in ("--path", step)]
    curve = concepts("coverage", *path, "--output", "curve.svg")
    assert curve["ranking"] == [
        ["p3"], ["p5"], ["p1", "p4"], ["p2", "n5"], ["n1", "n2", "n3", "n4"]]
    assert (curve["auc"], curve["origin"]) == (0.98, "given")
    assert [each["text"] for each in curve["best"]] == BOOK_PATH[2:4]
    assert "Coverage curve, AUC 0.98" in svg_texts(querist.folder / "curve.svg")
    assert texts(concepts("coverage", *path, "--negative-cost", 2)["best"]) == [BOOK_PATH[2]]
    assert texts(concepts("coverage", *path, "--negative-cost", 0.5)["best"]) == [BOOK_PATH[3]]
    best = concepts("coverage", *SETS)
    assert (best["auc"], best["origin"]) == (0.98, "optimal")


def test_an_inconsistent_run_offers_compromises(querist, dolphins):
    result = querist.json("learn", "candidate-elimination", "--examples", *dolphins, *SETS, code=4)
    offered = {each["role"]: (each["missed_positives"], each["covered_negatives"])
               for each in result["compromises"]}
    assert offered == {"complete": (0, 1), "consistent": (1, 0), "accurate": (0, 1)}
    assert result["compromises"][1]["concept"] == {
        "Length": ["3", "5"], "Gills": [False], "Beak": [True]}


def test_an_answer_store_is_a_source(querist):
    querist.write("t.concept", "Wet\nAge: 0..120\nconcept: Wet & 3 <= Age <= 9\n")
    querist.run("learn", "candidate-elimination", "--oracle", "t.concept", "--answers", "a.db")
    space = querist.json("concepts", "lattice", "a.db")
    assert "Wet & 3 <= Age <= 9" in texts(space["concepts"])
    assert querist.json("concepts", "lgg", "a.db")["consistent"]
    assert "answer store" in querist.run("concepts", "lgg", "a.db", "--label", "x", code=2).stderr


def test_ordered_features_get_intervals_and_an_unknown_value_meets_no_condition(querist):
    querist.write(
        "t.csv", "Age,Sky,ok\n3,sun,yes\n9,?,yes\n1,sun,no\n12,rain,no\n?,sun,no\n5,sun,?\n")
    lgg = querist.json("concepts", "lgg", "t.csv", "--label", "ok")
    assert (lgg["text"], lgg["covers"]) == ("3 <= Age <= 9", ["row 1", "row 2"])
    general = querist.json("concepts", "consistent", "t.csv", "--label", "ok", "--complete")
    assert texts(general["concepts"]) == ["2 <= Age <= 11"]


@pytest.mark.parametrize("command", ["closed", "consistent"])
def test_a_listing_says_why_it_was_cut(querist, wide, command):
    capped = querist.json("concepts", command, *wide, "--limit", 5)
    assert (len(capped["concepts"]), capped["truncated"]) == (5, True)
    assert "--limit" in capped["cut"]
    timed = querist.run("concepts", command, *wide, "--limit", 10**9, "--max-time", "20ms", code=3)
    assert "out of time" in timed.stdout.splitlines()[-1]


@pytest.mark.parametrize("command", ["closed", "consistent"])
def test_a_listing_streams_and_ends_well_at_ctrl_c(querist, wide, command):
    process = querist.start("concepts", command, *wide, "--limit", 10**9, "--json")
    start = process.stdout.readline() + process.stdout.readline()
    process.send_signal(signal.SIGINT)
    result = json.loads(start + process.stdout.read())
    assert (process.wait(), result["cut"]) == (3, "interrupted")
    assert result["count"] == len(result["concepts"]) > 0


def test_a_list_that_just_fits_is_not_cut(concepts):
    assert not concepts("consistent", *SETS, "--limit", 7)["truncated"]


def test_a_diagram_keeps_names_as_text_and_says_when_it_is_cut(querist):
    querist.write("t.csv", 'kind,size,ok\n"<b>&amp;\\N",big,yes\nother,small,no\n')
    querist.run("concepts", "lattice", "t.csv", "--label", "ok", "--output", "l.svg", "--limit", 2)
    shown = svg_texts(querist.folder / "l.svg")
    assert {'kind = "<b>&amp;\\\\N"', "S", "G", "cut at 2 concepts"} <= set(shown)


def test_without_graphviz_dot_is_still_written_and_svg_names_the_remedy(querist, dolphins):
    bare = {**querist.env, "PATH": str(querist.folder)}
    command = ("concepts", "lattice", *dolphins, "--show", "closed")
    assert querist.run(*command, env=bare).stdout.startswith("digraph")
    refusal = querist.run(*command, "--output", "l.svg", env=bare, code=1)
    assert "apt install graphviz" in refusal.stderr
    assert not (querist.folder / "l.svg").exists()


@pytest.mark.parametrize("arguments, message", [
    (["lgg", "--rows", "p1,p9"], 'no row is called "p9"'),
    (["lgg", "--language", "unbiased"], "not one of"),
    (["closed", "--of", "Gils"], 'did you mean "Gills"'),
    (["closed", "--of", "Gills", "--complete"], "drop one"),
    (["closed", "--min-support", "150%"], "10% or 0.1"),
    (["consistent", "--from", "Length = [3, 4]"], "--language internal-disjunction"),
    (["coverage", "--path", "Beak", "--path", "p1"], "does not go upward"),
    (["coverage", "--rows", "p1,p2"], "0 negatives"),
    (["coverage", "--output", "curve.png"], ".svg"),
    (["lattice", "--output", "lattice.png"], ".svg"),
])
def test_a_wrong_call_names_its_cause(querist, dolphins, arguments, message):
    refusal = querist.run("concepts", arguments[0], *dolphins, *arguments[1:], code=2)
    assert message in refusal.stderr


def closed_row_sets(rows, least):
    """Every intersection of the rows that share a value, as bit masks."""
    having = {}
    for place, row in enumerate(rows):
        for item in enumerate(row):
            if item[1] != "?":
                having[item] = having.get(item, 0) | 1 << place
    closed = {(1 << len(rows)) - 1}
    for mask in having.values():
        closed |= {both for other in closed if (both := other & mask).bit_count() >= least}
    return closed


def test_the_closed_concepts_of_the_mushrooms_agree_with_plain_intersection(querist, data):
    path = data / "tables/mushroom.arff"
    rows = [line.split(",")[:-1] for line in path.read_text().splitlines() if line.startswith("'")]
    listed = querist.json("concepts", "closed", path, "--label", "class", "--positive", "e",
                          "--min-support", "10%", "--max-names", 0)["concepts"]
    assert [each["covered_positives"] + each["covered_negatives"] for each in listed] == sorted(
        (mask.bit_count() for mask in closed_row_sets(rows, 813)), reverse=True)
