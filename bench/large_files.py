#!/usr/bin/env python3
"""Usage: large_files.py KINETREE

Prints the processor time and the peak memory of each command on deep and on wide glTF files of 100,000
and 1,000,000 nodes, as a Markdown table.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

COMMANDS = (["pose", "--json"], ["tree"], ["check"], ["edit", "-o", "out.glb", "--reparent", "@2", "/"])


def write_file(path: Path, shape: str, count: int) -> None:
    with path.open("w") as file:
        file.write('{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[')
        for index in range(count):
            last_child = min(index + 1, count - 1) if shape == "deep" else count - 1 if index == 0 else 0
            children = list(range(index + 1, last_child + 1))
            file.write(f'{"," if index else ""}{{"name":"n{index}","translation":[0.001,0,0.002],')
            file.write('"rotation":[0,0.0001,0,1]' + (f',"children":{children}}}' if children else "}"))
        file.write("]}")


def measure(words: list[str], folder: str) -> str:
    child = subprocess.Popen(words, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(words)} failed")
    return f"{usage.ru_utime + usage.ru_stime:.1f} s, {usage.ru_maxrss // 1024} MiB"


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    kinetree = str(Path(sys.argv[1]).resolve())
    print("| File | " + " | ".join(f"`{command[0]}`" for command in COMMANDS) + " |")
    print("| --- " * (len(COMMANDS) + 1) + "|")
    with tempfile.TemporaryDirectory() as folder:
        for shape in ("deep", "wide"):
            for count in (100_000, 1_000_000):
                write_file(Path(folder, "in.gltf"), shape, count)
                cells = [measure([kinetree, *command, "in.gltf"], folder) for command in COMMANDS]
                print(f"| {shape}, {count:,} nodes | " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
