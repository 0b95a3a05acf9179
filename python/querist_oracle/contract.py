"""The messages of oracle.proto, compiled on import so that they suit any protobuf release."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import grpc  # type: ignore
from google.protobuf import descriptor_pb2, message_factory  # type: ignore


def _compile() -> SimpleNamespace:
    protoc = ["protoc"] if shutil.which("protoc") else [sys.executable, "-m", "grpc_tools.protoc"]
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "descriptors")
        done = subprocess.run([*protoc, "-I.", f"--descriptor_set_out={output}", "oracle.proto"],
                              cwd=Path(__file__).parent, capture_output=True, text=True)
        if done.returncode != 0:
            raise ImportError("cannot compile oracle.proto; install protobuf-compiler (apt) or "
                              f"grpcio-tools (pip): {done.stderr}")
        (file,) = descriptor_pb2.FileDescriptorSet.FromString(output.read_bytes()).file
    classes = message_factory.GetMessages([file])
    return SimpleNamespace(
        **{name.rpartition(".")[2]: message for name, message in classes.items()},
        **{value.name: value.number for enum in file.enum_type for value in enum.value})


messages = _compile()
"""Each message class and enum value by its name: `messages.Feature`, `messages.LABEL_POSITIVE`."""

LABELS = {True: messages.LABEL_POSITIVE, False: messages.LABEL_NEGATIVE,
          None: messages.LABEL_UNKNOWN}


def service(name: str, **methods: Callable[[Any, Any], Any]) -> Any:
    """A gRPC handler for unary calls: `service("OracleInfo", Describe=function)`."""
    return grpc.method_handlers_generic_handler(f"querist.v1.{name}", {
        method: grpc.unary_unary_rpc_method_handler(
            function, getattr(messages, f"{method}Request").FromString,
            getattr(messages, f"{method}Response").SerializeToString)
        for method, function in methods.items()})
