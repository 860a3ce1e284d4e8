/* The command line. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "status.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { CommandAdd, CommandFft, CommandInfo, CommandCount } Command;
typedef enum { DeviceAuto, DeviceGpu, DeviceCpu } DeviceChoice;

typedef struct {
    bool wanted[CommandCount];
    size_t size, batch; /* 0 when not given */
    DeviceChoice device;
    bool json, help;
} Options;

extern const char usage[];

Status parseOptions(Options *options, int argc, char **argv);

#ifdef __cplusplus
}
#endif

#endif
