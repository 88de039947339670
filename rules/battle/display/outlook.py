"""What a side can expect of its orders, without dice or the enemy's secrets."""

from dataclasses import dataclass, field

from rules.battle.display.scene import Mark, Plan, Zone


@dataclass
class Outlook:
    plans: list[Plan] = field(default_factory=list)
    zones: list[Zone] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    # Sentences about the whole fleet, such as the wind or the PIPs left.
    notes: list[str] = field(default_factory=list)
    # By ship.
    outlook: dict[str, list[str]] = field(default_factory=dict)
    warnings: dict[str, list[str]] = field(default_factory=dict)

    def expect(self, code: str, text: str) -> None:
        self.outlook.setdefault(code, []).append(text)

    def warn(self, code: str, text: str) -> None:
        self.warnings.setdefault(code, []).append(text)
