"""Checks that the manual's links lead somewhere, and that the README lists every page."""

import re
import sys
from pathlib import Path

from pages import FENCE, ROOT, pages


def prose_of(page: Path) -> str:
    return FENCE.sub("", page.read_text("utf-8"))


def anchors_of(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page: Path) -> list[tuple[Path, str]]:
    prose = re.sub(r"`[^`\n]*`", "", prose_of(page))
    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose)
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in links]


def main() -> int:
    problems = []
    for page in pages():
        for target, anchor in links_of(page):
            if not target.exists():
                problems.append(f"{page}: there is no {target}")
            elif anchor and anchor not in anchors_of(target):
                problems.append(f"{page}: {target} has no heading for #{anchor}")

    listed = {target for target, _ in links_of(ROOT / "README.md")}
    problems += [f"README.md does not list {page}" for page in (ROOT / "docs").glob("*.md") if page not in listed]
    print("\n".join(problems))
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
