/* Refuses a size that cannot fit. malloc() often would not, and the system would then kill the
 * program halfway. */
#ifndef MEMORY_LIMIT_H
#define MEMORY_LIMIT_H

#include "status.h"

#include <stddef.h>

/* The bytes that a sample needs. It is a double so that it cannot overflow. */
typedef double (*MemoryNeed)(size_t size, size_t batch);

double availableMemory(void);

/* A refusal says what is needed, what there is, and what would fit. */
Status checkFits(const char *command, MemoryNeed need, size_t size, size_t batch, double available);

Status allocateArray(void **array, size_t count, size_t itemBytes);

#endif
