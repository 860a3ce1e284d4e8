/* The clock, threads, locks and facts about the machine, which C99 lacks. */
#ifndef PLATFORM_H
#define PLATFORM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Seconds on a clock that never steps back. */
double now(void);

double installedMemoryBytes(void);
bool stderrIsTerminal(void);

enum { MaxWorkers = 64 };

/* How many threads are worth using for so many pieces of work: from 1 to MaxWorkers. */
size_t workersFor(size_t pieces);

/* Handles the items from begin up to end. No two tasks run at once with the same worker number. */
typedef void (*Task)(void *context, size_t begin, size_t end, size_t worker);

/* Covers count items, grain at a time, and returns when all are done. Worker numbers are below
 * workersFor(count). Where no thread is to be had, the calling thread does it all. */
void parallelFor(size_t count, size_t grain, Task task, void *context);

/* A thread that holds several takes them in this order. */
typedef enum { PipelineLock, RunLock, PlansLock, ProgressLock, LockCount } Lock;
void lock(Lock which);
void unlock(Lock which);

/* Calls tick from another thread at intervals, until it is stopped. There is one ticker. */
void startTicker(void (*tick)(void), double seconds);
void stopTicker(void);

#ifdef __cplusplus
}
#endif

#endif
