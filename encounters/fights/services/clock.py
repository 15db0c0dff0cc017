"""Moves a fight on to its next turn, running ticks and timers on the way."""

from dataclasses import replace

from characters.sheets.amounts import amount_of
from characters.sheets.history import as_fact
from dedrel_site.campaigns.visibility import veil
from dedrel_site.campaigns.writing import Change
from encounters.fights import timers
from encounters.fights.game import Blow
from encounters.fights.report import Report
from encounters.fights.scene import Scene
from encounters.fights.services.vitals import end_effects, hurt
from rules.dice import DiceSource
from rules.fight import Beat, Moment, Phase, is_timed


def move_on(change: Change, scene: Scene, report: Report, dice: DiceSource) -> None:
    if scene.queue.phase is Phase.WAITING and any(p.can_act for p in scene.queue.places):
        scene.queue = scene.queue.next()
    if not scene.is_running or scene.awaited or scene.queue.is_at_rest:
        return
    if not scene.queue.round:
        scene.queue = replace(scene.queue.ordered(), style=scene.game.style(scene.campaign))
    while not scene.queue.is_at_rest:
        scene.queue, moment = scene.queue.step()
        if moment:
            _happen(change, scene, report, moment, dice)
    scene.turns += 1
    if scene.queue.phase is Phase.WAITING:
        report.tell("waiting", secret=True)


def _happen(change: Change, scene: Scene, report: Report, moment: Moment, dice: DiceSource) -> None:
    if moment.beat is Beat.ROUND_START:
        report.tell("round", number=scene.queue.round)
    elif moment.beat is Beat.TURN_START:
        report.tell("turn", scene.character(moment.who))
    else:
        if moment.who:
            _tick(change, scene, report, moment, dice)
        for key in scene.sheets:
            _run_timers(change, scene, report, key, moment)


def _tick(change: Change, scene: Scene, report: Report, moment: Moment, dice: DiceSource) -> None:
    key = moment.who
    for effect, formula, kind in scene.game.ticks(scene.sheet(key), moment.beat):
        if not scene.sheet(key).is_down:
            amount, roll = amount_of(formula, dice)
            cause = {"source": as_fact(effect.label), "roll": roll}
            if effect.is_secret:
                # Its player sees the HP go, and is told that much.
                cause = {name: veil(fact) for name, fact in cause.items()}
                cause |= {"type": veil(as_fact(scene.game.damage_name(kind))), "private": True}
            hurt(change, report, scene.character(key), Blow(amount, kind), **cause)
            scene.reread(key)


def _run_timers(change: Change, scene: Scene, report: Report, key: str, moment: Moment) -> None:
    timed = [e for e in scene.sheet(key).effects if is_timed(e.duration) and not e.is_lasting]
    after = [(e, timers.running(scene, key, e).after(moment, scene.sheets)) for e in timed]
    scene.combatants[key].timers = {}
    for effect, timer in after:
        if timer:
            if timer.rounds != effect.rounds:
                change.update(effect, rounds=timer.rounds)
            timers.keep(scene, key, effect, timer)
    if ended := [effect for effect, timer in after if timer is None]:
        end_effects(change, report, scene.character(key), ended)
        scene.reread(key)
