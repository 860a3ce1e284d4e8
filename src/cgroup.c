#include "cgroup.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TextSize = 4096 };

/* Reads folder/file into text, which is left empty if the file does not exist. */
static void readText(char text[TextSize], const char *folder, const char *file)
{
    snprintf(text, TextSize, "%s/%s", folder, file);
    FILE *stream = fopen(text, "r");
    text[stream ? fread(text, 1, TextSize - 1, stream) : 0] = '\0';
    if (stream)
        fclose(stream);
}

double readLimit(const char *folder, const char *file, const char *label)
{
    char text[TextSize];
    readText(text, folder, file);
    const char *found = strstr(text, label);
    const double value = found ? strtod(found + strlen(label), NULL) : 0;
    return value > 0 ? value : INFINITY;
}

/* Each limit has one name in cgroups v2, and another in v1. */
static double memoryIn(const char *group)
{
    return fmin(readLimit(group, "memory.max", ""), readLimit(group, "memory.limit_in_bytes", ""));
}

/* Cores = CPU time quota / period. Missing files give INFINITY / INFINITY, a NaN fmin() ignores. */
static double coresIn(const char *group)
{
    return fmin(readLimit(group, "cpu.max", "") / readLimit(group, "cpu.max", " "),
                readLimit(group, "cpu.cfs_quota_us", "")
                    / readLimit(group, "cpu.cfs_period_us", ""));
}

/* Returns the lowest limitIn() of this process's cgroups and their parents, which also apply. */
static double lowestLimit(const char *root, double (*limitIn)(const char *group))
{
    char lines[TextSize], group[TextSize];
    double limit = INFINITY;
    readText(lines, root, "proc/self/cgroup");

    /* Each hierarchy has a line, such as "4:memory:/outer/inner", or "0::/outer/inner" in v2. */
    for (char *line = lines, *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
        const char *name = line + strcspn(line, ":\n") + 1, *path = name + strcspn(name, ":") + 1;
        for (const char *cut = path; cut <= end; ++cut) {
            snprintf(group, sizeof group, "%s/sys/fs/cgroup/%.*s%.*s", root, (int)(path - name - 1),
                     name, (int)(cut - path), path);
            if (*cut == '/' || cut == end)
                limit = fmin(limit, limitIn(group));
        }
    }
    return limit;
}

double cgroupMemoryBytes(const char *root)
{
    return lowestLimit(root, memoryIn);
}

double cgroupCores(const char *root)
{
    return ceil(lowestLimit(root, coresIn));
}
