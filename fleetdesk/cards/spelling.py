"""Forgive a slip of the typist's finger."""

from collections.abc import Iterable


def lowered(text: str) -> str:
    """In lower case, with every character in its place: a dotted capital I would become two."""
    return text.replace("İ", "I").lower()


def squash(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def vocabulary(spellings: dict[str, str]) -> dict[str, str]:
    """Each comma-separated spelling, squashed, to its key."""
    return {squash(spelling): key for key, line in spellings.items() for spelling in line.split(",")}


def nearest(word: str, known: Iterable[str], slips: int = 1) -> str:
    """The known word that is within so many slips and starts alike, or else the word itself."""
    alike = [one for one in known if one[0] == word[:1] and abs(len(one) - len(word)) <= slips]
    if not alike or word in alike:
        return word
    from rapidfuzz import distance, process

    best = process.extractOne(word, alike, scorer=distance.OSA.distance, score_cutoff=slips)
    return best[0] if best else word
