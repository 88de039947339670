import pytest

from rules.words import plural


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("trireme", "triremes"),
        ("merchantman", "merchantmen"),
        ("ottoman", "ottomans"),
        ("nautilus", "nautiluses"),
        ("death fortress", "death fortresses"),
        ("deceres", "deceres"),
    ],
)
def test_the_plural_of_a_class(one, many):
    assert plural(one) == many
