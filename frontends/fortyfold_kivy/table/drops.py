"""Which pile a player means when a dragged card is let go."""

from fortyfold.app import MoveTargets
from fortyfold_kivy.table.boxes import Box, Point
from fortyfold_kivy.table.geometry import Geometry

_SQUARELY = 0.75  # a card that covers this much of a pile was meant for it, legal or not
_GRAZING = 0.06


class DropZones:
    """The places at which some cards may be let go, worked out once for a whole drag."""

    def __init__(self, geometry: Geometry, targets: MoveTargets) -> None:
        self.geometry, self.targets = geometry, targets
        position = targets.position
        self._boxes = {
            name: geometry.drop_box(name, position[name])
            for name, fan in reversed(geometry.fans.items())  # of two that are covered alike, the upper wins
            if position[name] or name in targets.plans or name[0] != "t" or fan != "none"
        }
        self._legal = [name for name in targets.plans if name in self._boxes]
        self._foundations = [name for name in position.names("foundation") if name in self._boxes]
        self._home = next((name for name in self._foundations if name in self._legal), None)
        self._home_area = Box.around(self._boxes[name] for name in self._foundations) if self._home else None

    def aimed_at(self, card: Box, reach: float = 1) -> str | None:
        """Return a legal target within `reach` card heights; else the pile beneath, to be refused."""
        shares = {name: share for name, box in self._boxes.items() if (share := box.share_of(card))}
        under = max(shares, key=shares.__getitem__, default=None)
        if under == self.targets.source or under in self._legal:
            return under
        if self._home_area and (under in self._foundations or (not under and self._home_area.share_of(card))):
            return self._home
        if under and shares[under] >= _SQUARELY:
            return under
        if touched := [name for name in self._legal if shares.get(name, 0) > _GRAZING]:
            return max(touched, key=shares.__getitem__)
        if under:
            return under
        distances = {name: self._boxes[name].distance(card.center) for name in self._legal}
        near = [name for name in distances if distances[name] < self.geometry.card_height * reach]
        return min(near, key=distances.__getitem__, default=None)

    def is_below_column(self, name: str, point: Point) -> bool:
        """Return whether a point is on the bare felt past the end of a column."""
        last = self.geometry.group_box(name, self.targets.position[name])
        return self.geometry.fans[name] == "down" and point[1] > last.bottom
