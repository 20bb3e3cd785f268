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
    accept achieve act add affect agree aim allow answer appear apply argue arrive ask assume attend
    attract avoid bake believe belong boast borrow burn call carry cause change charge check claim
    clean close collect combine compare complete connect consider contain continue convince cook
    count cover create cry dance decide define deliver demand depend describe deserve die divide
    drain earn encourage end enjoy ensure enter exist expect explain explore face fail feature fill
    finish fix follow guess handle happen hate help hope imagine improve include increase indicate
    insist intend invite involve join jump kill lack last laugh learn lift like listen live look
    love maintain manage manufacture matter mention miss mix move need note notice obtain offer open
    operate order own pack paint pass perform pick plant play possess pour prepare pretend prevent
    produce prove provide pull purchase push raise reach realize receive recommend reduce reflect
    refuse rely remain remember remind rent repair replace represent require resemble rest return
    reveal save score seem serve share show smell smile solve sound start state stay study succeed
    suffer suggest support suppose surprise talk taste tend thank touch treat trust try turn type
    use vary visit wait walk want warn wash waste watch weigh wish wonder work worry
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
