"""Each rule's example, and the sites that rules must leave. Every sentence is invented."""

import pytest

from isogloss.rewriting import list_varieties, rewrite
from isogloss.schemas.text.rewrites import RewriteOptions

VARIETIES = list_varieties().varieties
USES = {
    (rule.name, rule.example): (variety, rule) for variety in VARIETIES for rule in variety.rules
}


def outcomes(text, rule, into=None):
    """Whatever a rule makes of a text, over enough seeds for any site to be drawn."""
    variety = next(
        v for v in VARIETIES if into in (None, v.code) and rule in [r.name for r in v.rules]
    )
    settings = {"into": [variety.code], "rule": [rule], "language": variety.language}
    return {rewrite([text], RewriteOptions(**settings, seed=seed))[0][0].text for seed in range(10)}


@pytest.mark.parametrize(("variety", "rule"), USES.values(), ids=[name for name, _ in USES])
def test_a_rule_does_what_its_example_shows(variety, rule):
    before, after = rule.example
    assert outcomes(before, rule.name, variety.code) - {before} == {after}
    assert rule.description


@pytest.mark.parametrize(
    ("rule", "before", "after"),
    [
        ("uninverted-wh-question", "How many pens did Ana buy?", "How many pens Ana bought?"),
        ("uninverted-question", "Does he have a car?", "He has a car?"),
        ("no-definite-article", "The door creaked.", "Door creaked."),
        ("invariant-dont", "It doesn’t matter.", "It don’t matter."),
        ("invariant-dont", "it does n't matter .", "it do n't matter ."),
        ("invariant-dont", "Cafe\u0301 food does not keep.", "Cafe\u0301 food don't keep."),
        ("no-third-person-s", "🙂 Zoe\u0308 says that she is.", "🙂 Zoe\u0308 say that she is."),
    ],
)
def test_a_rule_keeps_tense_capitals_and_typography(rule, before, after):
    assert outcomes(before, rule) - {before} == {after}


@pytest.mark.parametrize(
    ("rule", "text"),
    [
        ("negative-concord", "I don't want anything but tea."),
        ("negative-concord", "It is not like any town I know."),
        ("negative-concord", "I don't think anyone knows."),
        ("aint-for-be", "It is not only cheap but good."),
        ("aint-for-have", "I haven't a clue."),
        ("no-be-before-adjective", "They are open."),
        ("no-be-before-adjective", "He's married."),
        ("no-be-before-adjective", "I know how tall she is."),
        ("no-be-before-progressive", "The goal is making money."),
        ("no-indefinite-article", "We waited a while and ate a lot."),
        ("no-indefinite-article", "She earns 5 coins a day."),
        ("no-definite-article", "I read Lord of the Flies."),
        ("no-third-person-s", "The repair costs are high."),
        ("no-third-person-s", "She puts it there."),
        ("them-for-those", "I like those who try."),
        ("uninverted-question", "Are you and Kim coming?"),
        ("regular-past", "Thieves caught in the act"),
        ("that-after-comma", "Old news, who cares."),
        ("inverted-indirect-question", "Let me know what you can."),
        ("me-in-joint-subject", "Odd and I know it."),
        ("no-subject-pronoun", "I take the bus."),
        ("than-what", "If so than we need a plan."),
    ],
)
def test_a_rule_leaves_what_it_would_spoil(rule, text):
    assert outcomes(text, rule) == {text}


def test_english_has_enough_rules_and_varieties():
    english = [v for v in VARIETIES if any(rule.ewave for rule in v.rules)]
    assert len(english) >= 12
    assert len({rule.ewave for variety in english for rule in variety.rules}) >= 30


@pytest.mark.parametrize(
    ("into", "rule", "before", "after"),
    [
        ("PT", "vocabulary", "Vi os ônibus e o ônibus.", "Vi os autocarros e o autocarro."),
        (
            "PT",
            "vocabulary",
            "A biologia celular, no celular.",
            "A biologia celular, no telemóvel.",
        ),
        ("PT", "article-before-possessive", "Meu Deus, um amigo meu caiu.", None),
        ("PT", "pronoun-after-verb", "Ele não me viu. Ele me dirá.", None),
        ("BR", "gerund", "Ela está a par disso.", None),
        ("AR", "vocabulary", "Compré guisantes y fresas.", "Compré guisantes y frutillas."),
        ("MX", "ustedes", "Vosotros os quedáis.", None),
        ("CH", "double-s", "Frau Weiß weiß das in Gießen.", "Frau Weiß weiss das in Gießen."),
        ("AT", "vocabulary", "Im Krankenhaus Nord, im Januar.", "Im Krankenhaus Nord, im Jänner."),
        ("FR", "vocabulary", "Lisez le courriel.", None),
        (
            "GB",
            "spelling",
            "The color of Pearl Harbor, a check.",
            "The colour of Pearl Harbor, a check.",
        ),
    ],
)
def test_a_swap_respects_number_gender_sense_and_names(into, rule, before, after):
    assert outcomes(before, rule, into) == {after or before}
