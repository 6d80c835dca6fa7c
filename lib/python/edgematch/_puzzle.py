"""Puzzles."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from . import _core
from ._notation import Hint, HintLike, PlacementLike, Size, SizeLike

Piece = tuple[int, ...]


@dataclass(frozen=True, init=False)
class Puzzle:
    """A board's size, its pieces and its hints. It cannot be changed; `with_hints` makes a copy.

    A piece is four colours: up, right, down, left. Colour 0 is the rim, and piece 1 is `pieces[0]`.
    Without `has_rim`, any colour may face outwards. Without `pieces_turn`, pieces lie as they are listed.
    `ids` has each piece's id in its file, unless those count up from 1. Searches then refuse a hint or an excluded
    piece whose number is not its id, until the file is read with `renumber=True`.
    """

    size: Size
    pieces: tuple[Piece, ...] = field(repr=False)
    hints: tuple[Hint, ...]
    has_rim: bool
    pieces_turn: bool
    name: str
    ids: tuple[int, ...] = field(repr=False)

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
    ) -> None:
        """`pieces` may be an array. Raises InputError beyond the limits, or if the hints contradict each other."""
        listed_hints = hints.split() if isinstance(hints, str) else list(hints)
        vars(self).update(
            size=size, pieces=list(pieces), hints=listed_hints, has_rim=has_rim, pieces_turn=pieces_turn, name=name
        )
        vars(self).update(ids=tuple(ids))
        checked_size, checked_pieces, checked_hints = _core.checked_parts(self)
        vars(self).update(size=checked_size, pieces=tuple(map(tuple, checked_pieces)), hints=tuple(checked_hints))

    def with_hints(self, hints: Iterable[HintLike]) -> "Puzzle":
        """A copy with these hints in the place of its own: `()`, `["I8=139/2"]` or `board.as_hints()`."""
        return Puzzle(
            self.size,
            self.pieces,
            hints,
            has_rim=self.has_rim,
            pieces_turn=self.pieces_turn,
            name=self.name,
            ids=self.ids,
        )

    def shown(self, placement: PlacementLike) -> Piece:
        """The colours of a turned piece: up, right, down, left."""
        return tuple(_core.shown(self, _core.placement(placement)))

    def check_fillable(self) -> None:
        """Raises InputError, with the reason, if counting pieces and colours shows that it has no solution."""
        _core.check_fillable(self)
