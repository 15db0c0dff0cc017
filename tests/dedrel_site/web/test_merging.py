"""Two people in one form: only one's own change is written, and nobody's work is lost."""

import re
from random import Random

import pytest

from characters.ddr.edits import Edits as DdrEdits
from characters.dedrel.edits import Edits
from characters.dedrel.models import Ability
from characters.models import Item
from dedrel_site.web.merging import MOST_LINES, merge_lines
from encounters.models import Check
from tests.characters.sheets.test_notes_and_portraits import picture, upload
from tests.pages import fields, words


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        ("a b c", "A b c", "a B c", "A B c"),
        ("a b", "a b mine", "a b theirs", "a b theirs mine"),
        ("a b c", "a c", "a b C", "a C"),
        ("a b c", "A B c", "a new b c", "A new B c"),
        ("a b", "a B", "a B", "a B"),
        ("a b", "a same", "a same more", None),
        ("", "mine", "theirs", "theirs mine"),
        ("a b", "a b same mine", "a b same", "a b same mine"),
        ("a b c", "a B c", "a c", None),
        ("a", "a  mine", "a  theirs", "a  theirs  mine"),
        ("a  b  c  d", "A  b  c  d  mine", "a  b  C  d", "A  b  C  d  mine"),
    ],
)
def test_lines(base, mine, theirs, merged):
    merge = merge_lines(*(text.replace(" ", "\n") for text in (base, mine, theirs)))
    assert (None if merge.clashes else merge.text.replace("\n", " ")) == merged


def test_a_change_too_long_to_compare_clashes_and_loses_nothing():
    base = [str(n) for n in range(MOST_LINES + 5)]
    mine, theirs = ["first", *base[1:-1], "last"], [*base[:9], "theirs", *base[10:]]
    merge = merge_lines(*map("\n".join, (base, mine, theirs)), "both")
    assert len(merge.clashes) == 1
    assert {"first", "last", "theirs"} <= set(merge.text.split())


class Editor:
    """Someone's open page."""

    def __init__(self, table, seat, *route, htmx=False):
        self.table, self.seat, self.route, self.htmx = table, seat, route, htmx
        self.open()

    def open(self):
        self.page = self.table.get(self.seat, *self.route)
        self.form = fields(self.page)

    def send(self, **typed):
        reply = self.table.submit(self.seat, *self.route, form=self.form, htmx=self.htmx, **typed)
        if reply.status_code != 200:
            self.open()
        else:
            self.page, self.form = reply, fields(f"<main>{reply.text}" if self.htmx else reply)

    @property
    def clashes(self):
        return re.findall(r'name="keep-([^"]+)" value="mine', self.page.text)

    def keep(self, side):
        self.send(**dict(re.findall(rf'name="(keep-[^"]+)" value="({side}-\w+)"', self.page.text)))


@pytest.fixture
def hero(table):
    return table.character(seat=table.ann, is_draft=True)


def test_a_draft_page_that_nobody_touches_writes_nothing_and_follows(table, hero):
    gm, ann = (Editor(table, s, "build", hero.key, htmx=True) for s in (table.gm, table.ann))
    ann.send(attribute__str=4)
    revision = table.revision()
    gm.send(), gm.send()
    assert (table.revision(), gm.form["attribute-str"]) == (revision, "4")


def test_the_choice_on_a_tie_of_stats_stays(ddr_table):
    hero = ddr_table.character(sheet=DdrEdits(), seat=ddr_table.ann, is_draft=True)
    seats = ddr_table.gm, ddr_table.ann
    gm, ann = (Editor(ddr_table, seat, "build", hero.key, htmx=True) for seat in seats)
    ann.send(primary="INT")
    revision = ddr_table.revision()
    gm.send(), ann.send(), gm.send()
    assert (ddr_table.revision(), ddr_table.sheet(hero).focus[0]) == (revision, "INT")
    assert gm.form["primary"] == "INT"


@pytest.mark.parametrize(("side", "rank"), [("mine", 2), ("theirs", 1)])
def test_a_clash_in_a_draft_waits_for_a_choice_and_holds_up_nothing_else(table, hero, side, rank):
    gm, ann = (Editor(table, s, "build", hero.key, htmx=True) for s in (table.gm, table.ann))
    gm.send(skill__bows=1)
    ann.send(skill__bows=2, skill__healing=1)
    ann.send()
    assert "Keep mine 2 Take theirs 1" in words(ann.page)
    assert table.sheet(hero).skill_ranks == {"bows": 1, "healing": 1}
    ann.keep(side)
    assert (table.sheet(hero).skill_ranks["bows"], ann.clashes) == (rank, [])


def test_a_choice_is_only_about_the_version_that_was_shown(table, hero):
    gm, ann = (Editor(table, s, "build", hero.key, htmx=True) for s in (table.gm, table.ann))
    gm.send(skill__bows=1)
    ann.send(skill__bows=2)
    gm.send(skill__bows=3)
    ann.keep("mine")
    assert "Keep mine 2 Take theirs 3" in words(ann.page)


def test_a_write_whose_reply_was_lost_is_not_taken_for_someone_elses(table, hero):
    form = fields(table.get(table.ann, "build", hero.key))
    table.submit(table.ann, "build", hero.key, form=form, htmx=True, skill__bows=1)
    table.submit(table.ann, "build", hero.key, form=form, htmx=True, sent__skill__bows=1)
    assert table.sheet(hero).skill_ranks == {}


def test_a_long_note_keeps_both_new_lines_and_shows_a_clash_whole(table, hero):
    old = "\r\n".join(f"Line {n} of a long story." for n in range(100))
    table.submit(table.ann, "note", hero.key, text=old)
    gm, ann = (Editor(table, seat, "note", hero.key) for seat in (table.gm, table.ann))
    gm.send(text=f"{old}\r\nThe GM's")
    ann.send(text=f"{old}\r\nAnn's")
    assert table.sheet(hero).note.endswith("story.\nThe GM's\nAnn's")
    gm.send(text=gm.form["text"].replace("Line 7 ", "Seven " * 100))
    ann.send(text=ann.form["text"].replace("Line 7 ", "VII "))
    assert f"Keep mine VII of a long story. Take theirs {'Seven ' * 100}" in words(ann.page)
    ann.keep("both")
    assert "Seven of a long story.\nVII of a long story.\nLine 8" in table.sheet(hero).note


def test_an_npcs_skills_merge_one_by_one(table):
    npc = table.character(sheet=Edits(skills={"bows": 1, "stealth": 1}), is_npc=True)
    one, other = (Editor(table, table.gm, "edit_npc", npc.key) for _ in range(2))
    one.send(skills="Bows 3, Stealth 1")
    other.send(skills="Bows 1, Healing 2")
    assert table.sheet(npc).skill_ranks == {"bows": 3, "healing": 2}


def test_ticks_merge_one_by_one(table, hero):
    part = table.give(hero, Ability, is_chain=True)
    one, other = (Editor(table, table.gm, "edit_part", hero.key, "ability", part.key) for _ in "ab")
    one.send(follows=["shot"], ap=3)
    other.send(follows=["swing"], is_free="on")
    part.refresh_from_db()
    assert (sorted(part.follows), part.ap, part.is_free) == (["shot", "swing"], 3, True)


def test_setting_a_difficulty_does_not_reveal_what_another_gm_has_hidden(table, hero):
    entry = table.roll(hero, "skill-bows")
    one, other = (Editor(table, table.gm, "manage_check", entry.key) for _ in range(2))
    one.send(hidden="on")
    other.send(difficulty=9)
    assert Check.objects.values_list("difficulty", "is_hidden").get() == (9, True)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_two_random_builders(table, hero, seed):
    random, skills, stored = Random(seed), ["bows", "stealth", "healing"], {}
    editors = [Editor(table, seat, "build", hero.key, htmx=True) for seat in (table.gm, table.ann)]
    for _ in range(25):
        editor = random.choice(editors)
        seen = {key: int(editor.form[f"skill-{key}"] or 0) for key in skills}
        typed = {key: random.randint(0, 3) for key in random.sample(skills, random.randint(0, 2))}
        mine = {key: rank for key, rank in typed.items() if rank != seen[key]}
        clashing = {
            key for key, rank in mine.items() if stored.get(key, 0) not in (seen[key], rank)
        }
        editor.send(**{f"skill__{key}": rank for key, rank in typed.items()})
        assert set(editor.clashes) == {f"skill-{key}" for key in clashing}
        side = random.choice(["mine", "theirs"])
        editor.keep(side)
        stored |= {key: rank for key, rank in mine.items() if side == "mine" or key not in clashing}
        assert table.sheet(hero).skill_ranks == {key: rank for key, rank in stored.items() if rank}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_two_random_writers(table, hero, seed):
    """Each edit brings a new word. Only someone who has seen a word can remove it."""
    random, wanted, clashes = Random(seed), set(), 0
    editors = [Editor(table, seat, "note", hero.key) for seat in (table.gm, table.ann)]
    for n in range(40):
        editor, before = random.choice(editors), set(table.sheet(hero).note.split())
        lines = editor.form.get("text", "").splitlines()
        seen, at = set(" ".join(lines).split()), random.randint(0, len(lines))
        match random.choice(["add", "reword", "reword", "remove"]) if at < len(lines) else "add":
            case "add":
                lines.insert(at, f"w{n}")
            case "reword":
                lines[at] += f" w{n}"
            case "remove":
                del lines[at]
        mine = set(" ".join(lines).split())
        editor.send(text="\r\n".join(lines))
        if has_clash := bool(editor.clashes):
            editor.keep("both" if "Keep both" in editor.page.text else "mine")
        clashes, after = clashes + has_clash, set(table.sheet(hero).note.split())
        wanted = (wanted - (seen - mine)) | (mine - seen)
        assert wanted <= after
        if not has_clash:
            assert after - before <= mine - seen
    assert 0 < clashes < 20


def test_a_picture_that_a_clash_held_up_is_asked_for_again(table, hero):
    form = fields(table.get(table.ann, "edit_profile", hero.key))
    table.submit(table.gm, "edit_profile", hero.key, concept="the GM's")
    reply = upload(table, hero, picture(), form=form, concept="mine")
    assert "Choose it again" in reply.text


def test_remove_on_a_stale_form_keeps_what_another_has_written(table, hero):
    route = ("edit_part", hero.key, "item", table.give(hero, Item, "Rope").key)

    def remove_url():
        return re.search(r'hx-post="([^"]+/remove/[^"]*)"', table.get(table.ann, *route).text)[1]

    stale = remove_url()
    table.submit(table.gm, *route, description="Elven")
    table.client(table.ann).post(stale)
    assert Item.objects.get().description == "Elven"
    table.client(table.ann).post(remove_url())
    assert not Item.objects.exists()
