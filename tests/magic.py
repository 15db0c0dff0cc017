from characters.dedrel.models import Ability, Trait


def make_caster(table, hero):
    """Teach a hero a doctrine and a technique, and return a spell that is built of them."""
    table.post(table.gm, "award", characters=[hero.key], amount=20)
    assert table.post(table.gm, "learn", hero.key, doctrine="pyromancy.1").status_code == 302
    table.give(hero, Trait, "Create", bonuses=[{"target": "knows:create", "value": 1}])
    bolt = {"doctrine": "pyromancy", "techniques": ["create"], "rank-damage": "1"}
    table.post(table.gm, "build_spell", hero.key, name="Bolt", **bolt)
    return Ability.objects.get(character=hero, name="Bolt")
