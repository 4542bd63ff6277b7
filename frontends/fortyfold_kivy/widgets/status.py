"""What is said beside the table: the game's name, deal and status, and its score, clock and moves."""

from fortyfold.app import describe_rating
from fortyfold.i18n import _, format_number, pgettext
from fortyfold_kivy import theme
from fortyfold_kivy.play.notices import clock_text
from fortyfold_kivy.play.presenter import Presenter
from fortyfold_kivy.theme import Colour, dp
from fortyfold_kivy.widgets.controls import Drawn
from fortyfold_kivy.widgets.textures import cut_to_lines, draw_text, line_of_text, wrapped_text

_RAIL = 100  # dp: anything narrower stands beside the table rather than along it


class Title(Drawn):
    """The game's name, its deal, and what its rules have to say, such as "1 redeal left"."""

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(size_hint=(None, None))
        self._presenter = presenter
        self.lines: list[tuple[str, Colour]] = []
        self.rating = ""  # of a deal that is proven; it follows the deal's line

    def update(self) -> None:
        """Redraw if anything has changed."""
        game, unsaved = self._presenter.game, self._presenter.profile.unsaved
        deal = [_("Not saved")] if unsaved else []
        number = _("Daily {number}") if game.daily else _("Deal {number}")
        if puzzler := self._presenter.puzzler:
            deal.append(puzzler.attempt.puzzle.title)
        else:
            deal.append(_("Practice") if self._presenter.coach.lesson else number.format(number=game.deal))
        if game.assisted:
            deal.append(pgettext("game", "assisted"))
        lines = [
            (game.variant.name, theme.TEXT),
            (" · ".join(deal), theme.WARNING if unsaved else theme.MUTED),
        ]
        if status := puzzler.status if puzzler else game.variant.status(game.position):
            lines.append((status, theme.GOLD))
        rating = None if self._presenter.watching else self._presenter.session.rating
        words = describe_rating(rating) if rating else ""
        if (lines, words) != (self.lines, self.rating):
            self.lines, self.rating = lines, words
            self.redraw()

    def draw(self) -> None:
        width = int(self.width)
        is_rail = self.height > width and width < dp(_RAIL)
        lines = self._with_rating(is_rail)
        inks = [ink for _text, ink in lines]
        name, *details = (text for text, _ink in lines)
        if is_rail:
            labels = [
                wrapped_text(cut_to_lines(text, dp(10.5), width, 3), dp(10.5), width)
                for text in (name, *details)
            ]
            gap = dp(4)
        else:
            size = 17 if len(details) < 2 and line_of_text(name, dp(17), True).texture.width <= width else 14
            labels = [line_of_text(name, dp(size), True, width)]
            labels += [line_of_text(text, dp(12), False, width) for text in details]
            gap = dp(2 if len(details) < 2 else 0)
        top = self.center_y + (sum(label.texture.height + gap for label in labels) - gap) / 2
        for label, ink in zip(labels, inks, strict=True):
            draw_text(label, ink, self.x, top - label.texture.height / 2, 0)
            top -= label.texture.height + gap

    def _with_rating(self, is_rail: bool) -> list[tuple[str, Colour]]:
        """Return the lines with the rating: on its own line, beside the deal's number, or in its place."""
        if not self.rating:
            return self.lines
        name, deal, *status = self.lines
        rating, both = (self.rating, theme.GOOD), f"{deal[0]} · {self.rating}"
        if is_rail or not status:
            return [name, deal, rating, *status]
        if line_of_text(both, dp(12)).texture.width <= self.width:
            return [name, (both, deal[1]), *status]
        has_warning = self._presenter.profile.unsaved or self._presenter.game.assisted
        return self.lines if has_warning else [name, rating, *status]


class Figures(Drawn):
    """The score, counters, clock and moves: side by side, or one above another in a rail."""

    def __init__(self, presenter: Presenter) -> None:
        super().__init__(size_hint=(None, None))
        self._presenter = presenter
        self.shown: dict[str, tuple[str, str]] = {}  # by name: the title and the value

    def update(self) -> None:
        """Redraw if anything has changed."""
        game, shown = self._presenter.game, {}
        if game.scoring != "none":
            shown["score"] = _("Score"), game.format_score()
        if game.scoring == "own" and (score := game.variant.score) and score.target is not None:
            shown["target"] = _("Target"), game.format_score(score.target)
        if (total := self._presenter.running_total) is not None:
            shown["total"] = _("Total"), game.format_score(total)
        for number, (title, count) in enumerate(game.variant.counts(game.position)):
            shown[f"counter {number}"] = title, format_number(count)
        if puzzler := self._presenter.puzzler:
            shown["wrong"] = pgettext("moves", "Wrong"), str(puzzler.attempt.wrong_moves)
        elif self._presenter.settings.show_clock:
            shown["time"] = _("Time"), clock_text(game.seconds)
        shown["moves"] = _("Moves"), str(game.cursor)
        if shown != self.shown:
            self.shown = shown
            self.redraw()

    def draw(self) -> None:
        count, is_rail = len(self.shown), self.height > self.width
        widest = int(self.width if is_rail else self.width / count)
        step = min(self.height / count, dp(46)) if is_rail else widest
        for number, (title, value) in enumerate(self.shown.values()):
            middle = step * (number + 0.5)
            x, y = (self.center_x, self.top - middle) if is_rail else (self.x + middle, self.center_y)
            size = 17 if line_of_text(value, dp(17), True).texture.width <= widest - dp(4) else 13
            draw_text(line_of_text(value, dp(size), True, widest), theme.TEXT, x, y + dp(8))
            draw_text(line_of_text(title, dp(11.5), False, widest), theme.MUTED, x, y - dp(11))
