"""Which of a game's verbs a step stands for."""

from rules.orders.language import Language
from rules.orders.order import Verb
from rules.orders.plain.steps import Step


def named(language: Language, *names: str) -> Verb | None:
    """The first of these that the game has."""
    verbs = (language.phrases.get(tuple(name.split())) for name in names)
    return next(filter(None, verbs), None)


def verb_for(step: Step, language: Language) -> Verb | None:
    return named(language, *step.value("act").split(" / ")) if step.has("act") else None
