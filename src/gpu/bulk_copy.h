#ifndef BULK_COPY_H
#define BULK_COPY_H

#include <stddef.h>

/* memcpy for a destination that will not be read soon. Where the processor can, it writes straight
 * to memory: the old contents are not fetched first, and nothing is pushed out of the cache. */
void copyPastCache(void *to, const void *from, size_t bytes);

#endif
