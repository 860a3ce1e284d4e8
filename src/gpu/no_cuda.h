#ifndef NO_CUDA_H
#define NO_CUDA_H

#include "status.h"

/* What every GPU function returns in a build without CUDA. */
Status builtWithoutCuda(void);

#endif
