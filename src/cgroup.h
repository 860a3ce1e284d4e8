/* Reads the limits that Linux cgroups put on a container or a service. INFINITY means no limit. */
#ifndef CGROUP_H
#define CGROUP_H

#ifdef __cplusplus
extern "C" {
#endif

/* root is the folder that holds /proc and /sys, so it is "" except in tests. */
double cgroupMemoryBytes(const char *root);
double cgroupCores(const char *root);

/* Returns the number after label in folder/file, or INFINITY if it is missing or not positive. */
double readLimit(const char *folder, const char *file, const char *label);

#ifdef __cplusplus
}
#endif

#endif
