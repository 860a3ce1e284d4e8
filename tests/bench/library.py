"""Calls the library that bench.pro builds, and makes arrays in each kind of memory."""

import ctypes
import os
from concurrent.futures import ThreadPoolExecutor

import numpy

from measure import CORES

libc = ctypes.CDLL(None)
libc.malloc.restype = ctypes.c_void_p


class Status(ctypes.Structure):
    _fields_ = [("code", ctypes.c_int), ("message", ctypes.c_char * 380)]


class Library:
    def __init__(self, path):
        self.functions = ctypes.CDLL(os.path.abspath(path))

    def bind(self, name, *arguments):
        """Gives a call that is ready to be timed. Arrays, addresses and counts each pass as a word."""
        function = getattr(self.functions, name)
        function.restype = Status
        words = [ctypes.c_ssize_t(each.ctypes.data if isinstance(each, numpy.ndarray) else each) for each in arguments]

        def call():
            status = function(*words)
            if status.code:
                raise SystemExit(f"{name}: {status.message.decode()}")
        return call

    def call(self, name, *arguments):
        self.bind(name, *arguments)()

    def result(self, name, *arguments):
        """For a function that answers through its first argument."""
        word = numpy.zeros(1, numpy.uintp)
        self.call(name, word, *arguments)
        return int(word[0])

    def pinned(self, count):
        return doubles_at(self.result("gpuAllocatePinned", 8 * count), count)

    def on_device(self, count):
        return self.result("allocateOnDevice", 8 * count)


def doubles_at(address, count):
    return numpy.frombuffer((ctypes.c_double * count).from_address(address))


def from_malloc(count):
    """numpy's own arrays ask for huge pages, which a C program's do not."""
    address = libc.malloc(ctypes.c_size_t(8 * count))
    if not address:
        raise SystemExit(f"no memory for {count} doubles; choose a smaller --power")
    return doubles_at(address, count)


def in_blocks(function, *arrays):
    """Applies a function to matching runs of rows, on every core."""
    step = max(1, len(arrays[0]) * 2**20 // arrays[0].size)
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(lambda at: function(*(each[at:at + step] for each in arrays)),
                             range(0, len(arrays[0]), step)))


def randomise(array):
    in_blocks(lambda block: numpy.random.default_rng().random(out=block, dtype=block.dtype), array)
    return array
