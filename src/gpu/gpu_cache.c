#include "gpu_cache.h"

#include "check.h"

#include <stdlib.h>

/* Entries are added at the front and never removed, so only the head needs this lock. */
static GpuCache *head;
static Lock headLock;

static GpuCache *findOrAdd(Release release, int gpu)
{
    lock(&headLock);
    GpuCache *cache = head;
    while (cache && (cache->release != release || cache->gpu != gpu))
        cache = cache->next;
    if (!cache && (cache = malloc(sizeof *cache))) {
        *cache = (GpuCache){.gpu = gpu, .release = release, .next = head};
        head = cache;
    }
    unlock(&headLock);
    return cache;
}

Status lockGpuCache(GpuCache **cache, Release release, size_t bytes)
{
    int gpu = 0;
    TRY(CHECK_CUDA(cudaGetDevice(&gpu)));
    if ((*cache = findOrAdd(release, gpu))) {
        lock(&(*cache)->lock);
        if ((*cache)->state || ((*cache)->state = calloc(1, bytes)))
            return success();
        unlock(&(*cache)->lock);
    }
    return failure(StatusNoMemory, "malloc failed");
}

Status releaseGpuCaches(void)
{
    lock(&headLock);
    GpuCache *cache = head;
    unlock(&headLock);

    Status status = success();
    for (; cache; cache = cache->next) {
        lock(&cache->lock);
        if (cache->state) {
            status = firstFailure(status, cache->release(cache->state));
            free(cache->state);
            cache->state = NULL;
        }
        unlock(&cache->lock);
    }
    return status;
}
