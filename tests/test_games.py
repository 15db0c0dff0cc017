"""What a game must supply, and that nothing else names one."""

import ast
import re
from importlib import import_module

import pytest
from django.template import TemplateDoesNotExist
from django.template.loader import get_template

from characters.building.forms import BUILD_FORMS, NPC_FORMS
from characters.exchange.formats import FORMATS
from characters.models.money import GAME_COINS
from characters.models.skills import GAME_SKILLS, SKILL_GROUPS
from characters.sheets import games
from dedrel_site.campaigns.forms import GAME_SETTINGS
from dedrel_site.campaigns.models import Campaign, System
from dedrel_site.files.archives.sections import SECTIONS
from encounters.checks.forms import CALL_FORMS, ROLL_FORMS
from encounters.checks.game import GAME_CHECKS
from encounters.fights.game import GAME_FIGHTS
from tests.server import ROOT

REGISTRIES = {
    "GAME_SETTINGS": GAME_SETTINGS,
    "games": games.systems(),
    "GAME_COINS": GAME_COINS,
    "GAME_SKILLS": GAME_SKILLS,
    "SKILL_GROUPS": SKILL_GROUPS,
    "BUILD_FORMS": BUILD_FORMS,
    "NPC_FORMS": NPC_FORMS,
    "FORMATS": FORMATS,
    "GAME_CHECKS": GAME_CHECKS,
    "ROLL_FORMS": ROLL_FORMS,
    "CALL_FORMS": CALL_FORMS,
    "GAME_FIGHTS": GAME_FIGHTS,
}

# The partials that only a game with some feature is asked for, and the games that have it.
FEATURES = {
    "gates": ({"dedrel"}, "check.html#gated check.html#waive check.txt#gated"),
    "taking 10": ({"dedrel"}, "check.html#take10"),
    "a verdict on a group": ({"dedrel"}, "check.html#verdict check.txt#verdict"),
    "rolled initiative": ({"dedrel"}, "fight.html#initiative check.txt#initiative"),
    "action points": ({"dedrel"}, "fight.html#paid fight.html#ap_adjusted"),
    "attacks": ({"dedrel"}, "fight.html#defence"),
    "a gauge of hits": ({"dedrel"}, "sheet.html#hits"),
    "a compendium to import": ({"dedrel"}, "compendium.html"),
    "a gauge whose end is announced": ({"ddr"}, "sheet.html#exhausted"),
    "moments of its own": ({"ddr"}, "check.html#moment"),
    "proposals": ({"ddr"}, "sheet.html#proposals sheet.html#to_approve sheet.html#how_to_propose"),
}

MAY_NAME_A_GAME = {
    "dedrel_site/campaigns/models.py": "`System` and its constraints are released",
    "dedrel_site/settings.py": "it installs the games' apps",
    "dedrel_site/cli.py": "the help says what Shirma is for",
    "templates/refusals/files.html": "it tells which games' files Shirma reads",
}


def shared_files():
    for top in ("rules", "dedrel_site", "characters", "encounters", "templates", "static"):
        for path in (ROOT / top).rglob("*"):
            name = path.relative_to(ROOT)
            is_source = path.suffix in (".py", ".html", ".txt", ".css", ".js")
            if is_source and {*name.parts, name.stem}.isdisjoint([*System.values, "migrations"]):
                yield name.as_posix(), path.read_text("utf-8")


def templates_asked_of_a_game():
    """Their names, with {} for the game."""
    in_template = r'"(\w+)/"\|add:[\w.]*system\|add:"/([^"]+)"'
    in_code = r'f"(\w+)/\{[\w.]*system\}/([^"{]+)"'
    found = {
        f"{app}/{{}}/{name}"
        for _, text in shared_files()
        for app, name in re.findall(in_template, text) + re.findall(in_code, text)
    }
    # The routes hold the names of these two.
    return found | {"encounters/{}/reference.html", "encounters/{}/odds.html"}


def exists(name):
    try:
        get_template(name)
    except TemplateDoesNotExist:
        return False
    return True


def without_comments(code):
    """A comment or a docstring may give a game as an example."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.unparse(tree)


@pytest.mark.parametrize("system", System.values)
def test_a_game_is_registered_everywhere(system):
    assert [name for name, registry in REGISTRIES.items() if system not in registry] == []
    assert set(games.game_of(Campaign(system=system)).models) <= SECTIONS.keys()


@pytest.mark.parametrize("system", System.values)
def test_a_game_has_its_routes_and_its_demo(system):
    assert isinstance(import_module(f"encounters.{system}.urls").urlpatterns, list)
    demo = import_module(f"encounters.{system}.demo")
    assert demo.GAME
    assert callable(demo.build)


@pytest.mark.parametrize("system", System.values)
def test_a_game_has_every_template_but_those_of_features_that_it_lacks(system):
    lacked = {n for have, names in FEATURES.values() if system not in have for n in names.split()}
    missing = {name for name in templates_asked_of_a_game() if not exists(name.format(system))}
    assert {name.rpartition("/")[2] for name in missing} == lacked


@pytest.mark.parametrize("system", System.values)
def test_each_kind_of_part_has_its_partials(system):
    for kind in games.game_of(Campaign(system=system)).parts:
        get_template(f"{kind.template}#{kind.key}")
        get_template(f"{kind.template}#{kind.key}_controls")


def test_shared_code_and_templates_name_no_game():
    # The site's package is called `dedrel_site`, and "address" holds "ddr".
    game = re.compile(rf"(?<![a-z])({'|'.join(System.values)})(?!_site)", re.IGNORECASE)
    naming = {
        name
        for name, text in shared_files()
        if game.search(without_comments(text) if name.endswith(".py") else text)
    }
    assert naming == MAY_NAME_A_GAME.keys()
