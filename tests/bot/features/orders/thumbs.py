"""Using the touch panel as a player does: by what its menus say."""

WHO, WHAT = 0, 1


def options(panel, menu):
    return panel.selects[menu]["options"]


def labels(panel, menu=WHAT):
    return [option["label"] for option in options(panel, menu)]


def chosen(panel):
    return next(option["label"] for option in options(panel, WHO) if option.get("default"))


async def pick(member, panel, start, menu=WHAT):
    found = [option for option in options(panel, menu) if option["label"].startswith(start)]
    assert found, (start, labels(panel, menu))
    return await member.select(panel, [found[0]["value"]], menu=menu)


async def open_panel(club, member):
    return await member.click(await club.ask(member, "orders"), "Order by touch")
