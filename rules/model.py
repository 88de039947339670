"""The bases of everything that is stored or read from a file."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Refuses unknown fields, and keeps values (which may be secret) out of its errors."""

    model_config = ConfigDict(extra="forbid", hide_input_in_errors=True, allow_inf_nan=False)


class Frozen(Model):
    model_config = ConfigDict(frozen=True)
