/* The members are listed in docs/program.md. Programs rely on them, so add but do not rename. */

#include "report.h"

#include <string.h>

void writeDevice(Json *json, const Report *report)
{
    jsonString(json, "device", report->onGpu ? "gpu" : "cpu");
    if (report->onGpu)
        jsonString(json, "gpu", report->gpu.name);
    if (report->fallback.code != StatusOk)
        jsonString(json, "reason", report->fallback.message);
}

static void writeTimings(Json *json, const Report *report, const Timings *timings)
{
    jsonNumber(json, "seconds", report->onGpu ? timings->gpu.total : timings->cpu);
    jsonOpenObject(json, "timings");
    if (report->onGpu) {
        jsonNumber(json, "startUp", report->startUp);
        jsonNumber(json, "firstCall", timings->firstCall);
        jsonNumber(json, "upload", timings->gpu.upload);
        jsonNumber(json, "kernel", timings->gpu.kernel);
        jsonNumber(json, "download", timings->gpu.download);
    }
    if (timings->cpu > 0)
        jsonNumber(json, "cpu", timings->cpu);
    jsonCloseObject(json);
}

void writeAdd(Json *json, const Report *report)
{
    const AddResult *add = &report->add;
    jsonOpenObject(json, "add");
    jsonCount(json, "size", add->size);
    jsonBool(json, "verified", add->verified);
    writeTimings(json, report, &add->timings);
    jsonCloseObject(json);
}

void writeFft(Json *json, const Report *report)
{
    const FftResult *fft = &report->fft;
    jsonOpenObject(json, "fft");
    jsonCount(json, "size", fft->size);
    jsonCount(json, "batch", fft->batch);
    jsonBool(json, "verified", fft->verified);
    writeTimings(json, report, &fft->timings);

    jsonOpenObject(json, "errors");
    jsonNumber(json, "reference", fft->errors.reference);
    jsonNumber(json, "definition", fft->errors.definition);
    jsonNumber(json, "inverse", fft->errors.inverse);
    jsonCloseObject(json);

    jsonOpenArray(json, "peaks");
    for (size_t i = 0; i < fft->spectrum.peakCount; ++i) {
        jsonOpenObject(json, NULL);
        jsonCount(json, "bin", fft->spectrum.peaks[i].bin);
        jsonNumber(json, "amplitude", fft->spectrum.peaks[i].amplitude);
        jsonCloseObject(json);
    }
    jsonCloseArray(json);
    jsonCloseObject(json);
}

static void writeVersion(Json *json, const char *name, int version)
{
    char text[32];
    snprintf(text, sizeof text, "%d.%d", majorVersion(version), minorVersion(version));
    if (version == 0)
        jsonNull(json, name);
    else
        jsonString(json, name, text);
}

void writeInfo(Json *json, const Report *report)
{
    GpuSystem system = report->system; /* a copy, for strtok() to cut up */
    jsonOpenObject(json, "info");
    writeVersion(json, "toolkit", system.toolkitVersion);
    writeVersion(json, "driver", system.driverVersion);

    jsonOpenArray(json, "architectures");
    for (char *name = strtok(system.architectures, " "); name; name = strtok(NULL, " "))
        jsonString(json, NULL, name);
    jsonCloseArray(json);

    jsonOpenArray(json, "gpus");
    for (int i = 0; i < system.gpuCount; ++i) {
        const Gpu *gpu = &system.gpus[i];
        jsonOpenObject(json, NULL);
        jsonString(json, "name", gpu->name);
        jsonCount(json, "architecture", (size_t)gpu->architecture);
        jsonCount(json, "memoryBytes", gpu->memoryBytes);
        jsonBool(json, "sharesHostMemory", gpu->sharesHostMemory);
        jsonCloseObject(json);
    }
    jsonCloseArray(json);
    jsonCloseObject(json);
}
