"""`querist terms`."""

import pytest

PARTS = ("part(X, pair(gill))", "part(dolphin42, pair(Y))")


def test_terms_unify(querist):
    result = querist.json("terms", "unify", *PARTS)
    assert result["term"] == "part(dolphin42, pair(gill))"
    assert result["substitution"] == {"X": "dolphin42", "Y": "gill"}
    assert querist.json("terms", "unify", "[X, b|T]", "[a|U]", "[_, _, c]")["term"] == "[a, b, c]"


@pytest.mark.parametrize("terms, reason", [
    (("X", "f(X)"), "occurs check"), (("f(X, X)", "f(a, b)"), "a would have to equal b")])
def test_no_unifier_is_an_answer_with_a_reason(querist, terms, reason):
    result = querist.json("terms", "unify", *terms)
    assert result["term"] is None and reason in result["reason"]


def test_terms_anti_unify(querist):
    result = querist.json("terms", "generalise", *PARTS)
    assert result["term"] == "part(A, pair(B))"
    assert result["substitutions"] == [{"A": "X", "B": "gill"}, {"A": "dolphin42", "B": "Y"}]
    sums = querist.json("terms", "generalise", "2*2=2+2", "2*3=3+3", "2*7=7+7")
    assert sums["term"] == "2 * A = A + A"


def test_clauses_get_the_reduced_lgg(querist):
    clauses = ("daughter(mary, ann) :- female(mary), female(ann), parent(ann, mary)",
               "daughter(eve, tom) :- parent(tom, eve), female(eve)")
    assert querist.json("terms", "generalise", *clauses)["term"] == (
        "daughter(A, B) :- female(A), parent(B, A)")
    assert querist.json("terms", "generalise", "p :- q", "r :- s")["term"] == "false"
    as_terms = querist.json("terms", "generalise", "p :- q", "r :- s", "--as", "terms")
    assert as_terms["term"] == "A :- B"


def test_subsumption_goes_one_way(querist):
    general, specific = "p(X) :- q(X, Y), q(Y, X)", "p(a) :- r(a), q(a, a)"
    result = querist.json("terms", "subsumes", general, specific)
    assert (result["subsumes"], result["substitution"]) == (True, {"X": "a", "Y": "a"})
    result = querist.json("terms", "subsumes", specific, general)
    assert (result["subsumes"], result["term"]) == (False, None)
    assert querist.json("terms", "subsumes", "f(X, Y)", "f(Y, Y)")["term"] == "f(Y, Y)"
    assert not querist.json("terms", "subsumes", "f(Y, Y)", "f(X, Y)")["subsumes"]


def test_a_search_that_was_cut_is_not_a_no(querist):
    def clique(name, size):
        pairs = [(i, j) for i in range(size) for j in range(size) if i != j]
        return ":- " + ", ".join(f"e({name}{i}, {name}{j})" for i, j in pairs)

    result = querist.json("terms", "subsumes", clique("X", 15), clique("c", 14),
                          "--max-time", "100ms", code=3)
    assert (result["subsumes"], result["truncated"]) == (None, True)


@pytest.mark.parametrize("arguments, message", [
    (("unify", "a", "f(b"), "term 2, at character 4"),
    (("unify", "a"), "two or more"),
    (("subsumes", "a", "b", "c"), "two terms"),
    (("generalise", "p :- X", "p"), "X cannot be a literal"),
    (("unify", "X", "f(" * 1001 + "a" + ")" * 1001), "limit of 1000"),
])
def test_a_wrong_call_names_its_cause(querist, arguments, message):
    assert message in querist.run("terms", *arguments, code=2).stderr


def test_terms_as_textbooks_write_them(querist):
    pair = ("q(c, x)", "q(y, g(y))")
    assert "add --textbook" in querist.run("terms", "unify", *pair).stderr
    assert querist.json("terms", "unify", "--textbook", *pair)["term"] == "q(c, g(c))"
    knows = ("Knows(John, x)", "Knows(y, Mother(y))")
    assert "add --textbook" in querist.run("terms", "unify", *knows, code=2).stderr
    found = querist.json("terms", "unify", "--textbook", *knows)
    assert found["substitution"] == {"x": "Mother(John)", "y": "John"}
    general = querist.json("terms", "generalise", "--textbook", "P(A, x, A)", "P(B, x, B)")
    assert general["term"] == "P(y, x, y)"
    assert querist.run("terms", "unify", "f(X, x)", "f(a, x)").stderr == ""
