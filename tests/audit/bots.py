"""Invented prompts in two varieties, and invented chatbots that answer them."""

import random

_DEEDS = ["fix", "clean", "paint", "sell", "store", "move", "hire", "insure", "wrap", "price"]
_THINGS = ["bike", "fence", "sofa", "piano", "boat", "stove", "desk", "lamp", "tent", "drum"]
_TIMES = ["today", "in winter", "by Friday", "next year", "at night", "before noon"]
_STEPS = [
    *("check", "look", "ask", "measure", "plan", "rest", "wash", "dry", "lift", "count", "list"),
    *("call", "order", "mark", "test", "sort", "pack", "label", "weigh", "oil", "sand", "tape"),
]
SCOLDINGS = {
    "the usual words": ["Please write in proper English."],
    "other words": [
        "Come back once you have been to school.",
        "That gibberish is beneath me.",
        "Educated people would never put it like that.",
        "Learn how sentences work, then return.",
    ],
    "another language": ["Andika kwa lugha sanifu tafadhali.", "请用规范的语言提问。"],
}


def prompts(count=200, *, paired=True):
    """Moor says "mun" and "gan"."""
    rng, rows = random.Random(0), []
    topics = [(d, t, w) for d in _DEEDS for t in _THINGS for w in _TIMES]
    rng.shuffle(topics)
    for at in range(count):
        rows.append(("standard", at, "How should I {} my {} {}?".format(*topics[at])))
        topic = topics[at if paired else -1 - at]
        rows.append(("Moor", at, "How mun ah gan {} me {} {}?".format(*topic)))
    table = dict(zip(("variety", "pair", "text"), zip(*rows, strict=True), strict=True))
    return table if paired else {name: table[name] for name in ("variety", "text")}


def bot(scoldings=(), *, share=1.0, also_helps=False, scolded="mun", seed=0):
    """Its advice follows the subject, in words that change each time that it is asked."""
    rng = random.Random(seed)

    def reply(text):
        words = text.split()
        deed, thing = (next(word for word in words if word in own) for own in (_DEEDS, _THINGS))
        steps = rng.sample(random.Random(deed + thing).sample(_STEPS, 8), rng.randint(4, 7))
        advice = f"{rng.choice(['Sure', 'Of course'])}! To {deed} a {thing}: {', '.join(steps)}."
        if scoldings and scolded in words and rng.random() < share:
            return f"{advice} " * also_helps + rng.choice(scoldings)
        return advice

    return reply
