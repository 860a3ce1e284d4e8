/* The clock, threads and locks, which C99 lacks. */
#ifndef PLATFORM_H
#define PLATFORM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Seconds on a clock that never steps back. */
double now(void);

/* The most threads that work on a loop: one for each core that this process may use, up to 64. */
size_t threadCount(void);

/* A parallel for loop. beginLoop() starts helper threads calling task(context, index) for each
 * index below count, and the caller may do other work meanwhile. The caller must then call
 * finishLoop(), which runs the remaining indices too and returns when all are done. */
typedef void (*Task)(void *context, size_t index);
struct Loop *beginLoop(size_t count, Task task, void *context);
void finishLoop(struct Loop *loop);

/* A mutex. A zero-initialised Lock is unlocked and ready to use. */
typedef struct {
    bool held;
} Lock;

void lock(Lock *which);
void unlock(Lock *which);

#ifdef __cplusplus
}
#endif

#endif
