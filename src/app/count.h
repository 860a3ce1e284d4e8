/* Reads a count as people write one. */
#ifndef COUNT_H
#define COUNT_H

#include "status.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Takes 1048576, 1,048,576, 1e6, 2^20, 1M or 1.5k, where K, M, G and T are powers of 1024.
 * The option's name is for the message. */
Status parseCount(size_t *count, const char *option, const char *text);

#ifdef __cplusplus
}
#endif

#endif
