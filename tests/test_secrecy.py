"""One evening, played twice with other secrets, looks the same to a player.

A feature that adds a secret adds a move that differs by `Evening.secret`, and a page that players
can open goes into `Evening.pages`. What may differ is what the GM's guide lists under "What a
secret still gives away": the moves keep verdicts and the queue alike, and `received` takes out
the entries' numbers.
"""

import io
import json
import random
import re
from itertools import count
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse

from characters.ddr import edits as ddr_edits
from characters.ddr import models as ddr
from characters.dedrel import edits as dedrel_edits
from characters.dedrel import models as dedrel
from characters.models import Item
from encounters.models import Roll
from rules.dice import RandomDice
from tests.factories import Table
from tests.fights import Fight
from tests.notebooks import Notebook
from tests.streams import OpenPage, OpenStream
from tests.trading import Market

_NUMBERS = re.compile(
    r'(data-(?:number|revision|rolled-at|cursor|seat)=\\?"|"(?:cursor|seat)": '
    r"|(?:before|after|cursor)=|closedBefore&quot;: )\d+"
)
# These come in the order of their random keys.
_SIGNALS = re.compile(r'"signals": (\[.*?\])')
_TIMES_AND_TOKENS = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.+]+|\d\d:\d\d|\b\w{24}\b|\b\w{64}\b")


class Evening:
    """`world` is 0 or 1. Ann is the player who watches."""

    def __init__(self, system, seed, world, dice):
        self.world, self.chance, self.dice = world, random.Random(seed), dice
        self.is_dedrel = system == "dedrel"
        self.table = table = Table(system=system, extended=self.is_dedrel)
        self.gm, self.names, self.sent = table.gm, {}, []
        self.effect = dedrel.Effect if self.is_dedrel else ddr.Effect
        self.hero = table.character("Hero", self.sheet(20, 500), seat=table.ann)
        self.friend = table.character("Friend", self.sheet(20, 500), seat=table.bo)
        self.guard = table.character("Guard", self.secret_sheet(), is_npc=True)
        hidden = {"is_npc": True, "is_hidden": True, "concept": self.secret("Old", "Hungry")}
        self.lurker = table.character(self.secret("Ghoul", "Wyrm"), self.secret_sheet(), **hidden)
        for npc in (self.guard, self.lurker) if self.is_dedrel else ():
            table.give(
                npc, dedrel.Armour, self.secret("Mail", "Hide"), dr_slashing=self.secret(1, 4)
            )
            fang = {"skill": "exotic_weapons", "damage": self.secret("1d4", "3d6")}
            table.give(npc, dedrel.Weapon, self.secret("Fang", "Sting"), **fang)
        self.post("screen_link"), self.post("start_session", 1)
        self.fight = Fight(table, [self.hero, self.friend, self.guard])
        self.book = book = Notebook(table)
        self.plot = book.page(self.secret("Act 1/Plot", "Crypt/Ghoul"), "[[Inn]]")
        self.inn, self.pictures = book.page("Inn", readers="*"), []
        self.erased = []
        self.diary = book.page("Diary", readers=table.ann.key, readers_edit=True)
        self.own = book.page("Mayor", "Mine", by=table.ann)
        self.doom = book.clock(self.secret("Doom", "Dawn"), self.secret(4, 20), is_secret=True)
        self.market = market = Market(table, self.hero, self.friend)
        self.chest = market.stash("party")
        self.shop = market.stash("shop", holding=self.secret(900, 5000), is_rich=None)
        self.rope, self.closed = table.give(self.hero, Item, "Rope", quantity=99, cost=8), []
        dice.seed(0)
        self.post("reinforce", self.fight.key, npcs=[self.lurker.key], hidden="on")

    def secret(self, *ways):
        return ways[self.world]

    def sheet(self, skill, health, defence=0):
        """Those who are watched are so good that no hidden number changes their verdicts."""
        if self.is_dedrel:
            numbers = {"max_hp": health, "block": defence, "dodge": defence, "ap_universal": 9}
            skills = {"stealth": skill, "bladed_weapons": skill, "perception": skill}
            return dedrel_edits.Edits(skills=skills, overrides=numbers)
        stats = {"VIO": min(health // 5, 100), "MNT": 5 * skill}
        return ddr_edits.Edits(stats, points={"stealth": 5 * skill}, specialized={"stealth": True})

    def secret_sheet(self):
        return self.sheet(self.secret(1, 2), self.secret(450, 490), self.secret(1, 3))

    def post(self, route, *args, seat=None, **data):
        response = self.table.post(seat or self.gm, route, *args, htmx=True, **data)
        assert response.status_code in (204, 302), (route, response.text)

    def throw_secretly(self):
        self.dice.seed(f"{self.chance.random()} {self.world}")

    def answer(self):
        for roll in Roll.objects.filter(status="waiting", character=self.hero):
            self.sent.append(self.table.get(self.table.ann, "prompts").text)
            self.sent.append(
                self.table.get(self.table.ann, "answer", roll.of.entry.key, roll.key).text
            )
            self.post("answer", roll.of.entry.key, roll.key, seat=self.table.ann)

    # The moves.

    def move_secret_rolls(self):
        self.throw_secretly()
        for _ in range(self.secret(1, 3)):
            self.post("command", command=self.secret("/gr 1d20 trap", "/gr 3d6 ambush"))
            self.table.roll(self.lurker, self.secret("skill-stealth", "skill-deception"))
            self.table.roll(self.friend, "skill-stealth", visibility="private")
            self.table.call([self.hero], subject="stealth", visibility="secret")

    def move_notes(self):
        text = self.secret("The butler did it.", "Nobody did it, yet.")
        self.table.submit(self.gm, "gm_note", self.hero.key, text=f"{text} {self.chance.random()}")
        self.table.submit(self.gm, "edit_campaign_notes", text=text)
        self.table.submit(self.table.bo, "note", self.friend.key, text=text)

    def move_preparation(self):
        self.table.give(None, Item, self.secret("Key", "Map"))
        self.table.give(self.guard, Item, self.secret("Bribe", "Letter"))
        copies = {f"copies-{self.lurker.key}": self.secret(1, 2)}
        self.post("new_fight", name=self.secret("Crypt", "Lair"), later="", **copies)
        plan = self.table.campaign.plans.last().key
        self.post("describe_plan", plan, notes=self.secret("They flee.", "They beg."))
        for _ in range(self.secret(0, 1)):
            self.post("plan_loot", plan)
            self.market.stock(self.table.campaign.stashes.get(plan_key=plan), "Gold")

    def move_closed_stashes(self):
        market, name = self.market, self.secret("Hoard", "Fence")
        for _ in range(self.secret(1, 2)):
            stash = market.stash(
                self.secret("party", "loot"), name, self.secret(9, 70), is_open=None
            )
            market.stock(stash, self.secret("Crown", "Skull"))
        self.closed.append(stash)
        market.stock(stash, "Ring")
        self.post("stash", stash.key, taker=self.hero.key, take=f"{stash.lots.last().key}.0")
        market.edit(self.shop, **{f"discount-{self.friend.key}": self.secret(5, 50)})

    def move_others_trade(self):
        market, thing = self.market, self.secret("Poison", "Letter")
        for _ in range(self.secret(1, 2)):
            for who in (self.friend, self.guard, self.lurker):
                assert market.purse(who, "gain", self.secret(5, 600)) == ""
            assert market.purse(self.friend, "give", self.secret(1, 4), to=self.guard.key) == ""
            assert market.give(self.table.give(self.lurker, Item, thing), self.friend) == ""
        assert market.give(self.table.give(self.lurker, Item, "Key"), self.hero) == ""
        assert market.give(self.table.give(self.lurker, Item, "Bone"), self.chest) == ""

    def move_own_trade(self):
        market = self.market
        assert market.give(self.rope, self.guard, count=1) == ""
        assert market.put(self.hero, self.shop, "Rope", 2) == ""
        assert market.purse(self.hero, "give", 5, to=self.chest.key) == ""
        assert market.split(self.table.ann, self.chest) == ""

    def move_hidden_difficulty(self):
        hidden = {"dc": self.secret(3, 9), "modifier": self.secret(-5, -20), "is_hidden": "on"}
        self.table.call([self.hero], subject="stealth", **hidden)
        self.answer()

    def move_blind_roll(self):
        hidden = {"dc": self.secret(6, 12), "modifier": self.secret(30, -90), "is_hidden": "on"}
        self.table.call([self.hero], subject="stealth", visibility="blind", **hidden)
        self.throw_secretly(), self.answer()

    def move_other_side(self):
        self.table.call(
            [self.hero],
            subject="stealth",
            method="opposed" if self.is_dedrel else "contest",
            opponent=self.secret(self.lurker, self.guard).key,
            opposing=self.secret("deception", "survival"),
            visibility=self.chance.choice(["private", "blind"]),
        )
        self.answer()

    def move_secret_effect(self):
        """It changes the true sum of a roll whose verdict it cannot change."""
        values = {"value": self.secret(-1, 3), "target": "skill:stealth", "is_secret": "on"}
        for _ in range(self.secret(0, 1)):
            self.fight.afflict(self.guard, name="Marked", duration="rounds", **values)
        self.fight.afflict(self.hero, name=self.secret("Hex", "Blessing"), **values)
        self.table.roll(self.hero, "skill-stealth")

    def move_hidden_npc_suffers(self):
        kind = "slashing" if self.is_dedrel else "health"
        self.throw_secretly(), self.fight.strike(self.lurker, self.secret("1d4", "2"), kind=kind)
        everyone = [self.lurker.key, self.guard.key, self.hero.key]
        self.post("strike", formula="1", kind=kind, targets=everyone)

    def move_attacks(self):
        if self.is_dedrel:
            overrule = {"seat": self.gm, "query": {"overrule": ""}}
            self.fight.act(self.hero, "swing", target=self.guard.key, damage="1d4", **overrule)
            self.post("stakes", self.table.last_entry().key, apply="")
            self.throw_secretly()
            self.fight.act(self.lurker, "swing", target=self.lurker.key, **overrule)
            self.fight.act(self.lurker, self.secret("take_aim", "interact"), **overrule)

    def move_hidden_group(self):
        """It joins, attacks and leaves unseen."""
        self.throw_secretly()
        copies = {f"copies-{self.lurker.key}": self.secret(2, 3)}
        self.post("reinforce", self.fight.key, hidden="on", together="on", **copies)
        group = [*self.table.campaign.characters.filter(is_copy=True, is_archived=False)]
        if self.is_dedrel:
            query = {"overrule": "", "together": "on"}
            assert self.fight.act(group[0], "swing", query=query, target=self.lurker.key) == ""
        for each in group:
            self.fight.order(each, "remove")

    def move_saves(self):
        if self.is_dedrel:
            spell = {"save_with": "rea", "save_dc": 1, "damage": "1", "max_targets": 3, "ap": 0}
            key = self.table.give(self.hero, dedrel.Ability, "Flash", **spell).action_key
            targets = [self.guard.key, self.lurker.key]
            overrule = {"seat": self.gm, "query": {"overrule": ""}}
            assert self.fight.act(self.hero, key, target=targets, **overrule) == ""
            self.post("stakes", self.table.last_entry().key, apply="")

    def hidden_picture(self):
        self.pictures.append(self.book.picture(colour=self.secret("red", "blue")))
        return self.pictures[-1]

    def move_pages(self):
        book, word = self.book, self.secret("ghoul", "wyrm")
        hidden = f"{word} ![[{self.hidden_picture().name}]] {self.secret('[[Inn]] [[Hero]]', '')}"
        for _ in range(self.secret(1, 2)):
            book.page(f"{word}/{word}", hidden)
            book.page(word, word, readers=self.table.bo.key)
            book.page(word, f"{word} [[Inn]]", by=self.table.bo)
            book.write(self.gm, self.plot, f"{hidden}")
        secret = f"> [!secret] {word}\n" + f"> {hidden}\n" * self.secret(1, 3) + "\n"
        told = f"Day {self.chance.random()}\n\n{secret}- [ ] Pay\n\n{self.secret('', secret)}End"
        masked = self.secret(
            "[[Mayor|a man]], [[Hero|a thief]]", "[[Ghoul|a man]], [[Tom|a thief]]"
        )
        book.write(self.gm, self.inn, f"{masked} %%{word}%%\n\n{told}")
        book.write(self.gm, self.diary, told)
        book.write(self.gm, self.diary, told.replace(word, self.secret(word, "dragon")))
        book.press(self.table.ann, self.diary, "toggle")

    def move_renames(self):
        self.book.write(self.gm, self.inn, f"Ask [[{self.plot.title}|the cook]].")
        title = f"{self.secret('Ghoul', 'Wyrm')} {self.chance.randrange(999)}"
        self.table.submit(self.gm, "rename_page", self.plot.key, title=title)
        self.plot.refresh_from_db()

    def move_table_roll(self):
        word = self.secret("Ghoul", "Wyrm")
        self.book.write(self.gm, self.plot, f"| d6 | {word} |\n|-|-|\n| 1-6 | {word} |")
        self.throw_secretly(), self.book.press(self.gm, self.plot, "roll")

    def move_handouts(self):
        for _ in range(self.secret(1, 2)):
            key = self.pictures[-1].key if self.pictures else None
            route = ["show_picture", key] if key else ["show_page", self.plot.key]
            self.post(*route, to="chosen", players=[self.table.bo.key])
        self.book.write(self.gm, self.plot, f"> Come in.\n\n{self.secret('Run', 'Hide')}")
        self.book.press(self.gm, self.plot, "show", to="all")

    def move_handout_taken_back(self):
        """It is gone before Ann's page or copy is next asked for."""
        self.post("show_picture", self.hidden_picture().key, to="all")
        self.erased.append(self.book.last_page().key)
        self.post("take_back", self.erased[-1])

    def move_whispers(self):
        for _ in range(self.secret(1, 2)):
            self.post("command", command=f"/w Bo {self.secret('Duck', 'Jump')}")
            self.post("command", seat=self.table.bo, command=self.secret("I lie", "No"), to="gm")
        self.post("command", command="/w Ann You hear a step")

    def move_clocks(self):
        for _ in range(self.secret(1, 3)):
            self.post("tick", self.doom.key)
        self.table.call(
            [self.hero], subject="stealth", dc=3, successes=self.secret(self.doom.key, "")
        )
        self.answer()

    def move_recap(self):
        self.post("write_recap", 1)
        recap = self.table.campaign.game_sessions.get().recap
        self.book.write(self.gm, recap, self.secret("They will die.", "They may live."))

    def move_next_turn(self):
        assert self.fight.go() == ""

    # What Ann gets.

    def pages(self):
        table, hero, ann = self.table, self.hero.key, self.table.ann
        plain = "table fight actors party prompts history statistics digest export_roster"
        plain += " people files export_log_csv export_log_markdown"
        plain += " notebook handouts deleted_pages completions story table_head unread talk_options"
        plain += " stashes copy export_copy"
        routes = [[name] for name in plain.split()]
        routes += [[name, hero] for name in ("print", "sheet_history", "export_character", "heal")]
        routes += [["recap", 1], ["roll", hero, "skill-stealth"], ["build", hero]]
        routes += [["act", hero, "swing"]] if self.is_dedrel else []
        routes += [["page", each.key] for each in (self.inn, self.diary, self.own, self.plot)]
        routes += [[name, self.diary.key] for name in ("edit_page", "versions")]
        routes += [["picture", each.key, "small"] for each in self.pictures]
        routes += [["purse", hero], ["give", hero, "item", self.rope.key]]
        routes += [["stash", each.key] for each in (self.chest, self.shop, *self.closed)]
        searches = [{"text": "ghoul"}, {"text": "hex"}, {"subject": "skill-deception"}]
        searches += [{"text": "hoard"}, {"text": "poison"}]
        table.campaign.refresh_from_db()
        yield from (table.get(ann, *route) for route in routes)
        yield from (
            table.get(ann, "history", **search) for search in [*searches, {"outcome": "failure"}]
        )
        yield from (
            table.get(ann, "stage", sheet=c.key) for c in (self.hero, self.friend, self.guard)
        )
        yield from (table.get(ann, "notebook", find=word) for word in ("ghoul", "wyrm", "pay"))
        for word in (
            "ghoul",
            "wyrm",
            "crypt",
            "lair",
            "hungry",
            "key",
            "map",
            "flee",
            "hoard",
            "e",
        ):
            yield table.get(ann, "search", htmx=True, q=word)
        for group in ("characters", "pages", "plans", "library"):
            yield table.get(ann, "search", htmx=True, q="a", only=group)
        yield Client().get(reverse("screen", args=[table.campaign.screen]))

    def play(self, rounds, pages=()):
        moves = [getattr(self, name) for name in dir(self) if name.startswith("move_")]
        moves += [self.move_next_turn] * 3
        stream = OpenStream(self.table, self.table.ann)
        for _ in range(rounds):
            for move in self.chance.sample(moves, len(moves)):
                cursor = self.table.revision()
                self.dice.seed(self.chance.random())
                move()
                self.sent.append(self.table.get(self.table.ann, "stream", cursor=cursor).text)
                self.sent.append(self.table.get(self.table.ann, "fight").text)
                if move in (self.move_pages, self.move_renames):
                    self.sent += [
                        self.table.get(self.table.ann, "page", each.key).text
                        for each in (self.inn, self.own)
                    ]
                self.sent.append(json.dumps(stream.read(), ensure_ascii=False))
                for page in pages:
                    page.assert_current()
        return self

    def received(self):
        """All that Ann was sent, with each random key named by the order in which she met it."""
        sent = self.sent + [each.getvalue().decode() for each in self.pages()]
        with ZipFile(
            io.BytesIO(self.table.get(self.table.ann, "export_notebook").getvalue())
        ) as vault:
            sent += [f"{name} {vault.read(name)}" for name in vault.namelist()]
        keyed = [model for model in apps.get_models() if hasattr(model, "key")]
        keys = {key for model in keyed for key in model.objects.values_list("key", flat=True)}
        keys.update(self.erased)
        numbers = count()

        def name(match):
            is_random = match[0] in keys or len(match[0]) == 12
            return self.names.setdefault(match[0], f"#{next(numbers)}") if is_random else match[0]

        sent = [_NUMBERS.sub(r"\1", _TIMES_AND_TOKENS.sub("", text)) for text in sent]
        sent = [f"{self.inn.key} {self.diary.key}", *sent]
        sent = [re.sub(r"\b(?:[a-z2-9]{10}|[0-9a-f]{12})\b", name, text) for text in sent]
        return [
            _SIGNALS.sub(lambda match: str(sorted(json.loads(match[1]))), text) for text in sent
        ]


@pytest.fixture
def evening(db, monkeypatch):
    dice = random.Random()
    monkeypatch.setattr(RandomDice, "roll", lambda _source, sides: dice.randint(1, sides))
    return lambda system, seed, world: Evening(system, seed, world, dice)


@pytest.mark.parametrize("system", ["dedrel", "ddr"])
@pytest.mark.parametrize(
    ("seed", "rounds"), [(0, 1), *(pytest.param(n, 2, marks=pytest.mark.slow) for n in (1, 2))]
)
def test_secrets_change_nothing_that_a_player_receives(evening, system, seed, rounds):
    first, second = (evening(system, seed, world).play(rounds).received() for world in (0, 1))
    for one, other in zip(first, second, strict=True):
        assert one.split() == other.split()


def test_the_comparison_sees_a_secret_that_is_told(evening):
    evenings = [evening("ddr", 0, world) for world in (0, 1)]
    for each in evenings:
        each.fight.order(each.lurker, "reveal")
    assert evenings[0].received() != evenings[1].received()


@pytest.mark.slow
@pytest.mark.parametrize("system", ["dedrel", "ddr"])
def test_open_pages_stay_current_all_evening(evening, system):
    played = evening(system, 3, 0)
    table = played.table
    pages = [OpenPage(table, seat) for seat in (table.gm, table.ann)]
    played.play(1, [*pages, OpenPage(table, table.gm, sheet=played.guard.key)])
