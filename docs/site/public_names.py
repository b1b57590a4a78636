"""The site's reference pages, made from the signatures and docstrings of the public names."""

import importlib
import inspect
import re
from annotationlib import Format
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from textwrap import dedent
from typing import Any

from kgcn.cli.app import app


def _prose(thing: Any) -> str:
    """A docstring as Markdown. Outside backticks it is plain text."""
    parts = re.split(r"(`[^`]*`)", inspect.getdoc(thing) or "")
    parts[::2] = [re.sub(r"([*_|<>\[\]^$@~])", r"\\\1", part) for part in parts[::2]]
    return "".join(parts)


def _signature(name: str, function: Any) -> str:
    signature = inspect.signature(function, annotation_format=Format.STRING)
    shown = [value for key, value in signature.parameters.items() if key != "self"]
    call = signature.replace(parameters=shown)
    if inspect.isclass(function):
        call = call.replace(return_annotation=call.empty)
    text = call.format(max_width=88 - len(name), quote_annotation_strings=False)
    text = re.sub(r"<(?:built-in method|function) (\w+) [^>]*>", r"\1", text)
    return f"```python\n{name}{text}\n```"


def _members(kind: type) -> Iterator[str]:
    """The public methods and properties that the package gives a class, with their docstrings."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("kgcn.")]
    for name in dict.fromkeys(name for base in ours for name in vars(base) if name[0] != "_"):
        member = getattr(kind, name)
        if isinstance(member, property | cached_property):
            yield f"### {kind.__name__}.{name}\n\n{_prose(member)}"
        elif inspect.isroutine(member):
            yield f"### {kind.__name__}.{name}\n\n{_prose(member)}\n\n{_signature(name, member)}"


def _entry(name: str, thing: Any) -> Iterator[str]:
    yield f"## {name} {{#{name}}}"
    yield _prose(thing)
    if not (inspect.isclass(thing) and issubclass(thing, Exception)):
        yield _signature(name, thing)
    export = Path(inspect.getfile(inspect.unwrap(thing))).read_text(encoding="utf-8")
    notebook = re.findall(r"File to edit: \S*/(\w+\.ipynb)", export)[0]
    yield f"[Source and explanation](/{notebook})"
    if inspect.isclass(thing):
        yield from _members(thing)


def module_page(name: str) -> str:
    """A section for each name in the module's `__all__`."""
    module = importlib.import_module(name)
    parts = [f"# {name}", _prose(module)]
    for public in sorted(module.__all__, key=str.lower):
        if not inspect.ismodule(thing := getattr(module, public)):
            parts += _entry(public, thing)
    return "\n\n".join(parts) + "\n"


def command_page() -> str:
    """Every command with all its options, as `--help` describes them."""
    text = re.sub(r"## Table of Contents\n\n(- .*\n)+", "", app.generate_docs())
    text = re.sub(
        r"^(  kgcn .*\n)+", lambda lines: f"```sh\n{dedent(lines[0])}```\n", text, flags=re.M
    )
    header = "---\ntitle: Commands\nfrom: markdown-smart\n---\n"  # or --out would become a dash
    return text.replace("# kgcn\n", header, 1)
