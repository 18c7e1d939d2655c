"""Find the cards in running text: each one's name, its extent, and the reader for its game."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from fleetdesk.cards import cepheus, damage, labels, layout, megatraveller, names, quantities, tne
from fleetdesk.cards.layout import Block
from fleetdesk.cards.mail import Message, Post
from fleetdesk.cards.reading import Draft, Piece, Reading
from fleetdesk.rules.card import Card

MAX_CARD = 30_000  # characters after a card's start that can belong to it


class _Site(NamedTuple):
    card: Block | Piece
    draft: Draft
    heading: Piece | None
    start: int  # of the name, where that stands above the card
    floor: int  # the end of what is surely the card's


def read_post(text: str) -> list[Reading]:
    post = Post(text)
    messages = [(message, layout.blocks(labels.fields(message.body))) for message in post.messages()]
    cards = [
        (message, [block for block in blocks if block.is_card], cepheus.descriptions(message.body))
        for message, blocks in messages
    ]
    if not any(blocks or descriptions for _, blocks, descriptions in cards):
        # Beside a full card, a summary repeats it for another game; alone, it is all that there is.
        cards = [(message, [block for block in blocks if block.is_summary], []) for message, blocks in messages]
    found = [
        pair
        for message, blocks, descriptions in cards
        for pair in _read_message(post, message, sorted([*blocks, *descriptions], key=lambda card: card.start))
    ]
    return _without_echoes(found)


def _read_message(post: Post, message: Message, cards: list[Block | Piece]) -> Iterator[tuple[Reading, bool]]:
    sites: list[_Site] = []
    limits = [card.start for card in cards[1:]] + [message.body.end]
    for card, limit in zip(cards, limits, strict=False):
        floor = sites[-1].floor if sites else message.body.start
        above = post.piece(max(floor, card.start - names.REACH), card.start)
        below = post.piece(card.start, min(limit, card.start + MAX_CARD))
        sites.append(_site(card, above, below, message.subject if not sites else None))
    for site, limit in zip(sites, [site.start for site in sites[1:]] + [message.body.end], strict=False):
        card, draft = site.card, site.draft
        end = post.unsigned(site.floor, min(limit, card.start + MAX_CARD))
        if isinstance(card, Block):
            (megatraveller if card.is_profile else tne).read(card, post.piece(card.start, end), draft)
            _read_price(card, draft)
            _doubt_unread(card, draft)
        else:
            cepheus.read(card, draft)
        _check_heading(draft, site.heading)
        start = site.start
        named = draft.spans.get("name", (start, start))[0]
        if site is sites[0] and start - names.REACH < named < start:
            start = named
        source = post.lines(start, end)
        yield draft.finish(source, post.original(source)), post.is_quoted(card.start)


def _site(card: Block | Piece, above: Piece, below: Piece, subject: Piece | None) -> _Site:
    draft = Draft()
    if isinstance(card, Piece):
        stated, floor = cepheus.subject(card), card.end
    else:
        stated = next((piece.read(megatraveller.identity) for piece in card["craft id"]), None)
        for field in card.by_key.get("name", ())[:1]:
            if not stated and field.start - card.start < 400:
                stated = field.value.read(megatraveller.identity)
        if not card.is_profile:
            draft.put("systems", damage.table(below))
        ends = (card.start, card.last_line, draft.spans.get("systems", (0, 0))[1])
        floor = max(end for end in ends if end <= below.end)
    prose = Piece(below.text[: names.REACH] if isinstance(card, Block) else "", below.start)
    name, heading = names.choose(stated, above, prose, subject)
    draft.put("name", name)
    return _Site(card, draft, heading, heading.start if heading else card.start, floor)


def _read_price(block: Block, draft: Draft) -> None:
    for field in block.by_key.get("price", ())[:4]:
        unit = re.search(r"\b[kmb]?cr\b", field.label, re.I)  # as in `Price (MCr): 12`
        large = draft.values.get("tons", 0) >= 10
        found = field.value.read(partial(quantities.stated_price, unit=unit[0] if unit else "", large=large))
        if found and field.apart and field.start - block.start > 300:
            found = found._replace(doubt="This price stands apart from the card, and may be for something else.")
        draft.put("price", found)


def _doubt_unread(block: Block, draft: Draft) -> None:
    for key, label in ("power", "power"), ("locomotion", "loco"), ("price", "price"), ("tech_level", "tech level"):
        for line in block[label][:1]:
            if key not in draft.values and line.text.strip() and not quantities.says_none(line.text):
                draft.doubt(key, f"Its {label} line names nothing that Fleetdesk knows.")
                draft.spans[key] = (line.start, line.end)


def _check_heading(draft: Draft, heading: Piece | None) -> None:
    """Hold the card against its heading."""
    if heading:
        titled = heading.read(quantities.tech_level)
        draft.put("tech_level", titled)
        draft.take("price", quantities.price, heading)
        if titled and titled.value != draft.values["tech_level"]:
            draft.doubt(
                "tech_level", f"The card says TL {draft.values['tech_level']}, but its heading TL {titled.value}."
            )


def _without_echoes(found: list[tuple[Reading, bool]]) -> list[Reading]:
    """Drop a quoted card that only repeats another, in whole or in part."""
    first: dict[tuple[object, ...], Card] = {}
    echoes = set()
    for reading, quoted in sorted(found, key=lambda pair: (pair[1], -len(pair[0].spans))):
        card = reading.card
        twin = first.setdefault((card.tech_level, card.tons, card.price), card)
        alike = "name" in reading.doubts or names.words(card.name) & names.words(twin.name)
        if quoted and card.price and twin is not card and alike:
            echoes.add(id(reading))
    return [reading for reading, _ in found if id(reading) not in echoes]
