"""The gRPC server round a user's function."""

import hashlib
import hmac
import ipaddress
import os
import signal
import threading
import time
import traceback
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import grpc  # type: ignore

from .contract import LABELS, messages, service
from .features import Features, declare, decode
from .slips import is_slip

Answer = bool | None | tuple[bool | None, object]

_KEPT_REPLIES = 10_000
_WAITING_CALLS = 64  # Threads beyond `jobs`, for Describe and for retries that wait.
_CHANNEL_OPTIONS = [
    ("grpc.max_receive_message_length", 1 << 28),
    ("grpc.so_reuseport", 0),
    ("grpc.http2.max_ping_strikes", 0),
]


class Reply(NamedTuple):
    label: bool | None
    note: str
    exception: Exception | None = None


Classifier = Callable[[dict[str, Any]], Answer | Reply]


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _brief(message: str) -> str:
    """A status travels in a header, where a byte may take three and a proxy has room for 4 KB."""
    return message.encode(errors="replace")[:800].decode(errors="ignore")


def label_and_note(answer: Answer) -> tuple[bool | None, str]:
    """An answer in its one plain form. Raises TypeError where it is none."""
    label, reason = answer if isinstance(answer, tuple) and len(answer) == 2 else (answer, None)
    if label is not None and label not in (True, False):
        raise TypeError(f"the function returned {label!r}, and not True, False or None")
    # Protobuf takes only UTF-8, and a program's output or a file's name may be anything.
    if not isinstance(reason, bytes):
        reason = ("" if reason is None else str(reason)).encode(errors="backslashreplace")
    return None if label is None else bool(label), reason.decode(errors="backslashreplace")


def answer_of(classify: Classifier, instance: dict[str, Any]) -> Reply:
    """Calls the function. An exception that it raises for its arguments is a no."""
    try:
        answer = classify(instance)
    except Exception as error:
        if is_slip(error):
            raise
        kind = type(error).__name__
        text = f"{kind}: {error}".removesuffix(": ")
        return Reply(*label_and_note((False, text)), error)
    return answer if isinstance(answer, Reply) else Reply(*label_and_note(answer))


class Oracle:
    """Serves `classify` from its construction until close(), or to the end of a `with` block.

    `features` is a list of Boolean features, or maps each name to `bool`, a `range`, a list of
    values, `Ordered(...)` or `Steps(...)`. `classify` gets a dict of values by name. It returns
    True, False or None for "cannot tell", alone or in a pair with a reason; up to `jobs` threads
    call it at once.

    `port` 0 is any free one. A `host` beyond loopback needs `tls` (the paths of a certificate and
    its key) and a `token` (by default $QUERIST_TOKEN), or else `insecure`.
    """

    def __init__(self, features: Features, classify: Classifier, *, concept: str = "",
                 oracle_id: str = "", jobs: int = 1, host: str = "127.0.0.1", port: int = 0,
                 tls: tuple[str, str] | None = None, token: str | None = None,
                 insecure: bool = False) -> None:
        self._token = (os.environ.get("QUERIST_TOKEN", "") if token is None else token).strip()
        if not (is_loopback(host) or insecure or (tls and self._token)):
            raise ValueError(f"{host} is beyond loopback: give tls and a token, or insecure=True")
        self._features = declare(features)
        self._classify = classify
        self._description = messages.DescribeResponse(
            features=[feature.message for feature in self._features], oracle_id=oracle_id)
        self._description.MergeFrom(messages.DescribeResponse(
            fingerprint=hashlib.sha256(self._description.SerializeToString()).hexdigest()[:16],
            concept_name=concept, capabilities=[messages.CAPABILITY_MEMBERSHIP], concurrency=jobs,
            needs_controls=True))
        self._workers = ThreadPoolExecutor(jobs)
        self._replies: OrderedDict[bytes, Future[Any]] = OrderedDict()
        self._replies_lock = threading.Lock()

        self._server = grpc.server(ThreadPoolExecutor(jobs + _WAITING_CALLS), [
            service("OracleInfo", Describe=self._on_describe),
            service("MembershipOracle", Classify=self._on_classify),
        ], options=_CHANNEL_OPTIONS)
        host = f"[{host}]" if ":" in host else host
        if tls:
            certificate, key = (Path(path).read_bytes() for path in tls)
            port = self._server.add_secure_port(
                f"{host}:{port}", grpc.ssl_server_credentials([(key, certificate)]))
        else:
            port = self._server.add_insecure_port(f"{host}:{port}")
        self._server.start()
        self.address = f"{'grpcs' if tls else 'grpc'}://{host}:{port}"

    def close(self) -> None:
        self._server.stop(0).wait()
        self._workers.shutdown(cancel_futures=True)

    def __enter__(self) -> "Oracle":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def _admit(self, context: Any) -> None:
        given = dict(context.invocation_metadata()).get("authorization", "").encode()
        if self._token and not hmac.compare_digest(given, f"Bearer {self._token}".encode()):
            context.abort(grpc.StatusCode.UNAUTHENTICATED, "the bearer token is missing or wrong")

    def _on_describe(self, _request: Any, context: Any) -> Any:
        self._admit(context)
        return self._description

    def _on_classify(self, request: Any, context: Any) -> Any:
        self._admit(context)
        if request.fingerprint not in ("", self._description.fingerprint):
            context.abort(grpc.StatusCode.NOT_FOUND, "the question is meant for another oracle")
        try:
            instances = [decode(instance, self._features) for instance in request.instances]
        except ValueError as error:
            context.abort(grpc.StatusCode.INVALID_ARGUMENT, _brief(str(error)))
        work = self._work_on(request, instances)
        if failure := work.exception():
            context.abort(grpc.StatusCode.UNKNOWN, _brief(f"{type(failure).__name__}: {failure}"))
        return work.result()

    def _work_on(self, request: Any, instances: list[dict[str, Any] | None]) -> Future[Any]:
        """A retry shares the work of the first try, unless that failed."""
        key = hashlib.sha256(request.SerializeToString()).digest()
        with self._replies_lock:
            work = self._replies.get(key) if request.request_id else None
            if work is None or (work.done() and work.exception()):
                work = self._replies[key] = self._workers.submit(self._reply, instances)
                if len(self._replies) > _KEPT_REPLIES:
                    self._replies.popitem(last=False)
        return work

    def _reply(self, instances: list[dict[str, Any] | None]) -> Any:
        try:
            answers = [Reply(None, "") if values is None else answer_of(self._classify, values)
                       for values in instances]
        except Exception:
            traceback.print_exc()
            raise
        return messages.ClassifyResponse(
            labels=[LABELS[each.label] for each in answers], notes=[each.note for each in answers],
            outcomes=["" if each.exception is None else f"exception {type(each.exception).__name__}"
                      for each in answers])


def serve(features: Features, classify: Classifier, **options: Any) -> None:
    """Prints the address of an Oracle with these arguments, and serves until Ctrl-C or SIGTERM."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with Oracle(features, classify, **options) as oracle:
        try:
            print(oracle.address, flush=True)
            while True:
                # A signal that another thread takes wakes no endless wait.
                time.sleep(0.2)
        except KeyboardInterrupt:
            pass
