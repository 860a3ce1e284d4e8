#include "memory_limit.h"

#include "platform.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Where Linux says that less is to be had than is installed: in use, or outside this container. */
static const struct {
    const char *file, *label;
    double unit;
} limits[] = {
    {"/proc/meminfo", "MemAvailable:", 1024},
    {"/sys/fs/cgroup/memory.max", "", 1},
    {"/sys/fs/cgroup/memory/memory.limit_in_bytes", "", 1},
};

/* The number after a label at the start of a line, or infinity. */
static double readLimit(const char *path, const char *label)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return INFINITY;
    double value = 0;
    char line[128];
    while (value <= 0 && fgets(line, sizeof line, file)) {
        if (strncmp(line, label, strlen(label)) == 0)
            value = strtod(line + strlen(label), NULL);
    }
    fclose(file);
    return value > 0 ? value : INFINITY;
}

double availableMemory(void)
{
    double bytes = installedMemoryBytes();
    for (size_t i = 0; i < sizeof limits / sizeof *limits; ++i)
        bytes = fmin(bytes, readLimit(limits[i].file, limits[i].label) * limits[i].unit);
    return fmin(bytes, (double)PTRDIFF_MAX);
}

Status checkFits(const char *command, MemoryNeed need, size_t size, size_t batch, double available)
{
    const double needed = need(size, batch);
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

Status allocateArray(void **array, size_t count, size_t itemBytes)
{
    *array = count <= SIZE_MAX / itemBytes ? malloc(count * itemBytes) : NULL;
    if (!*array)
        return failure(StatusNoMemory, "malloc failed for %.0f bytes. Try a smaller --size.",
                       (double)count * (double)itemBytes);
    return success();
}
