/* How every function here reports failure: by value, so that threads share nothing. */
#ifndef STATUS_H
#define STATUS_H

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    StatusOk,
    StatusBadArgument,
    StatusNoMemory, /* on the host or on the GPU */
    StatusNoGpu,    /* none that can run this program */
    StatusFailed
} StatusCode;

typedef struct {
    StatusCode code;
    char message[380]; /* what failed and why; empty on success */
} Status;

Status success(void);

#ifdef __GNUC__
__attribute__((format(printf, 2, 3)))
#endif
Status
failure(StatusCode code, const char *format, ...);

/* For cleaning up after a step: the step's failure matters more than the clean-up's. */
Status firstFailure(Status first, Status second);

/* Returns from the calling function if a step fails. */
#define TRY(step)                                                                                  \
    do {                                                                                           \
        const Status tried = (step);                                                               \
        if (tried.code != StatusOk)                                                                \
            return tried;                                                                          \
    } while (0)

#ifdef __cplusplus
}
#endif

#endif
