#include "kept.h"

#include "check.h"

#include <stdlib.h>

/* Entries are added at the front and never removed, so only the head needs this lock. */
static Kept *head;
static Lock headLock;

static Kept *findOrAdd(Release kind, int gpu)
{
    lock(&headLock);
    Kept *kept = head;
    while (kept && (kept->release != kind || kept->gpu != gpu))
        kept = kept->next;
    if (!kept && (kept = malloc(sizeof *kept))) {
        *kept = (Kept){.gpu = gpu, .release = kind, .next = head};
        head = kept;
    }
    unlock(&headLock);
    return kept;
}

Status lockKept(Kept **kept, Release kind, size_t bytes)
{
    int gpu = 0;
    TRY(CHECK_CUDA(cudaGetDevice(&gpu)));
    if ((*kept = findOrAdd(kind, gpu))) {
        lock(&(*kept)->lock);
        if ((*kept)->state || ((*kept)->state = calloc(1, bytes)))
            return success();
        unlock(&(*kept)->lock);
    }
    return failure(StatusNoMemory, "malloc failed");
}

Status releaseKept(void)
{
    lock(&headLock);
    Kept *kept = head;
    unlock(&headLock);

    Status status = success();
    for (; kept; kept = kept->next) {
        lock(&kept->lock);
        if (kept->state) {
            status = firstFailure(status, kept->release(kept->state));
            free(kept->state);
            kept->state = NULL;
        }
        unlock(&kept->lock);
    }
    return status;
}
