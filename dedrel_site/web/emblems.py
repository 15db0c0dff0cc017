"""The emblem that stands for someone who has no picture."""

import re
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from dedrel_site.web.text import fold, local
from rules import Name

SPRITE = "vendor/game-icons-1.2.4/emblems.svg"
TINTS = 6
# A shorter stem must be the whole word, or it would begin too many others:
# "rat" and "ration", "маг" and "магазин".
SHORTEST_STEM = 4


class Emblem(NamedTuple):
    """`stems` begin the words that suggest it."""

    en: str
    ru: str
    stems: str


# The keys are stored, and are the ids in the sprite.
HERALDIC = {
    "raven": Emblem("Raven", "Ворон", "raven crow crows magpie rook ворон сорок грач"),
    "owl": Emblem("Owl", "Сова", "owl сова филин"),
    "stag-head": Emblem("Stag", "Олень", "stag deer олен"),
    "fox-head": Emblem("Fox", "Лиса", "fox лиса лисиц"),
    "lion": Emblem("Lion", "Лев", "lion лев львиц"),
    "oak-leaf": Emblem("Oak leaf", "Дубовый лист", "druid forester друид лесник леший"),
    "lotus": Emblem("Lotus", "Лотос", "sedge осока"),
    "anchor": Emblem(
        "Anchor", "Якорь", "sailor ferry captain pirate моряк матрос паромщи капитан пират"
    ),
    "old-lantern": Emblem("Lantern", "Фонарь", "watchm conductor сторож проводни"),
    "skeleton-key": Emblem("Key", "Ключ", "innkeep jailer трактирщи тюремщи ключни"),
    "compass": Emblem("Compass", "Компас", "scout guide passenger разведчи следопыт пассажир"),
    "hourglass": Emblem("Hourglass", "Песочные часы", "elder старейшин"),
    "feather": Emblem("Quill", "Перо", "scribe poet clerk писар поэт"),
    "sun": Emblem("Sun", "Солнце", "priest cleric жрец жриц священни"),
    "moon": Emblem("Moon", "Луна", "seer oracle провид оракул"),
    "anvil": Emblem("Anvil", "Наковальня", "anvil smith blacksmith наковальн кузнец"),
}
EMBLEMS = HERALDIC | {
    "visored-helm": Emblem("Knight", "Рыцарь", "knight paladin рыцар паладин"),
    "barbute": Emblem("Guard", "Стражник", "guard soldier страж солдат охранни"),
    "bandit": Emblem("Bandit", "Разбойник", "bandit robber outlaw разбойни бандит атаман"),
    "cowled": Emblem(
        "Hood",
        "Капюшон",
        "thief pickpocket rogue monk zealot cultist вор воровк карманни монах фанатик культист",
    ),
    "wizard-face": Emblem(
        "Wizard", "Волшебник", "wizard mage warlock sorcer волшебни маг колдун чароде"
    ),
    "witch-face": Emblem("Witch", "Ведьма", "witch hag ведьм карга"),
    "crown": Emblem(
        "Crown", "Корона", "king queen prince baron lord корол царь цариц царев принц барон княз"
    ),
    "bowman": Emblem("Archer", "Лучник", "archer poacher hunter ranger лучни браконьер охотни"),
    "crossbow": Emblem("Crossbow", "Арбалет", "crossbow арбалет"),
    "broadsword": Emblem("Sword", "Меч", "sellsword mercenar sword warrior наемни мечни воин"),
    "battle-axe": Emblem("Axe", "Секира", "barbarian berserk варвар берсерк"),
    "plain-dagger": Emblem("Dagger", "Кинжал", "assassin убийц ассасин"),
    "fist": Emblem("Fist", "Кулак", "thug bouncer brawler громил вышибал боец"),
    "lyre": Emblem("Lyre", "Лира", "bard minstrel бард менестрел"),
    "potion-ball": Emblem("Flask", "Колба", "alchem herbal алхими травни знахар"),
    "spell-book": Emblem("Book", "Книга", "scholar sage student учен мудрец студент"),
    "candle-light": Emblem("Candle", "Свеча", "wick фитил"),
    "two-coins": Emblem("Coins", "Монеты", "merchant trader купец торгов"),
    "farmer": Emblem("Peasant", "Крестьянин", "peasant farmer rabble крестьян оборван сброд"),
    "dwarf-face": Emblem("Dwarf", "Дворф", "dwarf дворф гном"),
    "goblin-head": Emblem("Goblin", "Гоблин", "goblin гоблин"),
    "ogre": Emblem("Ogre", "Огр", "ogre orc orcs troll giant огр огры орк орки тролл великан"),
    "wolf-head": Emblem("Wolf", "Волк", "wolf wolves werewolf волк волчиц оборотен"),
    "bear-head": Emblem("Bear", "Медведь", "bear медвед"),
    "boar": Emblem("Boar", "Кабан", "boar кабан вепр"),
    "rat": Emblem("Rat", "Крыса", "rat rats крыс"),
    "spider-alt": Emblem("Spider", "Паук", "spider паук"),
    "snake": Emblem("Snake", "Змея", "snake serpent змея гадюк"),
    "cat": Emblem("Cat", "Кошка", "cat кот кошк"),
    "sitting-dog": Emblem("Dog", "Собака", "dog hound собак пес псы"),
    "horse-head": Emblem("Horse", "Конь", "horse rider конь лошад всадни"),
    "bat": Emblem("Bat", "Летучая мышь", "bat vampire нетопыр вампир упыр"),
    "frog": Emblem("Frog", "Лягушка", "frog toad лягушк жаба"),
    "dragon-head": Emblem("Dragon", "Дракон", "dragon wyrm дракон змей"),
    "ghost": Emblem("Ghost", "Призрак", "ghost spirit wraith призрак дух духи привиден"),
    "death-skull": Emblem("Skull", "Череп", "skelet lich necroman скелет лич некромант"),
    "shambling-zombie": Emblem(
        "Zombie", "Мертвец", "zombie ghoul undead зомби мертвец нежит утопленни"
    ),
    "daemon-skull": Emblem("Demon", "Демон", "demon devil демон бес бесы"),
    "suckered-tentacle": Emblem(
        "Tentacle", "Щупальце", "thing monster horror нечто твар чудовищ монстр"
    ),
    "rock-golem": Emblem("Golem", "Голем", "golem голем"),
    "flame": Emblem("Flame", "Пламя", "pyroman elemental пиромант элементал"),
    "spy": Emblem("Agent", "Агент", "spy agent detective шпион агент детектив сыщик"),
    "balaclava": Emblem(
        "Balaclava", "Балаклава", "cleaner killer burglar чистильщи киллер грабител"
    ),
    "gas-mask": Emblem("Gas mask", "Противогаз", "stalker scavenger сталкер мародер"),
    "robot-antennas": Emblem("Robot", "Робот", "robot android робот андроид"),
    "cpu": Emblem("Chip", "Микросхема", "hacker socket хакер розетк"),
    "revolver": Emblem("Revolver", "Револьвер", "gunman gunslinger sheriff шериф ганфайтер"),
    "dead-eye": Emblem("Sights", "Прицел", "marksman sniper стрелок снайпер"),
    "syringe": Emblem("Syringe", "Шприц", "doctor surgeon medic nurse доктор хирург врач медик"),
    "spanner": Emblem("Spanner", "Гаечный ключ", "mechanic engineer механик инженер"),
    "steering-wheel": Emblem("Wheel", "Руль", "driver pilot водител шофер пилот"),
    "police-officer-head": Emblem(
        "Officer", "Полицейский", "officer police patrol полицей патрульн офицер"
    ),
    "astronaut-helmet": Emblem("Spacesuit", "Скафандр", "astronaut cosmonaut космонавт астронавт"),
    "delivery-drone": Emblem("Drone", "Дрон", "drone дрон"),
    "briefcase": Emblem("Briefcase", "Портфель", "lawyer official bystander юрист чиновни прохож"),
    "drama-masks": Emblem("Masks", "Маски", "actor jester swindler актер актрис шут мошенни"),
}
_BY_STEM = {stem: key for key, emblem in EMBLEMS.items() for stem in emblem.stems.split()}


def _words(text: str) -> list[str]:
    """Without numbers, so that numbered copies look alike."""
    return re.findall(r"[^\W\d]+", fold(text))


def _chance(name: str) -> int:
    return crc32(" ".join(_words(name)).encode())


def _suggested(name: str, about: str) -> str:
    """That of the first word that suggests one, or else a heraldic one that the name keeps."""
    for word in _words(f"{name} {about}"):
        for length in range(len(word), min(len(word), SHORTEST_STEM) - 1, -1):
            if key := _BY_STEM.get(word[:length]):
                return key
    return [*HERALDIC][_chance(name) % len(HERALDIC)]


class Face(NamedTuple):
    emblem: str
    tint: int


@lru_cache(4096)
def face_of(name: str, about: str = "", chosen: str = "") -> Face:
    """All that it is made from must be known to whoever sees it."""
    emblem = chosen if chosen in EMBLEMS else _suggested(name, about)
    return Face(emblem, _chance(name) // len(HERALDIC) % TINTS)


def choices() -> dict[str, str]:
    return {key: local(Name(each.en, each.ru)) for key, each in EMBLEMS.items()}
