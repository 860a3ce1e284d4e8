/* The limits that Linux puts on a container or a service. Where there is none, they are infinite.
 */
#ifndef CGROUP_H
#define CGROUP_H

#ifdef __cplusplus
extern "C" {
#endif

/* root is the folder that holds /proc and /sys, so it is "" except in tests. */
double cgroupMemoryBytes(const char *root);
double cgroupCores(const char *root);

/* The number that follows a label in a file, if it is positive. */
double readLimit(const char *folder, const char *file, const char *label);

#ifdef __cplusplus
}
#endif

#endif
