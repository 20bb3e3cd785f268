"""Forms of address in Spanish. They read word lists, and need no tags."""

from isogloss.rewriting.rules import Change, forms, pairs, rule, swap
from isogloss.rewriting.words import Word

# No verb is here whose form for tú is also a common noun, as "compras" and "cuentas" are.
_REGULAR = forms(
    """
    abrir aceptar acabar agregar aprender buscar cambiar comer compartir comprender conocer
    correr crear creer decidir dejar desear disfrutar entrar escribir escuchar
    esperar estudiar gustar hablar hacer imaginar instalar intentar leer llegar llevar
    mandar navegar necesitar olvidar parecer permitir poner quedar recibir saber
    salir subir trabajar usar utilizar vender vivir
    """
)
_TU = {verb: verb[:-2] + ("as" if verb.endswith("ar") else "es") for verb in _REGULAR} | pairs(
    """
    confiar:confías conseguir:consigues decir:dices dormir:duermes elegir:eliges empezar:empiezas
    encontrar:encuentras entender:entiendes jugar:juegas mantener:mantienes obtener:obtienes
    pedir:pides pensar:piensas perder:pierdes poder:puedes preferir:prefieres querer:quieres
    recordar:recuerdas seguir:sigues sentir:sientes tener:tienes venir:vienes volver:vuelves
    """
)
_ENDINGS = {"ar": ("ás", "áis"), "er": ("és", "éis"), "ir": ("ís", "ís")}
_VOS = {tu: verb[:-2] + _ENDINGS[verb[-2:]][0] for verb, tu in _TU.items()} | {"eres": "sos"}
_TU_OF_VOS = {vos: tu for tu, vos in _VOS.items() if not vos.endswith("ís")}  # or it is vosotros
_USTEDES = {
    verb[:-2] + _ENDINGS[verb[-2:]][1]: tu[:-1] + "n"
    for verb, tu in _TU.items()
    if verb[-2:] != "ir"
} | pairs(
    "sois:son habéis:han estáis:están vais:van veis:ven debéis:deben vosotros:ustedes "
    "vosotras:ustedes vuestro:su vuestra:su vuestros:sus vuestras:sus"
)
_ALIKE = forms("estás vas ves das has")
_CLITICS = forms("no me te nos lo la le los las les ya también sí siempre nunca")
_PREPOSITIONS = forms("a de en para por sin sobre hacia contra ante")
_DETERMINERS = forms("el un unos unas los las mis tus sus del al")


def _agrees(pronoun: Word, verbs: dict[str, str]) -> bool:
    """Whether the pronoun's verb will agree with it once both have changed."""
    verb = next((word for word in pronoun.after(4) if word.form not in _CLITICS), pronoun)
    known = (
        verb.form in verbs
        or verb.form in _ALIKE
        or verb.form.endswith(("aste", "iste", "ías", "abas"))
    )
    return known or pronoun.prev.form in verbs or pronoun.next.form in ("", ".", "?", "!")


def _is_verb(word: Word) -> bool:
    return word.prev.form not in _DETERMINERS - {"los", "las"}


@rule({*_VOS, "tú", "ti", "contigo"}, "Tú puedes venir.", "Vos podés venir.")
def vos(word: Word) -> Change | None:
    """One person is addressed as vos, with its own present tense."""
    if word.form in _VOS:
        return swap(word, _VOS[word.form]) if _is_verb(word) else None
    if word.form == "contigo":
        return swap(word, "con vos")
    plain = word.prev.form in _PREPOSITIONS if word.form == "ti" else _agrees(word, _VOS)
    return swap(word, "vos") if plain else None


@rule({*_TU_OF_VOS, "vos"}, "Vos podés venir.", "Tú puedes venir.")
def tu(word: Word) -> Change | None:
    """One person is addressed as tú."""
    if word.form != "vos":
        pronoun = word.form == "sos" and word.next.form in _CLITICS  # as "os" is in some dialects
        return swap(word, _TU_OF_VOS[word.form]) if _is_verb(word) and not pronoun else None
    if word.prev.form == "con":
        return swap(word.prev, "contigo", word)
    if word.prev.form in _PREPOSITIONS:
        return swap(word, "ti")
    return swap(word, "tú") if _agrees(word, _TU_OF_VOS) else None


@rule(_USTEDES, "Vosotros tenéis razón.", "Ustedes tienen razón.")
def ustedes(word: Word) -> Change | None:
    """Several people are addressed as ustedes."""
    for other in (*word.before(40), *word.after(40)):
        addressed = other.form == "os" or other.form.endswith(("áis", "éis", "ís", "ais", "eis"))
        if addressed and other.form not in _USTEDES and other.form not in ("país", "seis"):
            return None  # the sentence would be left half in one form
    if word.form.startswith("vuestr") and (
        word.next.tag == "PUNCT" or word.prev.form in _DETERMINERS | {"la", "lo", "es"}
    ):
        return None
    return swap(word, _USTEDES[word.form])


RULES = {"ES": [tu], "MX": [tu, ustedes], "AR": [vos, ustedes]}
