import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def test_every_link_of_the_manual_leads_somewhere():
    broken, seen = [], 0
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        text = re.sub(r"`[^`\n]*`", "", page.read_text(encoding="utf-8"))
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target, seen = page.parent / name if name else page, seen + 1
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append((page.name, name, anchor))
    assert seen > 100
    assert broken == []
