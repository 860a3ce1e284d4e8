#include "cli.h"

#include "cgroup.h"

#include <math.h>
#include <stdlib.h>

#ifdef _WIN32
#include <windows.h>

double availableMemory(void)
{
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    GlobalMemoryStatusEx(&memory);
    return (double)memory.ullTotalPhys;
}
#else
#include <sys/resource.h>
#include <unistd.h>

static double bytesInUse(const char *label)
{
    const double kibibytes = readLimit("/proc/self", "status", label);
    return isinf(kibibytes) ? 0 : 1024 * kibibytes;
}

/* The bytes left under a ulimit, after what is in use and 9 MiB for each thread's stack. */
static double bytesLeftUnder(int resource, const char *label)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return (double)limit.rlim_cur - bytesInUse(label) - (double)(threadCount() + 1) * (9 << 20);
}

double availableMemory(void)
{
    const double limits[] = {
        (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE),
        1024 * readLimit("/proc", "meminfo", "MemAvailable:"),
        cgroupMemoryBytes("") - bytesInUse("VmRSS:"),
        bytesLeftUnder(RLIMIT_AS, "VmSize:"),
        bytesLeftUnder(RLIMIT_DATA, "VmData:"),
    };
    double bytes = (double)PTRDIFF_MAX;
    for (size_t i = 0; i < sizeof limits / sizeof *limits; ++i)
        bytes = fmin(bytes, limits[i]);
    return fmax(bytes, 0);
}
#endif

Status checkFits(const char *command, MemoryNeed need, size_t size, size_t batch)
{
    const double needed = need(size, batch), available = availableMemory();
    if (needed <= available)
        return success();

    /* Bisect for the largest batch that fits or, if not even one row does, the largest size. */
    const bool rowFits = need(size, 1) <= available;
    size_t fits = 0, tooLarge = rowFits ? batch : size;
    while (tooLarge - fits > 1) {
        const size_t middle = fits + (tooLarge - fits) / 2;
        if ((rowFits ? need(size, middle) : need(middle, 1)) <= available)
            fits = middle;
        else
            tooLarge = middle;
    }

    const double gibibyte = 1 << 30;
    return failure(StatusNoMemory,
                   "%s at this size needs %.2f GiB of memory, and %.2f GiB is available. "
                   "The limit is --%s %zu%s.",
                   command, needed / gibibyte, available / gibibyte, rowFits ? "batch" : "size",
                   fits, !rowFits && batch > 1 ? " with --batch 1" : "");
}

static void *arrays[64];
static size_t arrayCount;

Status allocateArray(void **array, size_t count, size_t itemBytes)
{
    if (arrayCount == sizeof arrays / sizeof *arrays)
        return failure(StatusFailed, "a sample may have at most %zu arrays", arrayCount);
    *array = count <= SIZE_MAX / itemBytes ? malloc(count * itemBytes) : NULL;
    if (!*array)
        return failure(StatusNoMemory, "malloc failed for %.0f bytes. Try a smaller --size.",
                       (double)count * (double)itemBytes);
    beginStep("preparing the arrays");
    arrays[arrayCount++] = FILL_WITH_NAN((char *)*array, count * itemBytes);
    return success();
}

void freeArrays(void)
{
    while (arrayCount > 0)
        free(arrays[--arrayCount]);
}
