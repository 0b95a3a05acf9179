"""`querist bounds`."""

import pytest

SAMPLES = ("bounds", "samples", "--epsilon", 0.1, "--delta", 0.05)


@pytest.mark.parametrize("arguments, samples", [
    (("--hypotheses", 81), 74), (("--hypotheses", "3^4"), 74), (("--hypotheses", "1e30"), 721),
    (("--features", "four.features", "--language", "conjunctions"), 74),
    (("--features", "four.features", "--language", "unbiased"), 141),
    (("--hypotheses", 81, "--agnostic"), 370), (("--vc", 0), 213), (("--vc", 4), 2248),
])
def test_sample_bounds(querist, arguments, samples):
    querist.write("four.features", "A\nB\nC\nD\n")
    assert querist.json(*SAMPLES, *arguments)["samples"] == samples


def test_the_vc_dimension_comes_with_a_shattered_set(querist):
    result = querist.json("bounds", "vc", "--dimensions", 2)
    assert result["vc_dimension"] == 2
    assert result["shattered_set"] == [{"x1": True, "x2": False}, {"x1": False, "x2": True}]
    linear = querist.json("bounds", "vc", "--dimensions", 7, "--language", "linear")
    assert linear["vc_dimension"] == 8
    querist.write("box.features", "X: 0..9\nY: 0..9\n")
    assert querist.json("bounds", "vc", "--features", "box.features")["vc_dimension"] == 4
    huge = querist.json("bounds", "vc", "--dimensions", 100, "--language", "unbiased", "--limit", 2)
    assert (huge["vc_dimension"], huge["truncated"]) == (str(2**100), True)


def test_rows_are_shattered_or_a_labelling_is_impossible(querist):
    querist.write("xor.csv", "name,A,B\na,0,0\nb,0,1\nc,1,0\nd,1,1\n")
    assert querist.json("bounds", "vc", "xor.csv", "--rows", "b,c")["shattered"]
    assert not querist.json("bounds", "vc", "xor.csv", "--rows", "a,b,c")["shattered"]
    linear = ("bounds", "vc", "xor.csv", "--language", "linear")
    assert querist.json(*linear, "--rows", "a,b,c")["shattered"]
    assert querist.json(*linear)["impossible_labelling"] == {
        "positives": ["a", "d"], "negatives": ["b", "c"]}


def test_decimal_points_on_a_line_are_seen_to_be_so(querist):
    points = ("--point", "-0.1,-0.3", "--point", "0.2,0.6", "--point")
    assert not querist.json("bounds", "vc", *points, "0.7,2.1")["shattered"]
    assert querist.json("bounds", "vc", *points, "0.7,2.1000000000000000001")["shattered"]
    querist.write("line.csv", "X,Y\n0.1,2.5\n0.2,3.5\n0.7,8.5\n")
    assert not querist.json("bounds", "vc", "line.csv", "--language", "linear")["shattered"]


@pytest.mark.parametrize("arguments, message", [
    (SAMPLES, "just one of"),
    ((*SAMPLES, "--vc", 1, "--hypotheses", 2), "just one of"),
    ((*SAMPLES, "--hypotheses", 0), "from 1 up"),
    ((*SAMPLES, "--hypotheses", "9^99999999999"), "whole number from 0 to"),
    (("bounds", "samples", "--epsilon", 0, "--delta", 0.1, "--vc", 1), "above 0"),
    (("bounds", "vc"), "just one of"),
    (("bounds", "vc", "--point", "1,2", "--point", "1"), "number of coordinates"),
])
def test_a_wrong_call_names_its_cause(querist, arguments, message):
    assert message in querist.run(*arguments, code=2).stderr
