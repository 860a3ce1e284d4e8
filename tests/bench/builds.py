"""Measures qmake with cuda.pri beside CMake and Meson, on the same sources with the same flags."""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from measure import CORES, Report, side_by_side

ROOT = Path(__file__).resolve().parents[2]
OURS = "cuda.pri"
QMAKE = os.environ.get("QMAKE", "qmake")
MAKE, NINJA = ["make", f"-j{CORES}"], ["ninja", f"-j{CORES}"]
SOURCE = "../source"

# How each configures, and how it builds.
TOOLS = {
    OURS: ([QMAKE, f"{SOURCE}/app.pro"], MAKE),
    "CMake, make": (["cmake", "-G", "Unix Makefiles", SOURCE], MAKE),
    "CMake, Ninja": (["cmake", "-G", "Ninja", SOURCE], NINJA),
    "Meson": (["meson", "setup", "--buildtype=plain", ".", SOURCE], NINJA),
}
PEERS = list(TOOLS)[1:]

KERNEL = """#include "common.h"
__global__ void scale{0}(float *x) {{ x[threadIdx.x] *= FACTOR + {0}; }}
extern "C" int run{0}(float *x) {{ if (x) scale{0}<<<1, 32>>>(x); return {1}; }}
"""


def project_files(kernels):
    return {
        "app.pro": f"""CONFIG -= qt app_bundle warn_on
include("{ROOT}/cuda.pri")
CUDA_ARCH = 75
SOURCES += main.c
CUDA_SOURCES += {" ".join(kernels)}
""",
        "CMakeLists.txt": f"""cmake_minimum_required(VERSION 3.18)
set(CMAKE_CUDA_ARCHITECTURES 75)
project(app C CXX CUDA)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-O2)
add_executable(app main.c {" ".join(kernels)})
""",
        "meson.build": f"""project('app', 'c', 'cpp', 'cuda')
executable('app', 'main.c', {kernels}, c_args: ['-O2', '-fPIC'],
           cuda_args: ['-O2', '-Xcompiler=-fPIC', '-gencode=arch=compute_75,code=sm_75',
                       '-gencode=arch=compute_75,code=compute_75'])
""",
    }


class Project:
    """A C program that adds up what its .cu files return, with a build folder for each tool."""

    def __init__(self, folder, count):
        self.folder, self.count, self.edits = Path(folder, str(count)), count, 0
        self.source = self.folder / "source"
        self.source.mkdir(parents=True)
        kernels = {f"kernel{i}.cu": KERNEL.format(i, 1) for i in range(count)}
        declarations = "".join(f"int run{i}(float *);\n" for i in range(count))
        total = " + ".join(f"run{i}(0)" for i in range(count))
        main = f'#include <stdio.h>\n{declarations}int main(void) {{ printf("%d", {total}); return 0; }}\n'
        files = {**kernels, **project_files(list(kernels)), "main.c": main, "common.h": "#define FACTOR 2\n"}
        for name, text in files.items():
            (self.source / name).write_text(text)

    def path(self, tool):
        return self.folder / str(list(TOOLS).index(tool))

    def run(self, tool, command):
        result = subprocess.run(command, cwd=self.path(tool), capture_output=True, text=True)
        if result.returncode:
            raise SystemExit(f"{tool} failed:\n{result.stdout}{result.stderr}")
        return result.stdout

    def empty(self, tool):
        shutil.rmtree(self.path(tool), ignore_errors=True)
        self.path(tool).mkdir()

    def configure(self, tool):
        self.run(tool, TOOLS[tool][0])

    def build(self, tool):
        self.run(tool, TOOLS[tool][1])

    def start_afresh(self, tool):
        self.empty(tool)
        self.configure(tool)

    def edit(self, _tool):
        self.edits += 1
        (self.source / "kernel0.cu").write_text(KERNEL.format(0, 1 + self.edits))

    def verify(self):
        for tool in TOOLS:
            self.build(tool)
            if self.run(tool, ["./app"]) != str(self.count + self.edits):
                raise SystemExit(f"{tool} built a wrong program")

    def time(self, step, rounds, **options):
        return side_by_side({tool: lambda tool=tool: step(tool) for tool in TOOLS}, rounds, **options)


def measure(report, project):
    files = f"{project.count} file{'s' * (project.count > 1)}"
    report.add(f"configure, {files}", project.time(project.configure, 7, prepare=project.empty))
    report.compare(f"configure, {files}", OURS, PEERS, 15)

    rounds = max(3, min(11, 100 // project.count))
    report.add(f"clean build, {files}", project.time(project.build, rounds, prepare=project.start_afresh))
    project.verify()
    report.add(f"one edit, {files}", project.time(project.build, 11, prepare=project.edit))
    project.verify()
    for work in "clean build", "one edit":
        report.compare(f"{work}, {files}", OURS, PEERS, 0.97)  # allows 3% for noise

    report.add(f"no-op, {files}", project.time(project.build, 41))
    report.compare(f"no-op, {files}", OURS, ["CMake, make"], 2)


def growth(report, folder):
    projects = {f"{count} files": Project(folder, count) for count in (200, 2000)}
    times = side_by_side({name: lambda each=each: each.configure(OURS) for name, each in projects.items()}, 7,
                         prepare=lambda name: projects[name].empty(OURS))
    work = "configure, 2000 files"
    medians = report.add(work, times)
    report.judge(work, "times as long as 200", medians["2000 files"] / medians["200 files"], most=12)


def versions():
    lines = [subprocess.check_output(command, text=True).splitlines()[0].split()[-1] for command in
             ([QMAKE, "-query", "QT_VERSION"], *([tool, "--version"] for tool in ("cmake", "meson", "ninja", "make")))]
    return "{} cores, qmake {}, CMake {}, Meson {}, Ninja {}, make {}".format(CORES, *lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, nargs="+", default=[1, 20, 200], help="the sizes of project")
    options = parser.parse_args()
    os.environ["CCACHE_DISABLE"] = "1"  # Meson uses ccache unasked
    report = Report(versions())
    for count in options.files:
        with tempfile.TemporaryDirectory() as folder:
            measure(report, Project(folder, count))
    with tempfile.TemporaryDirectory() as folder:
        growth(report, folder)
    report.finish("builds")


if __name__ == "__main__":
    main()
