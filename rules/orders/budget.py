"""Limit the work that one submission may cause, by a count that is the same on any machine."""

from rules.orders.order import Order

# In steps, each about what it takes to copy one order into a draft.
MOST_STEPS = 60_000
# Suggestions stop first, so that a run of bad lines leaves room for the good ones.
_SUGGESTING = MOST_STEPS // 2
# A line that cannot be read is compared with every name and verb.
MISREADING = 60
# A refused order is fitted to what the ship can do.
REFUSING = 50
# For each ship: planning a company's manoeuvre, and laying a whole side's courses.
MANOEUVRING = 30
STEERING = 60

UNCHECKED = (
    "Not checked: the lines before it were all the work that one submission may ask for. "
    "Send it again."
)


class Budget:
    def __init__(self) -> None:
        self.steps = 0

    def spend(self, steps: int) -> None:
        self.steps += steps

    @property
    def spent(self) -> bool:
        return self.steps >= MOST_STEPS

    @property
    def suggests(self) -> bool:
        return self.steps < _SUGGESTING


def judging(order: Order) -> int:
    """The cost of checking an order. A plotted move is sailed leg by leg; others are looked up."""
    return 25 + 5 * len(order.clauses) if order.verb.leg else 7
