"""A person behind someone else's server, which knows only the base contract."""

from wire_support import (TARGET_RULES, features, honest_check, honest_classify, pb, rules_of,
                          scripted_oracle)


def test_gets_one_case_at_a_time_and_never_a_whole_hypothesis(querist):
    batches, hypotheses = [], []

    def describe(_request, _context):
        return pb.DescribeResponse(features=features("A", "B", "C"), is_person=True)

    def classify(request, context):
        batches.append(len(request.instances))
        return honest_classify(request, context)

    def check(request, context):
        hypotheses.append(request.hypothesis)
        return honest_check(request, context)

    with scripted_oracle(describe, classify, check) as address:
        result = querist.json("learn", "horn", "--oracle", address)
    assert rules_of(result) == TARGET_RULES
    assert (set(batches), hypotheses) == ({1}, [])
    assert result["queries"]["membership"] == len(batches)
    assert result["guarantee"]["kind"] == "tested"
