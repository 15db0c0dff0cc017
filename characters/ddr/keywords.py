"""What people type when they want a skill or a stat. Either language finds it, so both are data."""

from rules import Name

# By the key of a skill.
SKILL_KEYWORDS = {
    "brawling": Name(
        "fist, punch, kick, unarmed, wrestling, knuckleduster, improvised weapon",
        "кулак, драка, без оружия, борьба, кастет, подручное оружие",
    ),
    "throwing": Name(
        "grenade, hurl, toss, javelin, tomahawk, thrown spear",
        "граната, бросить, метнуть, кинуть, дротик, томагавк, метательное копьё",
    ),
    "weightlifting": Name(
        "lift, push, drag, carry, brute force, break a door",
        "поднять, толкать, тащить, тяжести, грубая сила, выломать дверь",
    ),
    "marathon": Name(
        "long run, forced march, trek, stamina", "долгий бег, марш-бросок, переход, кросс"
    ),
    "blunt_weapons": Name(
        "club, axe, hammer, sledgehammer, bat, flail, crowbar, rebar",
        "дубина, топор, молот, кувалда, бита, цеп, лом, монтировка, арматура",
    ),
    "heavy_weapons": Name(
        "minigun, grenade launcher, rocket launcher, anti-air missile, cannon, turret",
        "миниган, гранатомёт, ракетница, ПЗРК, пушка, турель",
    ),
    "shotguns": Name("sawn-off, double barrel, buckshot", "обрез, двустволка, картечь"),
    "intimidation": Name(
        "threaten, scare, frighten, bully", "запугать, запугивание, угроза, угрожать, напугать"
    ),
    "toughness": Name(
        "endure, take damage, stay alive, resist pain", "терпеть, выдержать урон, выжить, живучесть"
    ),
    "acrobatics": Name(
        "jump, balance, somersault, tightrope, tumble",
        "прыжок, прыгать, равновесие, баланс, сальто, канат, кувырок",
    ),
    "climbing": Name(
        "wall, cliff, rock, scale, ice axe",
        "лезть, лазать, карабкаться, стена, скала, скалолазание, ледоруб",
    ),
    "sprint": Name("dash, short run, chase, flee", "рывок, короткий бег, догнать, убежать"),
    "swimming": Name(
        "stay afloat, waves, cross a river", "плыть, держаться на воде, волны, переплыть реку"
    ),
    "blades": Name(
        "knife, knives, dagger, sword, katana, machete, chain blade",
        "нож, кинжал, меч, катана, мачете, лезвие на цепи",
    ),
    "polearms": Name(
        "spear, pike, pitchfork, trident, halberd", "копьё, пика, вилы, трезубец, алебарда"
    ),
    "pistols": Name("handgun, revolver, sidearm", "револьвер, наган, короткоствол"),
    "dancing": Name("dance, ballroom, waltz", "танцевать, бал, вальс, пляска"),
    "riding": Name("horse, camel, mount, saddle", "лошадь, конь, верблюд, верхом, седло, скакать"),
    "medicine": Name(
        "first aid, diagnosis, bandage, heal, doctor",
        "первая помощь, диагноз, перевязка, лечить, лечение, врач",
    ),
    "tactics": Name(
        "cover, position, fortification, ambush, combat trick",
        "укрытие, позиция, укрепление, перебежка, засада, боевая хитрость",
    ),
    "strategy": Name("long plan, chess, army, battle", "долгий план, шахматы, армия, сражение"),
    "repair": Name("fix, mend, patch, solder", "починить, чинить, залатать, паять"),
    "engineering": Name(
        "mechanism, machinery, reactor, blueprint, overhaul",
        "механизм, агрегат, реактор, чертёж, сложный ремонт",
    ),
    "tech": Name(
        "computer, device, gadget, implant, control panel, terminal",
        "компьютер, устройство, гаджет, имплант, панель управления, терминал",
    ),
    "hacking": Name(
        "network, password, security system, electronic lock, hacker",
        "сеть, пароль, система защиты, электронный замок, хакер, хакерство",
    ),
    "crafting": Name(
        "make, assemble, scrap, improvise a tool", "смастерить, собрать, изготовить, самоделка"
    ),
    "education": Name(
        "knowledge, history, languages, science, philosophy",
        "знания, эрудиция, история, языки, наука, философия",
    ),
    "learning": Name("study, master something new", "учиться, изучить, освоить новое"),
    "analysis": Name(
        "deduction, logic, clue, investigate",
        "дедукция, логика, улика, зацепка, вывод, расследование",
    ),
    "surgery": Name(
        "operation, amputate, remove a bullet", "операция, оперировать, ампутация, извлечь пулю"
    ),
    "driving": Name(
        "car, truck, motorcycle, bike, boat",
        "машина, автомобиль, грузовик, мотоцикл, байк, катер, лодка",
    ),
    "piloting": Name(
        "plane, aircraft, helicopter, spaceship, fly",
        "самолёт, вертолёт, космический корабль, летать",
    ),
    "operator": Name(
        "drone, remote control, robot", "дрон, беспилотник, дистанционное управление, робот"
    ),
    "rifles": Name("sniper, carbine, lever-action, long gun", "снайпер, карабин, винчестер, ружьё"),
    "automatic_weapons": Name(
        "assault rifle, submachine gun, SMG, burst",
        "автомат, пистолет-пулемёт, штурмовая винтовка, очередь",
    ),
    "lockpicking": Name("lock, picklock, padlock, safe", "замок, отмычка, сейф, вскрыть"),
    "traps": Name("snare, tripwire, disarm", "капкан, растяжка, силки, обезвредить"),
    "observation": Name(
        "notice, spot, watch, scout, tail, weak spot",
        "заметить, осмотреть, слежка, следить, разведка, уязвимое место",
    ),
    "survival": Name(
        "wilderness, navigate, camp, campfire, plants, animals",
        "дикая природа, ориентирование, лагерь, костёр, растения, животные, зверь",
    ),
    "hearing": Name(
        "listen, sound, darkness, blind", "слушать, прислушаться, звук, темнота, вслепую"
    ),
    "torture": Name("maim, inflict pain", "пытать, истязать, увечье"),
    "stealth": Name(
        "sneak, hide, silent kill",
        "красться, подкрасться, прятаться, спрятаться, стелс, тихо устранить",
    ),
    "diving": Name("underwater, scuba, flooded, dive", "под водой, нырять, акваланг, затопленный"),
    "bows_and_crossbows": Name("crossbow, arrow, bolt, archery", "арбалет, стрела, болт, тетива"),
    "explosives": Name(
        "bomb, mine, dynamite, detonator, demolition",
        "бомба, мина, динамит, детонатор, заминировать, взорвать",
    ),
    "empathy": Name("emotion, feeling, mood, motive", "эмоции, чувства, настроение, мотив"),
    "deception": Name("lie, bluff, fool, pretend", "блеф, лгать, врать, обман, притворяться"),
    "psychoanalysis": Name("intention, motive, psychology", "намерение, мотив, психология"),
    "negotiation": Name(
        "persuade, convince, compromise, dispute",
        "убедить, убеждение, уговорить, договориться, компромисс, спор",
    ),
    "charm": Name("seduce, flirt, win over", "соблазнить, флирт, очаровать, расположить к себе"),
    "barter": Name(
        "haggle, trade, price, deal, merchant", "торг, торговля, торговаться, цена, сделка, скидка"
    ),
    "leadership": Name(
        "command, inspire, authority, settle a quarrel",
        "командовать, приказ, воодушевить, авторитет, уладить ссору",
    ),
    "performance": Name(
        "sing, song, music, guitar, comedy, magic trick",
        "петь, песня, музыка, гитара, стендап, фокус, выступление",
    ),
    "cooking": Name("food, dish, meal, chef", "еда, блюдо, готовить, повар"),
    "art": Name(
        "draw, paint, sculpt, knit, embroider",
        "рисовать, картина, скульптура, лепка, вязание, вышивка",
    ),
    "gambling": Name(
        "cards, poker, blackjack, bet, slot machine, casino",
        "карты, покер, блэкджек, ставка, слоты, казино",
    ),
}

# By the id of whatever can be rolled.
KEYWORDS = {
    "stat-VIO": Name("strength, endurance, cruelty", "сила, выносливость, жестокость"),
    "stat-AGL": Name("dexterity, movement, nimbleness", "проворство, подвижность, координация"),
    "stat-INT": Name("mind, reason, intellect", "ум, разум, мышление"),
    "stat-PRC": Name(
        "attention, memory, remember", "внимание, внимательность, память, вспомнить, смекалка"
    ),
    "stat-MNT": Name("will, willpower, mental health", "воля, менталка, ментальность"),
    "stat-CHR": Name("diplomacy, sociability", "дипломатия, общение"),
    "composure-MNT": Name("panic, stress, fear, keep calm", "паника, стресс, страх, самообладание"),
    "parameter-reaction": Name("reflexes, dodge", "рефлексы, увернуться, уклониться"),
    "parameter-wits": Name("quick thinking, guess", "сообразить, догадаться"),
    "parameter-luck": Name("chance, fortune", "везение, повезёт, случай"),
} | {f"skill-{key}": words for key, words in SKILL_KEYWORDS.items()}
