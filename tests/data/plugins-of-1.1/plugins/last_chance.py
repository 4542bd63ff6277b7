import attrs

from fortyfold import Described, hookimpl


@hookimpl(wrapper=True)
def fortyfold_move_rule():
    rule = yield
    return attrs.evolve(rule, pulls=lambda position: not position.state["pulled"])


@hookimpl(wrapper=True)
def fortyfold_after_move():
    usual = yield

    def remember(position, move):
        return usual(position.replace({}, state={"pulled": 1}) if move.count > 1 else position, move)

    return Described("Once in a game, you may pull out a buried card.", remember)


@hookimpl
def fortyfold_status():
    return lambda position: "" if position.state["pulled"] else "One buried card may be played"


@hookimpl
def fortyfold_help():
    return {"tips": "Keep the pull for a card that lies under a higher one of its suit."}
