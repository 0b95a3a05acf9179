"""Turns a Python function into a membership oracle for Querist.

    from querist_oracle import serve

    serve(["tls", "openssl"], lambda options: options["openssl"] or not options["tls"])
"""

from .features import Ordered, Steps
from .server import Oracle, serve

__all__ = ["Oracle", "Ordered", "Steps", "serve"]
