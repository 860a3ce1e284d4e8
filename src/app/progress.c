#include "progress.h"

#include <stdio.h>

static const double quietSeconds = 0.5, tickSeconds = 0.1;

/* Guarded by ProgressLock while the ticker runs. */
static struct {
    double start;
    const char *name;
    size_t done, count;
    int width; /* of the line that is on the screen */
} progress;

static void draw(void)
{
    lock(ProgressLock);
    const double seconds = now() - progress.start;
    if (progress.name && seconds >= quietSeconds) {
        char percent[16] = "", line[80];
        if (progress.count > 0)
            snprintf(percent, sizeof percent, " %.0f%%",
                     100 * (double)progress.done / (double)progress.count);
        const int width =
            snprintf(line, sizeof line, "%.0f s  %s%s", seconds, progress.name, percent);
        fprintf(stderr, "\r%-*s", progress.width, line);
        progress.width = width;
    }
    unlock(ProgressLock);
}

void startProgress(void)
{
    progress.start = now();
    progress.name = NULL;
    progress.width = 0;
    if (stderrIsTerminal())
        startTicker(draw, tickSeconds);
}

void stopProgress(void)
{
    stopTicker();
    if (progress.width > 0)
        fprintf(stderr, "\r%*s\r", progress.width, "");
}

static void setStep(const char *name, size_t count)
{
    lock(ProgressLock);
    progress.name = name;
    progress.done = 0;
    progress.count = count;
    unlock(ProgressLock);
}

void beginStep(const char *name)
{
    setStep(name, 0);
}

typedef struct {
    Task task;
    void *context;
} Counted;

static void countTask(void *context, size_t begin, size_t end, size_t worker)
{
    const Counted *counted = context;
    counted->task(counted->context, begin, end, worker);
    lock(ProgressLock);
    progress.done += end - begin;
    unlock(ProgressLock);
}

void runStep(const char *name, size_t count, size_t grain, Task task, void *context)
{
    Counted counted = {task, context};
    setStep(name, count);
    parallelFor(count, grain, countTask, &counted);
}
