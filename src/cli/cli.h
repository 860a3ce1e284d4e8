/* All that main.c needs to be a command-line program. */
#ifndef CLI_H
#define CLI_H

#include "platform.h"
#include "samples.h"

#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define LIKE_PRINTF(text, values) __attribute__((format(printf, text, values)))
#else
#define LIKE_PRINTF(text, values)
#endif

/* The command line: options.cpp */

typedef struct {
    const char *name, *help;
} Command;

typedef enum { DeviceAuto, DeviceGpu, DeviceCpu } DeviceChoice;

typedef struct {
    size_t size, batch; /* 0 when not given */
    DeviceChoice device;
    bool help; /* was asked for, and has been printed */
} Options;

/* The commands end with a NULL name. "info" is added to them. */
Status parseOptions(Options *options, const Command *commands, int argc, char **argv);
bool wanted(const char *command);

/* Takes 1048576, 1,048,576, 1e6, 2^20, 1M or 1.5k. The option's name is for the message. */
Status parseCount(size_t *count, const char *option, const char *text);

/* The device: device.c */

void chooseDevice(DeviceChoice choice);
bool usingGpu(void);
const char *deviceName(void);

/* Says which device was chosen and why, or fails if a GPU was required and there is none. */
Status reportDevice(void);
Status reportSystem(void);

/* In seconds. What did not run is zero. */
typedef struct {
    GpuTimes firstCall, gpu;
    double cpu;
} Timings;

void reportTimings(const Timings *timings);

/* Makes a call that only a GPU can serve, or fails with the reason why none is in use. In a build
 * without CUDA the call is left out, so the program links without the function. */
#ifdef HAVE_CUDA
#define ON_GPU(call) (usingGpu() ? (call) : noGpuFor(#call))
#else
#define ON_GPU(call) ((void)sizeof(call), noGpuFor(#call))
#endif
Status noGpuFor(const char *call);

/* A sample's arrays: memory.c */

/* Points an array at count items, which last until the sample ends. They start spoilt. */
#define ALLOCATE(array, count) allocateArray((void **)&(array), count, sizeof *(array))
Status allocateArray(void **array, size_t count, size_t itemBytes);
void freeArrays(void);

/* Makes every number NaN, so that one that is never written cannot pass for a right one. */
#define SPOIL(array, count) memset(array, 0xff, (count) * sizeof *(array))

/* From -1 up to 1, and always the same at one position. The mixing is SplitMix64's. */
static inline double randomAt(uint64_t position)
{
    uint64_t bits = (position + 1) * 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return (double)((bits ^ (bits >> 31)) >> 11) / 4503599627370496.0 - 1;
}

/* malloc() often grants what cannot fit, and the system then kills the program halfway. So this
 * refuses it first, and says what would fit. The bytes are a double, which cannot overflow. */
typedef double (*MemoryNeed)(size_t size, size_t batch);
Status checkFits(const char *command, MemoryNeed need, size_t size, size_t batch);
double availableMemory(void);

/* Progress: progress.cpp. One line on a terminal names the step that a long run has reached. */

void beginStep(const char *name);
void stepReached(size_t done, size_t count);
void clearProgress(void);

/* The report: report.cpp */

void beginReport(const char *program, bool asJson);
/* Prints the JSON or the failure, and gives the exit status. */
int finishReport(Status status);

/* Adds a line to the text. */
LIKE_PRINTF(1, 2) void report(const char *format, ...);

/* Each adds a member to the JSON and gives its value back, so that a fact is stated once:
 *     report("%zu rows", recordCount("rows", rows));
 * A NULL text and NaN become null. In a list, the name is not used. */
size_t recordCount(const char *name, size_t value);
double recordNumber(const char *name, double value);
const char *recordText(const char *name, const char *value);
bool recordFlag(const char *name, bool value);
void openObject(const char *name);
void openList(const char *name);
void closeMember(void);

/* A sample has a paragraph and a JSON object. After a wrong one the run goes on, and exits 1. */
void beginSample(const char *name);
LIKE_PRINTF(2, 3) Status endSample(bool right, const char *format, ...);

#ifdef __cplusplus
}
#endif

#endif
