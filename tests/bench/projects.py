"""Writes one CUDA program as a project for qmake, CMake and Meson, and builds it with each."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Callable, Dict, List, NamedTuple, Sequence

from measure import CORES, side_by_side

ROOT = Path(__file__).resolve().parents[2]
QMAKE = os.environ.get("QMAKE", "qmake")
MAKE, NINJA = ["make", f"-j{CORES}"], ["ninja", f"-j{CORES}"]
SOURCE = "../source"

# Each has a number, a value for its host code to return, and a value for its kernel.
SMALL = """#include "common.h"
__global__ void scale{0}(float *x) {{ x[threadIdx.x] *= FACTOR + {2}; }}
extern "C" int run{0}(float *x) {{ if (x) scale{0}<<<1, 32>>>(x); return {1}; }}
"""
THRUST = """#include <thrust/execution_policy.h>
#include <thrust/sort.h>
__global__ void scale{0}(float *x) {{ x[threadIdx.x] *= 2 + {2}; }}
extern "C" int run{0}(float *x) {{
    if (x) thrust::sort(thrust::device, x, x + 1000 + {0}), scale{0}<<<1, 32>>>(x);
    return {1};
}}
"""


class Tool(NamedTuple):
    configure: List[str]
    build: List[str]


def qmake(*settings: str) -> Tool:
    return Tool([QMAKE, f"{SOURCE}/app.pro", *settings], MAKE)


def cmake(*settings: str, build: List[str] = NINJA) -> Tool:
    generator = "Ninja" if build is NINJA else "Unix Makefiles"
    return Tool(["cmake", "-G", generator, SOURCE, *(f"-DCMAKE_{each}" for each in settings)], build)


def meson() -> Tool:
    return Tool(["meson", "setup", "--buildtype=plain", f"--native-file={SOURCE}/compilers.ini", ".", SOURCE], NINJA)


def project_files(kernels: List[str], sms: Sequence[int]) -> Dict[str, str]:
    """All three build machine code for each architecture, and PTX for the last."""
    codes = [f"arch=compute_{sm},code=sm_{sm}" for sm in sms] + [f"arch=compute_{sms[-1]},code=compute_{sms[-1]}"]
    return {
        "app.pro": f"""CONFIG -= qt app_bundle warn_on
!defined(CUDA_PRI, var): CUDA_PRI = "{ROOT}/cuda.pri"
include($$CUDA_PRI)
CUDA_ARCH = {" ".join(map(str, sms))}
SOURCES += main.c
CUDA_SOURCES += {" ".join(kernels)}
""",
        "CMakeLists.txt": f"""cmake_minimum_required(VERSION 3.24)
set(CMAKE_CUDA_ARCHITECTURES {"-real ".join(map(str, sms))})
project(app C CXX CUDA)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-O2)
add_executable(app main.c {" ".join(kernels)})
""",
        "meson.build": f"""project('app', 'c', 'cpp', 'cuda')
executable('app', 'main.c', {kernels}, c_args: ['-O2', '-fPIC'],
           cuda_args: {["-O2", "-Xcompiler=-fPIC", *(f"-gencode={code}" for code in codes)]})
""",
        # Meson puts ccache or sccache before any compiler that it has to look for.
        "compilers.ini": "[binaries]\nc = 'gcc'\ncpp = 'g++'\ncuda = 'nvcc'\n",
    }


def resident_bytes(session: int) -> int:
    """The memory that a session's processes have to themselves."""
    pages = 0
    for process in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):
            if os.getsid(int(process)) == session:
                _, resident, shared = Path("/proc", process, "statm").read_text().split()[:3]
                pages += int(resident) - int(shared)
    return pages * os.sysconf("SC_PAGESIZE")


class Project:
    """A C program that adds up what its .cu files return, with a build folder for each tool."""

    def __init__(self, tools: Dict[str, Tool], count: int, sms: Sequence[int] = (75,), kernel: str = SMALL):
        self.tools, self.count, self.kernel = tools, count, kernel
        self.edits = {"host": 0, "kernel": 0}
        self.folder = tempfile.TemporaryDirectory()
        self.source = Path(self.folder.name, "source")
        self.source.mkdir()
        kernels = {f"kernel{i}.cu": kernel.format(i, 1, i) for i in range(count)}
        declarations = "".join(f"int run{i}(float *);\n" for i in range(count))
        total = " + ".join(f"run{i}(0)" for i in range(count))
        main = f'#include <stdio.h>\n{declarations}int main(void) {{ printf("%d", {total}); return 0; }}\n'
        files = {**kernels, **project_files(list(kernels), sms), "main.c": main, "common.h": "#define FACTOR 2\n"}
        for name, text in files.items():
            (self.source / name).write_text(text)

    def path(self, tool: str) -> Path:
        return self.source.with_name(str(list(self.tools).index(tool)))

    def run(self, tool: str, command: List[str]) -> str:
        result = subprocess.run(command, cwd=self.path(tool), capture_output=True, text=True)
        if result.returncode:
            raise SystemExit(f"{tool} failed:\n{result.stdout}{result.stderr}")
        return result.stdout

    def empty(self, tool: str) -> None:
        shutil.rmtree(self.path(tool), ignore_errors=True)
        self.path(tool).mkdir()

    def configure(self, tool: str) -> None:
        self.run(tool, self.tools[tool].configure)

    def build(self, tool: str) -> None:
        self.run(tool, self.tools[tool].build)

    def start_afresh(self, tool: str) -> None:
        self.empty(tool)
        self.configure(tool)

    def seem_built(self, tool: str, suffix: str) -> None:
        """Compiles the first source with qmake's Makefile, and copies the result for the rest. The program is an empty file."""
        folder = self.path(tool)
        self.start_afresh(tool)
        self.run(tool, ["make", "main.o", f"kernel0{suffix}"])
        for made in sorted(folder.glob(f"kernel0{suffix}*"), reverse=True):
            for i in range(1, self.count):
                copy = folder / made.name.replace("kernel0", f"kernel{i}")
                copy.write_bytes(made.read_bytes().replace(b"kernel0", b"kernel%d" % i))
        (folder / "app").touch()
        self.run(tool, ["make", "--question"])

    def edit(self, part: str) -> None:
        """Changes a number in the "host" or the "kernel" part of the first source."""
        self.edits[part] += 1
        (self.source / "kernel0.cu").write_text(self.kernel.format(0, 1 + self.edits["host"], self.edits["kernel"]))

    def verify(self) -> None:
        for tool in self.tools:
            if not self.path(tool).exists():
                self.start_afresh(tool)
            self.build(tool)
            if self.run(tool, ["./app"]) != str(self.count + self.edits["host"]):
                raise SystemExit(f"{tool} built a wrong program")
            if any("ccache" in rules.read_text() for rules in self.path(tool).glob("*.ninja")):
                raise SystemExit(f"{tool} uses a compiler cache that it was not given")

    def time(self, step: Callable[[str], None], rounds: int, **options: Callable[[str], None]) -> Dict[str, List[float]]:
        return side_by_side({tool: lambda tool=tool: step(tool) for tool in self.tools}, rounds, **options)

    def time_edits(self, part: str, rounds: int) -> Dict[str, List[float]]:
        """Checks that each edit changed the program. Without a GPU, that is all that can be seen of a kernel's edit."""
        self.verify()
        programs: List[bytes] = []

        def edit(tool: str) -> None:
            programs.append((self.path(tool) / "app").read_bytes())
            self.edit(part)

        times = self.time(self.build, rounds, prepare=edit)
        self.verify()
        if len(set(programs)) != len(programs):
            raise SystemExit(f"an edit to the {part} code did not reach the program")
        return times

    def peak_bytes(self, tool: str) -> int:
        """Of a clean build. Looking takes time, so this build is not timed."""
        self.start_afresh(tool)
        peak = 0
        with subprocess.Popen(self.tools[tool].build, cwd=self.path(tool), stdout=subprocess.DEVNULL,
                              start_new_session=True) as build:
            while build.poll() is None:
                peak = max(peak, resident_bytes(build.pid))
                time.sleep(0.02)
        return peak
