#ifndef GEOMETRY_H
#define GEOMETRY_H

#ifdef __cplusplus
extern "C" {
#endif

/* Estimates pi by counting the grid points inside a circle. Returns NULL, or what went wrong. */
const char *estimatePi(double *pi);

#ifdef __cplusplus
}
#endif

#endif
