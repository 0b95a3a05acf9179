"""`connect`: an oracle's questions as methods, for a learner of your own."""

import json
import os
import uuid
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

import grpc  # type: ignore

from querist_oracle.contract import LABELS, messages
from querist_oracle.features import Domain, Ordered
from querist_oracle.server import is_loopback

from .program import QueristError
from .values import Given, Instance, Schema

Rule = tuple[Iterable[str], Iterable[str] | Literal[False]]
"""If all of these Boolean features are true, so are all of those; with False, that never occurs."""

Conditions = Mapping[str, Any]
"""For some features, what is allowed: a value, a list of them, or `{"min": ..., "max": ...}`."""

_LABELS = {number: label for label, number in LABELS.items()}
_VERDICTS = {messages.VERDICT_HOLDS: "holds", messages.VERDICT_REFUTED: "refuted",
             messages.VERDICT_NONE_FOUND: "none-found", messages.VERDICT_UNKNOWN: "unknown"}
_CHANNEL_OPTIONS = [("grpc.max_receive_message_length", 1 << 28), ("grpc.enable_http_proxy", 0)]


class Example(NamedTuple):
    """An instance with the oracle's label, which is None for "cannot tell", and its reason."""

    instance: Instance
    label: bool | None
    note: str = ""


class Verdict(NamedTuple):
    """`verdict` is "holds", "refuted", "none-found" or "unknown". It is true where it holds."""

    verdict: str
    counterexample: Example | None

    def __bool__(self) -> bool:
        return self.verdict == "holds"


class Connection:
    """One oracle. A hypothesis is given as one of `never`, `rules` and `concept`."""

    def __init__(self, address: str, token: str, tls_ca: str | None, timeout: float | None) -> None:
        self.address = address
        self._channel = _channel(address, token, tls_ca)
        self._metadata = [("authorization", f"Bearer {token}")] if token else []
        self._timeout = timeout
        described = self._call("OracleInfo", "Describe", messages.DescribeRequest())
        self._fingerprint = described.fingerprint
        self._pool_size = described.pool_size
        self._schema = Schema({feature.name: _domain(feature) for feature in described.features})
        self.features: dict[str, Sequence[Any]] = {
            feature.name: feature.values for feature in self._schema.features}
        """The values of each feature, by its name."""
        self.concept_name: str = described.concept_name
        self.counts: Counter[str] = Counter()
        """The questions answered: "membership", "equivalence" and "implication"."""
        self.given: list[Instance] = []
        """The positives that `querist bench` hands to every learner at the start."""
        if address == os.environ.get("QUERIST_ORACLE"):
            self.given = list(map(self._schema.read, json.loads(os.getenv("QUERIST_GIVEN", "[]"))))
        self._repetitions: Counter[tuple[int | None, ...]] = Counter()

    @cached_property
    def pool(self) -> list[Instance]:
        """Unless it is empty, the only instances that the oracle can label."""
        rows: list[Instance] = []
        while len(rows) < self._pool_size:
            page = self._call("OracleInfo", "ListPool", messages.ListPoolRequest(offset=len(rows)))
            if not page.examples:
                raise QueristError(f"the pool of the oracle at {self.address} ends too soon")
            rows += [self._instance(example.instance) for example in page.examples]
        return rows

    def member(self, instance: Given) -> bool | None:
        """Does this instance belong to the concept? None is "cannot tell"."""
        return self.classify(instance).label

    def classify(self, instance: Given) -> Example:
        """The same question, whose answer comes with the oracle's reason."""
        values = self._schema.complete(instance)
        numbers = tuple(None if value is None else self._schema[name].number(value)
                        for name, value in values.items())
        asked = messages.Instance(values=[number or 0 for number in numbers],
                                  unknown=[i for i, number in enumerate(numbers) if number is None])
        reply = self._ask("MembershipOracle", "Classify", instances=[asked],
                          repetition=self._repetitions[numbers])
        if len(reply.labels) != 1 or reply.labels[0] not in _LABELS:
            raise QueristError(f"the oracle at {self.address} gave no label")
        self._repetitions[numbers] += 1
        self.counts["membership"] += 1
        return Example(values, _LABELS[reply.labels[0]], "".join(reply.notes))

    def equivalence(self, *, never: Iterable[Conditions] | None = None,
                    rules: Iterable[Rule] | None = None,
                    concept: Conditions | Literal[False] | None = None) -> Verdict:
        """Is this hypothesis the concept? If not, where do they differ?"""
        _require_one(never, rules, concept)
        if never is not None:
            reply = self._ask("ConstraintOracle", "CheckConstraints",
                              forbidden=[self._conjunction(each) for each in never])
        elif rules is not None:
            horn = messages.HornTheory(rules=[self._rule(*rule) for rule in rules])
            reply = self._ask("EquivalenceOracle", "Check",
                              hypothesis=messages.Hypothesis(horn=horn))
        else:
            reply = self._ask("EquivalenceOracle", "Check", hypothesis=messages.Hypothesis(
                conjunction=self._conjunction(False if concept is None else concept)))
        return self._verdict("equivalence", reply)

    def implication(self, premise: Iterable[str],
                    conclusion: Iterable[str] | Literal[False]) -> Verdict:
        """Does this one rule always hold? If not, which positive breaks it?"""
        reply = self._ask("ImplicationOracle", "Confirm", rule=self._rule(premise, conclusion))
        return self._verdict("implication", reply)

    def submit(self, *, never: Iterable[Conditions] | None = None,
               rules: Iterable[Rule] | None = None,
               concept: Conditions | Literal[False] | None = None) -> None:
        """Prints the learner's result, as `querist bench` reads it."""
        _require_one(never, rules, concept)
        result: dict[str, Any]
        if never is not None:
            result = {"constraints": [{"never": self._json(each)} for each in never]}
        elif rules is not None:
            result = {"rules": [{"if": _names(premise), "then": _names(conclusion or ()),
                                 "impossible": conclusion is False}
                                for premise, conclusion in rules]}
        else:
            result = {"concept": False if concept is False else self._json(concept or {})}
        print(json.dumps(result), flush=True)

    def close(self) -> None:
        self._channel.close()

    def __enter__(self) -> "Connection":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _call(self, service: str, method: str, request: Any) -> Any:
        call = self._channel.unary_unary(
            f"/querist.v1.{service}/{method}", request_serializer=type(request).SerializeToString,
            response_deserializer=getattr(messages, f"{method}Response").FromString)
        try:
            return call(request, metadata=self._metadata, timeout=self._timeout)
        except grpc.RpcError as error:
            cause = (f"answers no {service}.{method}"
                     if error.code() == grpc.StatusCode.UNIMPLEMENTED
                     else f"failed ({error.code().name}): {error.details()}")
            raise QueristError(f"the oracle at {self.address} {cause}") from None

    def _ask(self, service: str, method: str, **fields: object) -> Any:
        return self._call(service, method, getattr(messages, f"{method}Request")(
            request_id=uuid.uuid4().hex, fingerprint=self._fingerprint, **fields))

    def _verdict(self, kind: str, reply: Any) -> Verdict:
        if reply.verdict not in _VERDICTS:
            raise QueristError(f"the oracle at {self.address} gave no verdict")
        self.counts[kind] += 1
        if reply.verdict != messages.VERDICT_REFUTED:
            return Verdict(_VERDICTS[reply.verdict], None)
        example = reply.counterexample
        return Verdict("refuted", Example(self._instance(example.instance),
                                          _LABELS.get(example.label), example.note))

    def _instance(self, message: Any) -> Instance:
        return {feature.name: None if place in message.unknown else feature.value(number)
                for place, (feature, number)
                in enumerate(zip(self._schema.features, message.values))}

    def _rule(self, premise: Iterable[str], conclusion: Iterable[str] | Literal[False]) -> Any:
        return messages.Rule(premise=map(self._schema.place, _names(premise)),
                             conclusion=map(self._schema.place, _names(conclusion or ())),
                             impossible=conclusion is False)

    def _ends(self, name: str, allowed: Any) -> list[tuple[int, int]]:
        """What a condition allows, as intervals of the numbers on the wire."""
        feature = self._schema[name]
        if isinstance(allowed, Mapping):
            return [(feature.number(allowed.get("min", feature.values[0])),
                     feature.number(allowed.get("max", feature.values[-1])))]
        if isinstance(allowed, list | tuple | set | frozenset | range):
            return sorted(ends for each in allowed for ends in self._ends(name, each))
        return [(feature.number(allowed),) * 2]

    def _conjunction(self, conditions: Conditions | Literal[False]) -> Any:
        if conditions is False:
            return messages.Conjunction(empty=True)
        conjunction = messages.Conjunction()
        for name, allowed in conditions.items():
            condition = conjunction.conditions.add(feature=self._schema.place(name))
            ends = self._ends(name, allowed)
            if all(low == high for low, high in ends):
                condition.one_of.CopyFrom(messages.ValueSet(values=[low for low, _ in ends]))
            elif len(ends) == 1:
                condition.within.CopyFrom(messages.Interval(min=ends[0][0], max=ends[0][1]))
            else:
                condition.within_any.intervals.extend(
                    messages.Interval(min=low, max=high) for low, high in ends)
        return conjunction

    def _json(self, conditions: Conditions) -> dict[str, Any]:
        return {name: [value(low) if low == high else {"min": value(low), "max": value(high)}
                       for low, high in self._ends(name, allowed)]
                for name, allowed in conditions.items() for value in [self._schema[name].value]}


def connect(address: str | None = None, *, token: str | None = None, tls_ca: str | None = None,
            timeout: float | None = None) -> Connection:
    """Connects to `grpc://HOST:PORT`, `grpcs://HOST:PORT` or `unix:PATH`.

    The address is by default $QUERIST_ORACLE, which `querist bench` sets, and the token
    $QUERIST_TOKEN. `tls_ca` is the path of the certificate that signed the oracle's, and `timeout`
    the seconds that one question may take.
    """
    address = address or os.environ.get("QUERIST_ORACLE")
    if not address:
        raise ValueError("give the oracle's address, which `querist serve` prints")
    token = os.environ.get("QUERIST_TOKEN", "") if token is None else token
    return Connection(address.strip(), token.strip(), tls_ca, timeout)


def _channel(address: str, token: str, tls_ca: str | None) -> Any:
    scheme, _, target = address.partition("://")
    if scheme == "grpcs":
        authority = Path(tls_ca).read_bytes() if tls_ca else None
        return grpc.secure_channel(target, grpc.ssl_channel_credentials(authority),
                                   _CHANNEL_OPTIONS)
    if address.startswith("unix:"):
        return grpc.insecure_channel(address, [*_CHANNEL_OPTIONS,
                                               ("grpc.default_authority", "localhost")])
    if scheme != "grpc":
        raise ValueError(f'"{address}" is none of grpc://HOST:PORT, grpcs://HOST:PORT, unix:PATH')
    if token and not is_loopback(target.rpartition(":")[0].strip("[]")):
        raise ValueError(f'a token would go to {address} in the clear: use grpcs://, or token=""')
    return grpc.insecure_channel(target, _CHANNEL_OPTIONS)


def _domain(feature: Any) -> Domain:
    if feature.kind == messages.FEATURE_KIND_BOOLEAN:
        return bool
    if feature.kind == messages.FEATURE_KIND_INTEGER:
        numbers = range(feature.min + len(feature.names), feature.max + 1)
        return [*feature.names, numbers] if feature.names else numbers
    is_ordered = feature.kind == messages.FEATURE_KIND_ORDINAL
    return Ordered(*feature.values) if is_ordered else list(feature.values)


def _names(names: Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def _require_one(*forms: object) -> None:
    if sum(form is not None for form in forms) != 1:
        raise TypeError("give the hypothesis as just one of never=, rules= and concept=")
