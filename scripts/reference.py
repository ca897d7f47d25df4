"""Makes the API reference and the lists of exported symbols from the public headers.

Usage: reference.py [--check]
With --check nothing is written, and the exit status says whether the files are current.
"""

import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "include" / "kinetree"
PAGES = ROOT / "docs" / "api"
SYMBOLS = ROOT / "tests" / "install"
NOTICE = "<!-- Made from the headers' comments by `make reference`. Edit those, not this. -->"

PLUMBING = re.compile(r"#include|#ifndef KINETREE_|#define KINETREE_|#endif|KNT_(BEGIN|END)_DECLS|//(?!/)")
FUNCTION = re.compile(r"^(?:KNT_\w*API|static inline)\b[^(]*?(\w+)\(")
EXPORTED = re.compile(r"^KNT_\w*API\b[^(;]*?(\w+)\(", re.MULTILINE)
NAME_PATTERNS = (
    FUNCTION,
    re.compile(r"^#define (\w+)"),
    re.compile(r"^typedef [^{(]*\(\*(\w+)\)"),
    re.compile(r"^typedef [^{(]*?(\w+)\("),
    re.compile(r"(\w+);\s*$"),
    re.compile(r"^enum \{.*?^\s*(\w+)", re.DOTALL | re.MULTILINE),
)


@dataclass
class Entry:
    """A comment and the declarations that follow it without a blank line."""

    comment: list[str] = field(default_factory=list)
    declarations: list[str] = field(default_factory=list)


@dataclass
class Header:
    path: Path
    introduction: list[str]
    entries: list[Entry]

    @property
    def summary(self) -> str:
        return re.split(r"(?<=\.)\s", " ".join(self.introduction))[0]

    @property
    def library(self) -> str:
        return "libkinetree_gltf" if self.path.name.startswith("gltf") else "libkinetree"


def take_declaration(lines: list[str]) -> str:
    """Removes one whole declaration from the front of `lines`. An inline function loses its body."""
    taken: list[str] = []
    code = ""
    while True:
        taken.append(lines.pop(0))
        code += taken[-1].split("//")[0].rstrip()
        if code.startswith("#"):
            if not code.endswith("\\"):
                break
        elif code.count("{") == code.count("}") and code.endswith((";", "}")):
            break
    text = "\n".join(taken)
    if FUNCTION.match(text):
        signature = re.split(r"\s*[{;]", text, maxsplit=1)[0]
        return wrap_signature(re.sub(r"^KNT_\w*API ", "", " ".join(signature.split())) + ";")
    return text


def wrap_signature(signature: str) -> str:
    lines = [""]
    for part in re.split(r"(?<=,) ", signature):
        if lines[-1] and len(lines[-1]) + len(part) >= 100:
            lines.append("   ")
        lines[-1] += f" {part}" if lines[-1] else part
    return "\n".join(lines)


def parse(path: Path) -> Header:
    # Conditional blocks choose export macros for the compiler, which is nothing that a caller uses.
    text = re.sub(r"^#if(def)? .*?^#endif\n", "", path.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    lines = text.splitlines()
    if lines.pop(0) != "/// @file":
        sys.exit(f"{path}: a public header starts with '/// @file'")
    introduction = []
    while lines[0].startswith("///"):
        introduction.append(lines.pop(0)[4:])

    entries = [Entry()]
    while lines:
        if not lines[0] or PLUMBING.match(lines[0]):
            lines.pop(0)
            entries.append(Entry())
        elif lines[0].startswith("///"):
            if entries[-1].declarations:
                entries.append(Entry())
            entries[-1].comment.append(lines.pop(0)[4:])
        else:
            entries[-1].declarations.append(take_declaration(lines))
    return Header(path, introduction, [entry for entry in entries if entry.comment or entry.declarations])


def name_of(declaration: str) -> str:
    code = re.sub(r"\s*//.*", "", declaration)
    for pattern in NAME_PATTERNS:
        if match := pattern.search(code):
            return match[1]
    return code.split("(")[0].split()[-1].lstrip("*")


def prose(lines: list[str]) -> str:
    """A comment as Markdown: what would be read as markup is escaped, outside code spans."""
    parts = re.split(r"(`[^`]*`|^    .*$)", "\n".join(lines), flags=re.MULTILINE)
    parts[::2] = [re.sub(r"([*<|\[]|^[-+>])", r"\\\1", part, flags=re.MULTILINE) for part in parts[::2]]
    return "".join(parts)


def page(header: Header) -> str:
    blocks = [NOTICE, f"# `<kinetree/{header.path.name}>`", prose(header.introduction)]
    if not header.entries:
        included = re.findall(r"#include <kinetree/(\w+)\.h>", header.path.read_text("utf-8"))
        blocks.append("Includes " + ", ".join(f"[{name}.h]({name}.md)" for name in included) + ".")
    for entry in header.entries:
        if entry.declarations:
            more = ", ..." if len(entry.declarations) > 1 else ""
            blocks.append(f"### {name_of(entry.declarations[0])}{more}")
            blocks.append("```h\n" + "\n".join(entry.declarations) + "\n```")
        if entry.comment:
            blocks.append(prose(entry.comment))
    return "\n\n".join(blocks) + "\n"


def index(headers: list[Header]) -> str:
    blocks = [NOTICE, "# API reference"]
    for library in sorted({header.library for header in headers}):
        rows = [
            f"| [{header.path.name}]({header.path.stem}.md) | {prose([header.summary])} |"
            for header in headers
            if header.library == library
        ]
        blocks += [f"## {library}", "\n".join(["| Header | Topic |", "| --- | --- |", *rows])]
    return "\n\n".join(blocks) + "\n"


def symbol_list(path: Path, headers: list[Header]) -> str:
    """The list only grows, so a function that has left the headers still fails the test of the exports."""
    names = set(path.read_text("utf-8").split()) if path.exists() else set()
    for header in headers:
        if header.library == path.stem:
            names.update(EXPORTED.findall(header.path.read_text("utf-8")))
    return "".join(f"{name}\n" for name in sorted(names))


def wanted_files() -> dict[Path, str | None]:
    """The content of each generated file; None for a page whose header is gone."""
    headers = [parse(path) for path in sorted(HEADERS.glob("*.h"))]
    files: dict[Path, str | None] = dict.fromkeys(PAGES.glob("*.md"))
    files[PAGES / "README.md"] = index(headers)
    for header in headers:
        files[PAGES / f"{header.path.stem}.md"] = page(header)
    for library in {header.library for header in headers}:
        path = SYMBOLS / f"{library}.symbols"
        files[path] = symbol_list(path, headers)
    return files


def main() -> None:
    if sys.argv[1:] not in ([], ["--check"]):
        sys.exit(__doc__)
    stale = {
        path: text
        for path, text in wanted_files().items()
        if not path.exists() or path.read_text("utf-8") != text
    }
    if sys.argv[1:] and stale:
        names = ", ".join(str(path.relative_to(ROOT)) for path in stale)
        sys.exit(f"Out of date, so run `make reference`: {names}")
    PAGES.mkdir(exist_ok=True)
    for path, text in stale.items():
        if text is None:
            path.unlink()
        else:
            path.write_text(text, "utf-8")


if __name__ == "__main__":
    main()
