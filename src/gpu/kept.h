/* State that lasts from one call to the next, such as buffers and plans. Each GPU has its own, and
 * gpuRelease() frees it all. */
#ifndef KEPT_H
#define KEPT_H

#include "platform.h"
#include "status.h"

/* Frees what a state holds. The function also stands for that kind of state. */
typedef Status (*Release)(void *state);

typedef struct Kept {
    void *state;
    Lock lock;
    int gpu;
    Release release;
    struct Kept *next;
} Kept;

/* Locks the current GPU's state of one kind, which starts as so many zero bytes. On success the
 * caller must unlock it. */
Status lockKept(Kept **kept, Release kind, size_t bytes);

/* Frees every GPU's state, of every kind. */
Status releaseKept(void);

#endif
