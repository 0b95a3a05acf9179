"""Finds the rules of a Python function or a fitted model, by asking it few questions.

    import querist

    print(querist.learn(["tls", "openssl"], lambda given: given["openssl"] or not given["tls"]))

`learn` drives the installed program. `connect` puts a learner of your own before any oracle, and
`serve` makes an oracle of a function.
"""

from querist_oracle import Oracle, Ordered, Steps, serve

from .client import Connection, Example, Verdict, connect
from .learning import learn
from .program import QueristError
from .result import Check, Result

__all__ = ["Check", "Connection", "Example", "Oracle", "Ordered", "QueristError", "Result", "Steps",
           "Verdict", "connect", "learn", "serve"]
