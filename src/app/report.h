/* What a run found out, and the two ways of telling it. */
#ifndef REPORT_H
#define REPORT_H

#include "json.h"
#include "samples.h"
#include "spectrum.h"
#include "verify.h"

/* In seconds. */
typedef struct {
    double firstCall; /* on the GPU, which also allocates buffers and makes plans */
    GpuTimes gpu;     /* the call after that */
    double cpu;       /* 0 if it was not run */
} Timings;

typedef struct {
    size_t size, wrongSums;
    bool verified;
    Timings timings;
} AddResult;

typedef struct {
    size_t size, batch;
    FftErrors errors;
    bool verified;
    Timings timings;
    Spectrum spectrum; /* of the first row */
} FftResult;

typedef struct {
    bool onGpu;
    Gpu gpu;
    double startUp;  /* seconds to start CUDA */
    Status fallback; /* why the GPU was wanted and not used */
    bool wrong;      /* some result failed its check */
    AddResult add;
    FftResult fft;
    GpuSystem system;
} Report;

void printDevice(const Report *report);
void printAdd(const Report *report);
void printFft(const Report *report);
void printInfo(const Report *report);

void writeDevice(Json *json, const Report *report);
void writeAdd(Json *json, const Report *report);
void writeFft(Json *json, const Report *report);
void writeInfo(Json *json, const Report *report);

#endif
