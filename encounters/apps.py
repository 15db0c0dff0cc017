from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "encounters"

    def ready(self) -> None:
        from characters.sheets.history import SHEET
        from characters.sheets.services import base as sheets
        from characters.sheets.services.undoing import settle_after_undo
        from dedrel_site.campaigns import log
        from dedrel_site.live import slots
        from encounters import archive
        from encounters.checks import rendering
        from encounters.checks.services import reseat
        from encounters.fights import tracker
        from encounters.fights.services.lineup import hide_card, require_combatants, withdraw
        from encounters.kinds import CHECK, FIGHT
        from encounters.table import playable

        SHEET.after_undo.insert(0, require_combatants)
        SHEET.after_undo.append(hide_card)
        FIGHT.after_undo.extend([require_combatants, settle_after_undo, hide_card])
        sheets.after_handover.append(reseat)
        sheets.after_archiving.append(withdraw)
        log.RENDERERS[CHECK.name] = rendering.render
        slots.SOURCES.append(tracker.SOURCE)
        archive.register_own()
        playable.register()
