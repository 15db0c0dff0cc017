"""Ending turns, and what the GM does to one combatant."""

from collections.abc import Callable

from characters.sheets.services.base import current
from dedrel_site.campaigns.models import Entry
from dedrel_site.campaigns.writing import Change, action
from encounters.fights.report import Report
from encounters.fights.scene import Scene
from encounters.fights.services.muster import finish, let_go, open_scene
from rules import Refusal
from rules.dice import DiceSource

# The methods of `Queue` that end a turn, and whether each is the GM's alone.
WAYS_ON = {"end_turn": False, "pass_turn": False, "next": True, "end_round": True}


@action
def go_on(change: Change, *, way: str, turn: str, dice: DiceSource) -> Entry:
    scene = Scene.running(change.campaign)
    if WAYS_ON[way]:
        change.require_gm()
    scene.require_turn(turn, for_gm=change.seat.is_gm)
    if scene.awaited:
        raise Refusal("initiative_awaited")
    if not change.seat.is_gm and scene.queue.active:
        current(change, scene.character(scene.queue.at))
    scene.queue = getattr(scene.queue, way)()
    return finish(change, scene, Report(), dice)


def _move(by: int) -> "Order":
    def move(change: Change, scene: Scene, report: Report, key: str) -> None:
        if not scene.queue.round:
            raise Refusal("initiative_awaited")
        scene.queue = scene.queue.moved(key, by)
        report.tell("moved", scene.character(key), secret=True)

    return move


def _skip(skip: bool) -> "Order":
    def set_passed(change: Change, scene: Scene, report: Report, key: str) -> None:
        scene.queue = scene.queue.skipping(key, skip)
        report.tell("skipped" if skip else "unskipped", scene.character(key))

    return set_passed


def _hide(hide: bool) -> "Order":
    def set_hidden(change: Change, scene: Scene, report: Report, key: str) -> None:
        character = scene.character(key)
        if not character.is_npc:
            raise Refusal("only_npcs_hide")
        scene.combatants[key].lurks = hide
        if scene.is_running:
            change.update(character, is_hidden=hide)
        report.tell("hidden" if hide else "revealed", character, secret=not scene.is_running)

    return set_hidden


def _show_health(show: bool) -> "Order":
    def set_shown(change: Change, scene: Scene, report: Report, key: str) -> None:
        scene.combatants[key].shows_health = show
        report.tell("health_shown" if show else "health_hidden", scene.character(key), secret=True)

    return set_shown


def _remove(change: Change, scene: Scene, report: Report, key: str) -> None:
    report.tell("left", scene.character(key), secret=not scene.is_running)
    let_go(change, scene, report, key)
    scene.remove(key)


Order = Callable[[Change, Scene, Report, str], None]
ORDERS: dict[str, Order] = {
    "earlier": _move(-1),
    "later": _move(+1),
    "skip": _skip(True),
    "unskip": _skip(False),
    "hide": _hide(True),
    "reveal": _hide(False),
    "show_health": _show_health(True),
    "hide_health": _show_health(False),
    "remove": _remove,
}


@action
def give_order(
    change: Change, *, fight: str, character: str, order: str, dice: DiceSource
) -> Entry:
    scene, report = open_scene(change, fight), Report()
    scene.sheet(character)
    ORDERS[order](change, scene, report, character)
    return finish(change, scene, report, dice)
