"""Measures qmake with cuda.pri beside CMake and Meson, on the same sources with the same flags."""

import argparse
import os
import shutil
import subprocess
import tempfile
from typing import Dict

from measure import CORES, Report, side_by_side
from projects import MAKE, QMAKE, SMALL, THRUST, Project, Tool, cmake, meson, qmake

OURS, BESIDE, PLAIN = "cuda.pri", "other cuda.pri", "plain nvcc"
NINJA_PEER = {"CMake, Ninja": cmake()}
PEERS = {**NINJA_PEER, "Meson": meson()}
MAKEFILES = {"CMake, make": cmake(build=MAKE)}
FOUR = (75, 80, 86, 90)
LEVEL = 0.97  # allows 3% for noise


def ours(*settings: str) -> Dict[str, Tool]:
    """This cuda.pri, and the one that --beside names."""
    return {OURS: qmake(*settings), **({BESIDE: qmake(f"CUDA_PRI={options.beside}")} if options.beside else {})}


def rounds(wanted: int) -> int:
    return min(wanted, options.rounds)


def clean_build(work: str, project: Project, times: int) -> None:
    report.add(work, project.time(project.build, rounds(times), prepare=project.start_afresh))
    project.verify()


def configure() -> None:
    work, project = "configure, 20 files", Project({**ours(), **PEERS}, 20)
    report.add(work, project.time(project.configure, rounds(11), prepare=project.empty))
    report.compare(work, OURS, PEERS, 30)


def growth() -> None:
    work, projects = "configure, 2000 files", {f"{count} files": Project(ours(), count) for count in (2000, 200)}
    times = side_by_side({name: lambda each=each: each.configure(OURS) for name, each in projects.items()}, rounds(7),
                         prepare=lambda name: projects[name].empty(OURS))
    medians = report.add(work, times)
    report.judge(work, "times as long as 200", medians["2000 files"] / medians["200 files"], most=12)


def edits(name: str, project: Project, times: int, **least: float) -> None:
    """Times an edit to a kernel and an edit to host code. Each has the least gain that is wanted."""
    for part in "kernel", "host":
        work = f"{part} edit, {name}"
        report.add(work, project.time_edits(part, rounds(times)))
        report.compare(work, OURS, NINJA_PEER, least[part])


def one_edit() -> None:
    edits("small file", Project({**ours(), **PEERS}, 1), 11, kernel=1.5, host=LEVEL)
    tools = {**ours(), **PEERS, "CMake, --threads": cmake("CUDA_FLAGS=--threads=0")}
    least = 4 if CORES >= 16 else 1.4
    edits("4 architectures", Project(tools, 1, FOUR), 11, kernel=least, host=least)


def thrust_edit() -> None:
    edits("Thrust file", Project({**ours(), **NINJA_PEER}, 1, kernel=THRUST), 5, kernel=2, host=1.4)


def relink() -> None:
    """The plain link is one command that names the runtime alone. cuda.pri's time includes make's."""
    work, project = "relink", Project(ours(), 1)
    project.verify()
    runtime = next(word for word in project.run(OURS, ["make", "cuda-info"]).split() if word.endswith("cudart_static.a"))
    plain = ["g++", "main.o", "kernel0_cuda.o", runtime, "-lrt", "-lpthread", "-ldl", "-o", "plain"]
    links = {tool: lambda tool=tool: project.build(tool) for tool in project.tools}
    medians = report.add(work, side_by_side({**links, "plain": lambda: project.run(OURS, plain)}, 41,
                                            prepare=lambda tool: tool in links and (project.path(tool) / "app").unlink()))
    report.judge(work, "times as long as a plain link", medians[OURS] / medians["plain"], most=1.25)


def clean() -> None:
    work = "clean, 20 files, 4 architectures"
    clean_build(work, Project({**ours(), **PEERS}, 20, FOUR), 5)
    report.compare(work, OURS, PEERS, LEVEL)


def memory() -> None:
    """The peak comes while every core has a file, so Thrust needs no more files than cores. A lone file uses idle cores."""
    for name, kernel, count, sms in [("small", SMALL, 20, FOUR), ("Thrust", THRUST, min(20, CORES), FOUR),
                                     ("Thrust", THRUST, 1, (75,))]:
        project = Project({OURS: qmake(), PLAIN: qmake("CONFIG+=cuda_no_phases")}, count, sms, kernel)
        with_phases, without = (project.peak_bytes(tool) / 2**20 for tool in project.tools)
        project.verify()
        report.judge(f"clean, {count} {name} files, {len(sms)} architectures", f"times the {without:.0f} MiB of plain nvcc",
                     with_phases / without, most=1.5)


def unity() -> None:
    tools = {OURS: qmake("CONFIG+=cuda_unity"), **PEERS, "CMake, unity": cmake("UNITY_BUILD=ON")}
    if [int(part) for part in version("cmake").split(".")[:2]] < [3, 31]:
        print("skipped: CMake has unity builds for CUDA from 3.31")
        del tools["CMake, unity"]
    for count, times in (20, 5), (200, 3):
        work = f"clean, {count} files, cuda_unity"
        clean_build(work, Project(tools, count), times)
        report.compare(work, OURS, PEERS, 6)


def nothing_to_do() -> None:
    work, project = "nothing to do, 200 files", Project({**ours(), **MAKEFILES, **PEERS}, 200)
    project.verify()
    report.add(work, project.time(project.build, 41))
    report.compare(work, OURS, MAKEFILES, 2)


def large() -> None:
    """The C++ project has the same files under another ending."""
    for language, suffix in ("CUDA", "_cuda.o"), ("C++", ".o"):
        project = Project(ours(), 2000, kernel=SMALL if language == "CUDA" else '#include "common.h"\n')
        if language == "C++":
            for source in project.source.glob("*.cu"):
                source.rename(source.with_suffix(".cpp"))
            with open(project.source / "app.pro", "a") as lines:
                lines.write("SOURCES += $$replace(CUDA_SOURCES, cu$, cpp)\nCUDA_SOURCES =\n")
        for tool in project.tools:
            project.seem_built(tool, suffix)
        report.add(f"nothing to do, 2000 {language} files", project.time(project.build, 21))


def second_folder() -> None:
    if not shutil.which("sccache"):
        print("skipped: sccache is not installed")
        return
    cached = qmake("CUDA_LAUNCHER=sccache")
    project = Project({"sccache": cached, "no cache": qmake(), "first folder": cached}, 4, kernel=THRUST)
    with tempfile.TemporaryDirectory() as cache:
        os.environ.update(SCCACHE_DIR=cache, SCCACHE_SERVER_UDS=f"{cache}/socket")
        project.start_afresh("first folder")
        project.build("first folder")
        del project.tools["first folder"]
        clean_build("second folder, 4 Thrust files", project, 3)
        project.run("sccache", ["sccache", "--stop-server"])


def debug() -> None:
    tools = {"release": qmake(), "debug": qmake("CONFIG+=debug"),
             "debug, -lineinfo": qmake("CONFIG+=debug", "NVCCFLAGS=-lineinfo")}
    clean_build("debug, 1 Thrust file", Project(tools, 1, kernel=THRUST), 3)


def version(*command: str) -> str:
    return subprocess.check_output(command if command[1:] else [*command, "--version"], text=True).splitlines()[0].split()[-1]


WORKS = {work.__name__: work
         for work in (one_edit, thrust_edit, relink, clean, unity, configure, nothing_to_do, large, second_folder,
                      debug, memory, growth)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=WORKS, default=WORKS)
    parser.add_argument("--rounds", type=int, default=11, help="the most rounds that a slow step gets")
    parser.add_argument("--beside", metavar="CUDA_PRI", help="the full path of another cuda.pri, to compare with")
    options = parser.parse_args()

    os.environ.update(CCACHE_DISABLE="1", CC="gcc", CXX="g++", CUDACXX="nvcc")  # the same compilers for all, uncached
    report = Report("{} cores, qmake {}, CMake {}, Meson {}, Ninja {}, make {}".format(
        CORES, version(QMAKE, "-query", "QT_VERSION"), *map(version, ("cmake", "meson", "ninja", "make"))))
    for chosen in options.only:
        WORKS[chosen]()
    for work, medians in report.medians.items():
        if BESIDE in medians:
            report.compare(work, OURS, [BESIDE], LEVEL)
    report.finish("builds")
