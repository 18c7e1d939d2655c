"""Find the cards in running text: each one's name, its extent, and the reader for its game."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from fleetdesk.cards import cepheus, checks, damage, layout, megatraveller, names, quantities, tne, variants
from fleetdesk.cards.echoes import without_echoes
from fleetdesk.cards.fields import Field, fields_in
from fleetdesk.cards.layout import Block
from fleetdesk.cards.mail import Message, Post
from fleetdesk.cards.progress import tell, watched
from fleetdesk.cards.reading import Draft, Found, Piece, Reading

_LEAD_IN = re.compile(r"[^.!?]{0,300}:\s*+\Z")  # the sentence that introduces the next card
MAX_CARD = 30_000  # characters after a card's start that can belong to it


class _Site(NamedTuple):
    """A card, and the text that belongs to it."""

    card: Block | Piece
    around: names.Surroundings
    floor: int  # the end of what is surely the card's
    systems: Found | None
    columns: list[variants.Variant]

    @property
    def start(self) -> int:
        return self.around.start


def read_post(text: str) -> list[Reading]:
    post = Post(text)
    messages = [
        (message, layout.blocks(_without_comments(post, fields_in(message.body)))) for message in post.messages()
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
    return without_echoes(found)


def _without_comments(post: Post, fields: list[Field]) -> list[Field]:
    """What a reply says amid a quoted card is no part of it."""
    if not fields or post.quoted_lines(fields[0].start, fields[-1].start) < 5:
        return fields
    return [field for field in fields if not post.is_comment(field.start)]


def _read_message(post: Post, message: Message, cards: list[Block | Piece]) -> Iterator[tuple[Reading, bool]]:
    sites: list[_Site] = []
    for card, limit in zip(
        watched(cards, every=1), [card.start for card in cards[1:]] + [message.body.end], strict=False
    ):
        floor = sites[-1].floor if sites else message.body.start
        above = post.piece(max(floor, card.start - names.REACH), card.start)
        below = post.piece(card.start, min(limit, card.start + MAX_CARD))
        # What the writer quotes is most often about something else.
        own = above if post.is_quoted(card.start) else post.unquoted(above)
        sites.append(_site(card, own, below, None if sites else message.subject, message.author))
    previous = ""
    for site, limit in zip(sites, [site.start for site in sites[1:]] + [message.body.end], strict=False):
        tell(site.start / len(post.text))
        end = post.unsigned(site.floor, min(limit, site.card.start + MAX_CARD))
        name = _name(post, site, end, previous)
        previous = name.value if name else ""
        introduced = name and site is sites[0] and site.start - names.REACH < name.span[0] < site.start
        source = post.lines(name.span[0] if name and introduced else site.start, end)
        for card, draft in _drafts(site, name):
            _read(card, post.piece(card.start, end), site.around.heading, draft)
            yield draft.finish(source, post.original(source)), post.is_quoted(card.start)


def _site(card: Block | Piece, above: Piece, below: Piece, subject: Piece | None, author: str) -> _Site:
    if isinstance(card, Piece):
        around = names.survey(cepheus.subject(card), above, Piece("", card.end), subject, author)
        return _Site(card, around, card.end, None, [])
    systems = None if card.is_profile else damage.table(below)
    floor = max(end for end in (card.start, card.last_line, systems.span[1] if systems else 0) if end <= below.end)
    columns, above = variants.split(card, above)
    notes = Piece(below.text[card.last_line - below.start :][: names.REACH], card.last_line)
    return _Site(card, names.survey(_stated_name(card), above, notes, subject, author), floor, systems, columns)


def _name(post: Post, site: _Site, end: int, previous: str) -> Found | None:
    around = site.around._replace(below=_before_lead_in(site.around.below, end))
    name = names.choose(around, previous)
    if not name:  # then it may be in what the writer quotes
        above = post.piece(around.above.start, around.above.end)
        name = names.choose(names.survey(None, above, around.below, None, ""), previous)
    return megatraveller.with_type(name, site.card) if name and isinstance(site.card, Block) else name


def _before_lead_in(notes: Piece, end: int) -> Piece:
    text = notes.text[: max(0, end - notes.start)]
    stop = max(map(text.rfind, ".!?")) + 1
    return Piece(text[:stop] if _LEAD_IN.match(text, stop) else text, notes.start)


def _stated_name(card: Block) -> Found | None:
    near = [field.value for field in card.by_key.get("name", ())[:1] if field.start - card.start < 400]
    return next(filter(None, (piece.read(megatraveller.identity) for piece in card["craft id"][:1] + near)), None)


def _drafts(site: _Site, name: Found | None) -> Iterator[tuple[Block | Piece, Draft]]:
    named: list[tuple[Block | Piece, Found | None]] = [
        (card, names.of_variant(name, title)) for card, title in site.columns
    ]
    for card, title in named or [(site.card, name)]:
        draft = Draft()
        draft.put("name", title)
        draft.put("systems", site.systems)
        if named and site.systems:
            draft.doubt("systems", "The variants share one damage table, which may not suit them all.")
        yield card, draft


def _read(card: Block | Piece, body: Piece, heading: Piece | None, draft: Draft) -> None:
    if isinstance(card, Piece):
        cepheus.read(card, draft)
    else:
        (megatraveller if card.is_profile else tne).read(card, body, draft)
        _read_price(card, draft)
    if heading:
        checks.check_heading(draft, heading)
    if isinstance(card, Block):
        checks.check_card(card, body, draft)


def _read_price(block: Block, draft: Draft) -> None:
    for field in block.by_key.get("price", ())[:4]:
        unit = re.search(r"\b[kmb]?cr\b", field.label, re.I)  # as in `Price (MCr): 12`
        large = draft.values.get("tons", 0) >= 10
        reader = partial(quantities.stated_price, unit=unit[0] if unit else "", large=large)
        draft.take("price", reader, field.value)
