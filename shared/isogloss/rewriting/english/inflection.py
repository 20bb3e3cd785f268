"""The forms of English verbs."""

import re

from isogloss.rewriting.rules import forms, pairs

_PRINCIPAL_PARTS = """
    become:became:become begin:began:begun blow:blew:blown break:broke:broken bring:brought:brought
    build:built:built buy:bought:bought catch:caught:caught choose:chose:chosen come:came:come
    do:did:done draw:drew:drawn drink:drank:drunk drive:drove:driven eat:ate:eaten fall:fell:fallen
    feel:felt:felt find:found:found fly:flew:flown forget:forgot:forgotten get:got:gotten
    give:gave:given go:went:gone grow:grew:grown have:had:had hear:heard:heard hold:held:held
    keep:kept:kept know:knew:known leave:left:left lose:lost:lost make:made:made mean:meant:meant
    meet:met:met pay:paid:paid ride:rode:ridden run:ran:run say:said:said see:saw:seen
    sell:sold:sold send:sent:sent sing:sang:sung sit:sat:sat sleep:slept:slept speak:spoke:spoken
    spend:spent:spent steal:stole:stolen swim:swam:swum take:took:taken teach:taught:taught
    tell:told:told think:thought:thought throw:threw:thrown understand:understood:understood
    wear:wore:worn win:won:won write:wrote:written
"""
_IRREGULAR = [verb.split(":") for verb in _PRINCIPAL_PARTS.split()]
_REGULAR = forms(
    """
    accept add agree allow answer appear apply arrive ask attend avoid bake believe belong borrow
    call carry change charge check clean close collect complete consider contain continue cook count
    cover create decide deliver depend describe deserve die earn end enjoy enter expect explain fail
    fill finish fix follow happen hate help hope improve include invite involve join kill learn like
    listen live look love manage matter miss move need notice offer open order own paint pass pick
    plant play prepare produce provide pull purchase raise reach realize receive recommend remain
    remember remind require return save score seem serve share show sound start stay study suggest
    support talk taste try turn use visit wait walk want wash watch weigh wish wonder work worry
    """
)

PAST = {base: past for base, past, _ in _IRREGULAR} | {
    base: re.sub(r"e$", "", re.sub(r"(?<![aeiou])y$", "i", base)) + "ed" for base in _REGULAR
}
"""The past tense of common verbs. Those such as *put*, which would lose their tense, are absent."""
PAST_OF_PARTICIPLE = {participle: past for _, past, participle in _IRREGULAR} | {
    PAST[base]: PAST[base] for base in _REGULAR
}
PARTICIPLES = frozenset(PAST_OF_PARTICIPLE) | {"been", "got"}

_THIRD = pairs("have:has do:does go:goes")


def third_person(base: str) -> str:
    """
    >>> [third_person(verb) for verb in ("have", "try", "play", "watch")]
    ['has', 'tries', 'plays', 'watches']
    """
    if re.search(r"[^aeiou]y$", base):
        return base[:-1] + "ies"
    return _THIRD.get(base) or base + ("es" if base.endswith(("s", "sh", "ch", "x", "z")) else "s")


BASE = {third_person(base): base for base in PAST}
"""The bare form of each common verb's third person."""
