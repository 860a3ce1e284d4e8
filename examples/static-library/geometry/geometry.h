#ifndef GEOMETRY_H
#define GEOMETRY_H

#ifdef __cplusplus
extern "C" {
#endif

/* Counts the points of a grid that lie in a circle. Returns NULL, or what went wrong. */
const char *estimatePi(double *pi);

#ifdef __cplusplus
}
#endif

#endif
