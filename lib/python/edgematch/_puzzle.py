"""Puzzles."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from operator import index
from typing import Literal

from . import _core
from ._notation import Hint, HintLike, PlacementLike, Size, SizeLike

Piece = tuple[int, ...]


@dataclass(frozen=True, init=False)
class Puzzle:
    """A board's size, its pieces, its hints and its rules. It cannot be changed; `with_hints` makes a copy.

    A piece is four colours: up, right, down, left. Colour 0 is the rim, and piece 1 is `pieces[0]`.
    Without `has_rim`, any colour may face outwards. Without `pieces_turn`, pieces lie as they are listed.
    `ids` has each piece's id in its file, unless those count up from 1. Searches then refuse a hint or an excluded
    piece whose number is not its id, until the file is read with `renumber=True`.
    Where `match` is "halves", 2 joins -2, which `pieces` and `rules` hold as the byte 254.
    """

    size: Size
    pieces: tuple[Piece, ...] = field(repr=False)
    hints: tuple[Hint, ...]
    has_rim: bool
    pieces_turn: bool
    name: str
    ids: tuple[int, ...] = field(repr=False)
    rules: tuple[str, ...]
    match: Literal["same", "halves"]

    def __init__(
        self,
        size: SizeLike,
        pieces: Iterable[Iterable[int]],
        hints: Iterable[HintLike] = (),
        *,
        has_rim: bool = True,
        pieces_turn: bool = True,
        name: str = "",
        ids: Iterable[int] = (),
        rules: Iterable[str] = (),
        match: Literal["same", "halves"] = "same",
    ) -> None:
        """`pieces` may be an array. Raises InputError beyond the limits, or if the hints contradict each other."""
        listed = hints.split() if isinstance(hints, str) else list(hints)
        in_any_turn = [hint for hint in listed if isinstance(hint, str) and "/" not in hint]
        all_rules = [*([rules] if isinstance(rules, str) else rules), *(f"hint {hint}" for hint in in_any_turn)]
        if match == "halves":
            pieces = [[colour + 256 if -128 < colour < 0 else colour for colour in map(index, one)] for one in pieces]
        vars(self).update(size=size, pieces=list(pieces), hints=[hint for hint in listed if hint not in in_any_turn])
        vars(self).update(has_rim=has_rim, pieces_turn=pieces_turn, name=name, ids=tuple(ids))
        vars(self).update(rules=all_rules, match=match)
        own_size, own_pieces, own_hints, own_rules = _core.checked_parts(self)
        vars(self).update(size=own_size, pieces=tuple(map(tuple, own_pieces)), hints=tuple(own_hints))
        vars(self).update(rules=tuple(own_rules))

    def with_hints(self, hints: Iterable[HintLike]) -> "Puzzle":
        """A copy with these hints in the place of its own: `()`, `["I8=139/2", "B2=7"]` or `board.as_hints()`."""
        others = tuple(rule for rule in self.rules if not rule.startswith("hint "))
        return Puzzle(**{**vars(self), "hints": hints, "rules": others})

    def with_rules(self, *rules: str) -> "Puzzle":
        """A copy that also has these: `"allow A2:A15=5-40,139/2"`, `"forbid B2=7"` or `"side C1:C16.down=6,9"`."""
        return replace(self, rules=(*self.rules, *rules))

    def with_rim_inside(self, rim: int = 0) -> "Puzzle":
        """A copy whose outer sides all show this colour, which may also meet inside, as in MacMahon's squares."""
        return replace(self, has_rim=False, rules=(*self.rules, *_core.rim_rules(self.size, rim)))

    def shown(self, placement: PlacementLike) -> Piece:
        """The colours of a turned piece: up, right, down, left."""
        return tuple(_core.shown(self, _core.placement(placement)))

    def check_fillable(self) -> None:
        """Raises InputError, with the reason, if counting pieces and colours shows that it has no solution."""
        _core.check_fillable(self)
