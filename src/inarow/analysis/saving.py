"""Writes a result in the form that the file's name says."""

from collections.abc import Callable, Collection, Mapping
from os import PathLike
from pathlib import Path

from inarow.errors import InputError
from inarow.outputs import writing


def form_of(file: str | PathLike[str], forms: Collection[str]) -> str:
    if (suffix := Path(file).suffix.lower()) not in forms:
        raise InputError(
            f"{file} would not hold what its name says: end it in {' or '.join(forms)}"
        )
    return suffix


def save_as(file: str | PathLike[str], forms: Mapping[str, Callable[[], str]]) -> None:
    text = forms[form_of(file, forms)]()
    with writing(file) as opened:
        opened.write(text.encode())
