/* Functions report failure by returning a Status by value, so threads share no error state. */
#ifndef STATUS_H
#define STATUS_H

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    StatusOk,
    StatusBadArgument,
    StatusNoMemory, /* on the host or on the GPU */
    StatusNoGpu,    /* no GPU can run this program */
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

/* Returns first if it is a failure, else second. Keeps a clean-up from hiding an earlier error. */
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
