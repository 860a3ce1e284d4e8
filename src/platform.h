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

/* How many threads share a loop at most: one for each core that this process may use. */
size_t threadCount(void);

/* Has helper threads call a task once for each index below count. The caller may do something else
 * meanwhile. Then it must finish the loop: it joins in, and returns when every call has. */
typedef void (*Task)(void *context, size_t index);
struct Loop *beginLoop(size_t count, Task task, void *context);
void finishLoop(struct Loop *loop);

/* All zero is unlocked. */
typedef struct {
    bool held;
} Lock;

void lock(Lock *which);
void unlock(Lock *which);

#ifdef __cplusplus
}
#endif

#endif
