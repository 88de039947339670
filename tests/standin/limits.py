"""Discord's documented limits. These hold with or without the OpenAPI spec."""

import re

from .components import BUTTON, LABEL, ROW, SELECTS, TEXT_DISPLAY, TEXT_INPUT, of_type, walk
from .errors import Violation, valid

FILE_SIZE = 10 * 1024 * 1024
CHAT_INPUT = 1
SUBCOMMAND, GROUP = 1, 2


def within(what, value, most, least=0):
    size = len(value or ())
    valid(least <= size <= most, f"{what} has length {size}, outside {least} to {most}")


def total(what, texts, most):
    size = sum(map(len, texts))
    valid(size <= most, f"{what} total {size} characters, over {most}")


def unique(what, values):
    repeated = {value for value in values if values.count(value) > 1}
    valid(not repeated, f"{what} must be unique: {repeated}")


def check_message(content, embeds, components, attachments, *, layout):
    if not (content or embeds or components or attachments):
        raise Violation(400, 50006, "Cannot send an empty message")
    within("content", content, 2000)
    _check_embeds(embeds)
    _check_files(attachments)
    if layout:
        valid(not (content or embeds), "a layout message holds no content or embeds")
        within("components", list(walk(components)), 40)
        total("text displays", [c["content"] for c in of_type(components, TEXT_DISPLAY)], 4000)
    else:
        within("rows", components, 5)
        valid(all(row["type"] == ROW for row in components), "components must be in rows")
    _check_components(components)


def _embed_parts(embed):
    yield "title", embed.get("title"), 256
    yield "author", (embed.get("author") or {}).get("name"), 256
    yield "description", embed.get("description"), 4096
    for field in embed.get("fields") or []:
        yield "field name", field.get("name"), 256
        yield "field value", field.get("value"), 1024
    yield "footer", (embed.get("footer") or {}).get("text"), 2048


def embed_texts(embeds):
    return [text for embed in embeds for _, text, _ in _embed_parts(embed) if text]


def _check_embeds(embeds):
    within("embeds", embeds, 10)
    for embed in embeds:
        shows = embed_texts([embed]) or embed.get("image") or embed.get("thumbnail")
        valid(shows, "an embed is empty")
        within("embed fields", embed.get("fields"), 25)
        for what, text, most in _embed_parts(embed):
            within(f"embed {what}", text, most)
    total("embeds", embed_texts(embeds), 6000)


def _check_files(attachments):
    within("files", attachments, 10)
    for attachment in attachments:
        within("alt text", attachment.alt_text, 1024)
        if len(attachment.data) > FILE_SIZE:
            raise Violation(413, 40005, f"Request entity too large: {attachment.name}")


def _check_components(components):
    custom_ids = [part["custom_id"] for part in walk(components) if "custom_id" in part]
    unique("custom_id", custom_ids)
    for custom_id in custom_ids:
        within("custom_id", custom_id, 100, 1)
    for row in of_type(components, ROW):
        within("row", row["components"], 5, 1)
        only_buttons = all(part["type"] == BUTTON for part in row["components"])
        valid(only_buttons or len(row["components"]) == 1, "a row holds buttons or one select")
    for button in of_type(components, BUTTON):
        within("button label", button.get("label"), 80, 0 if button.get("emoji") else 1)
        valid(("custom_id" in button) != ("url" in button), "a button has a custom_id or a url")
    for select in of_type(components, *SELECTS):
        _check_select(select)
    for label in of_type(components, LABEL):
        within("label", label["label"], 45, 1)
        within("label description", label.get("description"), 100)
    for box in of_type(components, TEXT_INPUT):
        most = box.get("max_length") or 4000
        valid(most <= 4000, f"a text input takes 4000 characters, not {most}")
        within("label", box.get("label"), 45)
        within("prefilled text", box.get("value"), most)
        within("placeholder", box.get("placeholder"), 100)


def _check_select(select):
    within("placeholder", select.get("placeholder"), 150)
    if (options := select.get("options")) is None:
        return
    within("select options", options, 25, max(1, select.get("max_values", 1)))
    unique("select values", [option["value"] for option in options])
    for option in options:
        within("option label", option["label"], 100, 1)
        within("option value", option["value"], 100, 1)
        within("option description", option.get("description"), 100)


def check_form(form):
    within("form title", form.get("title"), 45, 1)
    within("custom_id", form.get("custom_id"), 100, 1)
    within("form parts", form.get("components"), 5, 1)
    _check_components(form["components"])
    for label in of_type(form["components"], LABEL):
        valid(not label["component"].get("label"), "an input in a Label has no label of its own")


def check_choices(choices):
    within("choices", choices, 25)
    for choice in choices:
        within("choice name", choice["name"], 100, 1)
        within("choice value", str(choice["value"]), 100)


def check_commands(commands):
    within("commands", commands, 100)
    unique("command names", [(command.get("type"), command["name"]) for command in commands])
    for command in commands:
        if command.get("type", CHAT_INPUT) == CHAT_INPUT:
            _check_node(command)
            total(f"the texts of /{command['name']}", _command_texts(command), 8000)


def _check_node(node):
    """A command, a subcommand or an option: the same rules hold at every depth."""
    name, options = node["name"], node.get("options") or []
    valid(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"bad name {name!r}")
    within(f"description of {name}", node.get("description"), 100, 1)
    within(f"options of {name}", options, 25)
    unique(f"options of {name}", [option["name"] for option in options])
    nested = {option["type"] in (SUBCOMMAND, GROUP) for option in options}
    valid(len(nested) <= 1, f"{name} mixes subcommands and options")
    required = [bool(option.get("required")) for option in options]
    valid(required == sorted(required, reverse=True), f"{name} must put required options first")
    valid(not (node.get("choices") and node.get("autocomplete")), f"{name} has choices already")
    check_choices(node.get("choices") or [])
    for option in options:
        _check_node(option)


def _command_texts(node):
    yield from (node["name"], node["description"])
    for choice in node.get("choices") or []:
        yield from (choice["name"], str(choice["value"]))
    for option in node.get("options") or []:
        yield from _command_texts(option)
