"""Checks that `pip install .` needs no compiler on the systems in docs/installing.md. See docs/testing.md."""

import os
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from typing import NamedTuple

from checkout import ROOT, UV
from packaging.requirements import Requirement

_MACOS_KERNELS = {"12": 21, "13": 22, "14": 23, "15": 24}
_INTEL = ("Intel", "x64")


class System(NamedTuple):
    name: str
    processor: str
    python: str
    imports_maps: bool

    @property
    def version(self) -> str:
        """That of macOS, or of Linux's glibc."""
        return re.findall(r"[\d.]+", self.name)[0]

    @property
    def target(self) -> str:
        """As uv names it."""
        machine = "x86_64" if self.processor in _INTEL else "aarch64"
        linux = f"manylinux_{self.version.replace('.', '_')}"
        family = {"Windows": "pc-windows-msvc", "macOS": "apple-darwin"}.get(self.name.split()[0], linux)
        return f"{machine}-{family}"

    @property
    def markers(self) -> dict[str, str]:
        """What our requirements ask about. uv does not know a kernel's version, so we evaluate them."""
        kernel = _MACOS_KERNELS[self.version] if self.name.startswith("macOS") else None
        return {
            "python_version": self.python,
            "platform_machine": "x86_64" if self.processor in _INTEL else "arm64",
            "platform_version": f"Darwin Kernel Version {kernel}.6.0: root:xnu" if kernel else "",
        }


def systems() -> Iterator[System]:
    """Each system and Python in the manual's table."""
    manual = (ROOT / "docs" / "installing.md").read_text("utf-8")
    rows = re.findall(
        r"^\| (.+) \| (.+) \| 3\.(\d+) to 3\.(\d+) \| 3\.\d+ to 3\.(\d+) \|$", manual, re.MULTILINE
    )
    for name, processors, oldest, newest, newest_for_maps in rows:
        for processor in processors.split(", "):
            for minor in range(int(oldest), int(newest) + 1):
                yield System(name, processor, f"3.{minor}", minor <= int(newest_for_maps))


def requirements(system: System) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    listed = map(Requirement, project["dependencies"])
    return [
        f"{one.name}{one.specifier}"
        for one in listed
        if not one.marker or one.marker.evaluate(system.markers)
    ]


def faults(system: System) -> list[str]:
    wanted = requirements(system)
    # Like pip, uv takes the newest release whether or not it has a wheel, and lists the wheels that fit.
    target = ["--python-platform", system.target, "--python-version", system.python]
    result = subprocess.run(
        [*UV, "pip", "compile", "-", "--format", "pylock.toml", *target],
        input="\n".join(wanted),
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": f"{system.version}.0"},
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode:
        return [result.stderr.strip()]
    chosen = tomllib.loads(result.stdout)["packages"]
    found = [f"{one['name']} {one['version']} has no wheel" for one in chosen if not one.get("wheels")]
    if any(one["name"] == "pyproj" for one in chosen) != system.imports_maps:
        found.append("the manual is wrong about map import")
    return found


def main() -> int:
    failed = False
    for system in systems():
        found = faults(system)
        failed |= bool(found)
        print(
            f"{system.name}, {system.processor}, Python {system.python}: {'; '.join(found) or 'ok'}",
            flush=True,
        )
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
