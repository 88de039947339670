"""The bases of everything that is stored or read from a file."""

from typing import Annotated, NamedTuple

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Refuses unknown fields, and keeps values (which may be secret) out of its errors."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, allow_inf_nan=False)


class Frozen(Model):
    model_config = ConfigDict(frozen=True)


class Span(NamedTuple):
    """Marks a field of a book with the least and most that house rules may give its numbers.

    It is checked when a file is uploaded, not when a book is loaded, so a span can be narrowed
    without harm to the battles and house rules already stored.
    """

    least: float
    most: float


class Spans(dict[str, Span]):
    """Marks a field whose named parts each have a span of their own."""


# The least that a die must show, where 7 is never.
TargetNumber = Annotated[int, Span(1, 7)]
# What is added to a die.
DieModifier = Annotated[int, Span(-6, 6)]
