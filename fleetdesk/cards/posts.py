"""Find the cards in running text: each one's name, its extent, and the reader for its game."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from fleetdesk.cards import cepheus, checks, damage, labels, layout, megatraveller, names, quantities, tne
from fleetdesk.cards.layout import Block
from fleetdesk.cards.mail import Message, Post
from fleetdesk.cards.reading import Draft, Piece, Reading
from fleetdesk.cards.vocabulary import words

MAX_CARD = 30_000  # characters after a card's start that can belong to it


class _Site(NamedTuple):
    card: Block | Piece
    draft: Draft
    heading: Piece | None
    start: int  # of the name, where that stands above the card
    floor: int  # the end of what is surely the card's


def read_post(text: str) -> list[Reading]:
    post = Post(text)
    messages = [
        (message, layout.blocks(_without_comments(post, labels.fields(message.body)))) for message in post.messages()
    ]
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


def _without_comments(post: Post, fields: list[labels.Field]) -> list[labels.Field]:
    """What a reply says amid a quoted card is no part of it."""
    if not fields or post.quoted_lines(fields[0].start, fields[-1].start) < 5:
        return fields
    return [field for field in fields if not post.is_comment(field.start)]


def _read_message(post: Post, message: Message, cards: list[Block | Piece]) -> Iterator[tuple[Reading, bool]]:
    sites: list[_Site] = []
    limits = [card.start for card in cards[1:]] + [message.body.end]
    for card, limit in zip(cards, limits, strict=False):
        floor = sites[-1].floor if sites else message.body.start
        above = post.piece(max(floor, card.start - names.REACH), card.start)
        own = above if post.is_quoted(card.start) else post.unquoted(above)
        below = post.piece(card.start, min(limit, card.start + MAX_CARD))
        subject = None if sites else message.subject
        previous = sites[-1].draft.values.get("name", "") if sites else ""
        site = _site(card, own, below, subject, previous)  # what the writer quotes is most often about something else
        sites.append(
            site if own is above or "name" in site.draft.values else _site(card, above, below, subject, previous)
        )
    for site, limit in zip(sites, [site.start for site in sites[1:]] + [message.body.end], strict=False):
        card, draft = site.card, site.draft
        end = post.unsigned(site.floor, min(limit, card.start + MAX_CARD))
        body = post.piece(card.start, end)
        if isinstance(card, Block):
            (megatraveller if card.is_profile else tne).read(card, body, draft)
            _read_price(card, draft)
            checks.doubt_variants(card, body, draft)
            checks.doubt_errata(body, draft)
        else:
            cepheus.read(card, draft)
        if site.heading:
            checks.check_heading(draft, site.heading)
        if isinstance(card, Block):
            checks.doubt_unread(card, draft)
        start = site.start
        named = draft.spans.get("name", (start, start))[0]
        if site is sites[0] and start - names.REACH < named < start:
            start = named
        source = post.lines(start, end)
        yield draft.finish(source, post.original(source)), post.is_quoted(card.start)


def _site(card: Block | Piece, above: Piece, below: Piece, subject: Piece | None, previous: str) -> _Site:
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
    name, heading = names.choose(stated, above, prose, subject, previous)
    draft.put("name", megatraveller.with_type(name, card) if name and isinstance(card, Block) else name)
    return _Site(card, draft, heading, heading.start if heading else card.start, floor)


def _read_price(block: Block, draft: Draft) -> None:
    for field in block.by_key.get("price", ())[:4]:
        unit = re.search(r"\b[kmb]?cr\b", field.label, re.I)  # as in `Price (MCr): 12`
        large = draft.values.get("tons", 0) >= 10
        found = field.value.read(partial(quantities.stated_price, unit=unit[0] if unit else "", large=large))
        if found and field.apart and field.start - block.start > 300:
            found = found._replace(doubt="This price stands apart from the card, and may be for something else.")
        draft.put("price", found)


def _without_echoes(found: list[tuple[Reading, bool]]) -> list[Reading]:
    """Drop a quoted card, or a scrap of one, that only repeats another in whole or in part."""
    fullest: dict[object, list[Reading]] = {}
    echoes = set()
    for reading, quoted in sorted(found, key=lambda pair: (pair[1], -len(pair[0].spans))):
        card = reading.card
        rivals = [fullest.setdefault(key, []) for key in ((card.tech_level, card.tons, card.price), card.name)]
        if any(_echoes(reading, twin, quoted=quoted) for twins in rivals for twin in twins[-4:]):
            echoes.add(id(reading))
        else:
            for twins in rivals:
                twins.append(reading)
    return [reading for reading, _ in found if id(reading) not in echoes]


def _echoes(reading: Reading, twin: Reading, *, quoted: bool) -> bool:
    card, other = reading.card, twin.card
    same = [getattr(card, key) in (None, getattr(other, key)) for key in ("tech_level", "tons", "price")]
    if quoted and card.price and all(same):
        return "name" in reading.doubts or bool(words(card.name) & words(other.name))
    scrap = not (card.power or card.maintenance_hours) and bool(other.power or other.maintenance_hours)
    partial_quote = quoted and len(reading.spans) < len(twin.spans)
    return card.name == other.name and all(same[:2]) and (partial_quote or (scrap and not card.systems))
