/* State that lasts from one call to the next, such as buffers and plans. Each GPU has its own, and
 * gpuRelease() frees it all. */
#ifndef GPU_CACHE_H
#define GPU_CACHE_H

#include "platform.h"
#include "status.h"

/* Frees what a state holds. The function's address is also the key for that kind of state. */
typedef Status (*Release)(void *state);

typedef struct GpuCache {
    void *state;
    Lock lock;
    int gpu;
    Release release;
    struct GpuCache *next;
} GpuCache;

/* Finds and locks the current GPU's cache for this release function. On first use, its state is
 * `bytes` bytes of zeros. On success the caller must call unlock(&(*cache)->lock). */
Status lockGpuCache(GpuCache **cache, Release release, size_t bytes);

/* Frees every GPU's state, of every kind. */
Status releaseGpuCaches(void);

#endif
