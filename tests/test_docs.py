"""The manual's links, and its list of commands."""

import re
from pathlib import Path

from discord import app_commands

from bot.client import FEATURES

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [*ROOT.glob("*.md"), *DOCS.glob("*.md"), *ROOT.glob("rules/**/*.md")]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def links(page):
    """Each local link as its file and its anchor."""
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page.resolve(), anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name}: {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_links_every_page():
    linked = {file for file, _ in links(ROOT / "README.md")}
    assert [page.name for page in DOCS.glob("*.md") if page.resolve() not in linked] == []


def test_the_list_of_commands_has_every_command_and_option():
    rows = re.findall(r"(?m)^\| `/(.+?)` \|(.*?)\|", prose(DOCS / "commands.md"))
    listed = {name: set(re.findall(r"[\w-]+", options)) for name, options in rows}
    assert listed == {
        command.qualified_name: {option.display_name for option in command.parameters}
        for feature in FEATURES
        for cog in feature.cogs
        for command in cog().walk_app_commands()
        if isinstance(command, app_commands.Command)
    }
