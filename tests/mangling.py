"""Seeded damage to files that were whole."""

import copy

ODD = [
    *(None, True, -1, 0, 3, 10**30, 1.5, 1e300, "", " ", "x", "\0", "9" * 300, "d", "skill:x"),
    *("1d6", "@x", "<b>", [], [None], ["x"], {}, {"x": {"y": 1}}, "value:x", "ё" * 5000),
]


def _places(tree):
    for key in list(tree) if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from _places(tree[key])


def mangled_tree(tree, random):
    tree = copy.deepcopy(tree)
    holder, key = random.choice(list(_places(tree)))
    if random.random() < 0.2:
        del holder[key]
    else:
        holder[key] = copy.deepcopy(random.choice(ODD))
    return tree


def mangled_bytes(data, random):
    data = bytearray(data)
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(data) + 1)
        insert = random.choice([b"", b'"', b",", b"\n", b"(", b":", b"-", random.randbytes(2)])
        data[at : at + random.choice([0, 1, 1, 9, len(insert)])] = insert
    return bytes(data)
