#ifndef BULK_COPY_H
#define BULK_COPY_H

#include <stddef.h>

/* memcpy() for a destination that will not be read soon. With SSE2 it uses non-temporal stores,
 * which neither read the destination's old contents nor evict other data from the CPU's cache. */
void copyPastCache(void *to, const void *from, size_t bytes);

#endif
