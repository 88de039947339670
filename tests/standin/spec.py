"""Checking request bodies against Discord's OpenAPI description, where there is a copy."""

import json
from functools import cache, lru_cache
from pathlib import Path

from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

from .errors import valid

SPEC_FILE = Path(__file__).resolve().parents[3] / "shared" / "discord-openapi" / "openapi.json"


@cache
def load_spec():
    return json.loads(SPEC_FILE.read_bytes()) if SPEC_FILE.exists() else None


def check_against_spec(method, route, body):
    """`route` is spelled as in the spec, such as `/channels/{channel_id}/messages`."""
    if load_spec() is not None:
        problem = _problem(method.lower(), route, json.dumps(_with_string_ids(body)))
        valid(problem is None, problem)


# Most tests register the same large tree of commands.
@lru_cache(maxsize=256)
def _problem(method, route, body):
    operation = load_spec()["paths"][route][method]
    schema = operation["requestBody"]["content"]["application/json"]["schema"]
    error = best_match(_Validator(schema).iter_errors(json.loads(body)))
    return error and f"the OpenAPI spec refuses {error.json_path}: {error.message[-300:]}"


def _with_string_ids(value, key=None):
    """The library sends some ids as integers. Discord takes them, though its spec does not."""
    match key, value:
        case "attachments" | "emoji" | "default_values" | "message_reference", dict():
            return {
                name: str(part) if name.endswith("id") and part is not None else part
                for name, part in value.items()
            }
        case "users" | "roles" | "recipient_id", int():
            return str(value)
        case _, dict():
            return {name: _with_string_ids(part, name) for name, part in value.items()}
        case _, list():
            return [_with_string_ids(part, key) for part in value]
    return value


def _named(reference):
    return load_spec()["components"]["schemas"][reference.rpartition("/")[2]]


def _follow(validator, reference, instance, schema):
    if not _fits(reference, json.dumps(instance)):
        yield from validator.descend(instance, _named(reference))


# The same buttons and menus are on message after message.
@lru_cache(maxsize=20_000)
def _fits(reference, part):
    return _Validator(_named(reference)).is_valid(json.loads(part))


def _could_be(branch, instance):
    if branch.get("type") == "null":
        return instance is None
    if "const" in branch:
        return instance == branch["const"]
    if "$ref" in branch and isinstance(instance, dict) and "type" in instance:
        tags = _named(branch["$ref"]).get("properties", {}).get("type", {}).get("enum")
        return tags is None or instance["type"] in tags
    return True


def _union(keyword):
    """Go straight to the branch that the `type` tag names: faster, and the error says why."""
    try_all = Draft202012Validator.VALIDATORS[keyword]

    def check(validator, branches, instance, schema):
        likely = [branch for branch in branches if _could_be(branch, instance)]
        if len(likely) == 1:
            return validator.descend(instance, likely[0])
        return try_all(validator, likely or branches, instance, schema)

    return check


_Validator = validators.extend(
    Draft202012Validator, {"$ref": _follow, "oneOf": _union("oneOf"), "anyOf": _union("anyOf")}
)
