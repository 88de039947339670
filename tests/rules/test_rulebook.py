"""Finding a rule from a newcomer's words."""

import pytest

from rules.rulebook import search


@pytest.mark.parametrize(
    ("topic", "here", "found"),
    [
        ("How do I win?", "ancient", "ancient 7.1"),
        ("ramming", "ancient", "ancient 4.1"),
        ("movement", "ancient", "ancient 3.1"),
        ("boarding", "medieval", "medieval 9.1"),
        ("shooting", "manowar", "manowar 5.1"),
        ("turning", "ancient", "ancient 3.2"),
        ("How does steering work?", "trierarch", "trierarch 3.4"),
        ("towing", "medieval", "medieval 8.8"),
        ("firing", "manowar", "manowar 5.1"),
        ("4", "ancient", "ancient 4.1"),
        ("to", "trierarch", "trierarch 9.2"),
    ],
)
def test_a_subject_leads_to_its_main_rule(topic, here, found):
    assert search(topic, here)[0].citation == found


def test_a_word_that_only_looks_like_another_finds_nothing():
    assert not search("deadline")
    assert "Burning" not in search("turning", "medieval")[0].title
