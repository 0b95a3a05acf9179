"""A client of the page's server, which knows only what the page would show."""

import http.client
import itertools
import json
import re
import time


class Page:
    def __init__(self, process):
        self.process = process
        found = None
        while not found:
            line = process.stderr.readline()
            assert line, "the run printed no link"
            found = re.search(r"(http://127.0.0.1:(\d+)(/\w+/))", line)
        self.link, port, self.path = found.groups()
        self.port = int(port)
        self.state = {"version": ""}

    def request(self, path, body=None, method=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
        response = connection.getresponse()
        response.content = response.read()
        connection.close()
        return response

    def post(self, action, body, **headers):
        return self.request(self.path + action, json.dumps(body), **headers)

    def card(self):
        """Waits for a question, a clash or an ending, and returns the state."""
        version = ""
        while True:
            response = self.post("state", {"tab": "t", "version": version})
            if response.status == 200:
                self.state = json.loads(response.content)
                version = self.state["version"]
            stage = self.state.get("progress", {}).get("stage", "asking")
            if "question" in self.state or (stage != "asking" and self.state["isSettled"]):
                return self.state
            time.sleep(0.001)

    def question(self):
        return self.card()["question"]

    def answer(self, label, **example):
        response = self.post("answer", {"question": self.question()["id"], "label": label,
                                        **example})
        assert response.status == 200, response.content

    def wish(self, kind, **details):
        self.card()
        response = self.post("wish", {"kind": kind, **details})
        assert response.status == 200, response.content

    def history(self):
        return self.card()["progress"]["history"]

    def result(self, code=0):
        """Reads the last state as a tab does, accepts a review, and waits for the run to end."""
        while (stage := self.card()["progress"]["stage"]) != "ended":
            if stage == "review":
                self.post("wish", {"kind": "stand"})
        try:
            self.post("state", {"tab": "t", "version": self.state["version"]})
        except (OSError, http.client.HTTPException):
            pass  # The server has gone, as it may.
        output, errors = self.process.communicate(timeout=120)
        assert code in (None, self.process.returncode), errors
        return json.loads(output)


def all_cases(features):
    ranges = [range(int(feature["min"]), int(feature["max"]) + 1) for feature in features]
    return list(itertools.product(*ranges))


def span_values(text, feature):
    """The values of "3 to 9" or of "car, van and truck"."""
    number = feature["values"].index if feature["values"] else int
    ends = [part.split(" to ") for part in re.split(", | and ", text)]
    return [value for part in ends for value in range(number(part[0]), number(part[-1]) + 1)]


def meaning(text, features):
    """A phrase of the page, as a test of a case."""
    places = {feature["name"]: place for place, feature in enumerate(features)}
    if (found := re.fullmatch(r"(\w+) is at most (\w+)", text)) and found[2] in places:
        return lambda case: case[places[found[1]]] <= case[places[found[2]]]
    if (found := re.fullmatch(r"(\w+) is less than (\w+)", text)) and found[2] in places:
        return lambda case: case[places[found[1]]] < case[places[found[2]]]
    for place, feature in enumerate(features):
        name = feature["name"]
        if text in (name, f"not {name}"):
            return lambda case: case[place] == (text == name)
        if not text.startswith(f"{name} is "):
            continue
        allowed = set()
        number = feature["values"].index if feature["values"] else int
        for part in re.split(", | or ", text[len(name) + 4:]):
            low, high = int(feature["min"]), int(feature["max"])
            if found := re.fullmatch(r"from (\S+) to (\S+)", part):
                low, high = number(found[1]), number(found[2])
            elif part.startswith("at least "):
                low = number(part[9:])
            elif part.startswith("at most "):
                high = number(part[8:])
            else:
                low = high = number(part)
            allowed.update(range(low, high + 1))
        return lambda case: case[place] in allowed
    raise AssertionError(f"nobody could read {text!r}")


def breaker_of(rule, features):
    """Tests whether a case breaks a rule, of a question or of the panel."""
    premise, conclusion = ([meaning(each if isinstance(each, str) else each["text"], features)
                            for each in rule[part]] for part in ("premise", "conclusion"))
    enough = any if rule["isChoice"] or not conclusion else all
    return lambda case: (all(test(case) for test in premise)
                         and not enough(test(case) for test in conclusion))


def has_values(case, values):
    return all(value is None or int(value) == own for own, value in zip(case, values))


def points_of(question, features):
    """Each choice of values that a question on a range is about."""
    return itertools.product(*(
        span_values(span.removeprefix("each of "), feature) if span else [value]
        for span, value, feature in zip(question["spans"], question["values"], features)))


def truth(question, features, positives):
    """The true answer, and the exceptions that go with a no to a rule."""
    if question["kind"] in ("case", "combination"):
        occurs = any(has_values(case, question["values"]) for case in positives)
        return "yes" if occurs else "no", []
    if question["kind"] == "range":
        occur = all(any(has_values(case, point) for case in positives)
                    for point in points_of(question, features))
        return "yes" if occur else "no", []
    exceptions = list(filter(breaker_of(question, features), positives))
    return "no" if exceptions else "yes", exceptions


def play(page, positives, until=lambda state: False):
    """Answers truly until there is no question, and returns the questions."""
    asked = []
    while "question" in (state := page.card()) and not until(state):
        asked.append(state["question"])
        label, exceptions = truth(asked[-1], state["features"], positives)
        example = {"name": "", "values": list(map(str, exceptions[0]))} if exceptions else {}
        page.answer(label, **example)
    return asked
