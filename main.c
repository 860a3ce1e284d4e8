/* Chooses the samples and the device, runs them, and reports. The exit status is the verdict. */

#include "app/add_sample.h"
#include "app/fft_sample.h"
#include "app/options.h"
#include "app/progress.h"
#include "app/report.h"
#include "platform.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

static Status runInfo(const Options *options, Report *report)
{
    (void)options;
    return gpuDescribeSystem(&report->system);
}

/* A sample of your own needs a row here and a name in options.cpp. */
static const struct {
    Status (*checkSize)(const Options *options);
    Status (*run)(const Options *options, Report *report);
    void (*print)(const Report *report);
    void (*writeJson)(Json *json, const Report *report);
} commands[CommandCount] = {
    [CommandAdd] = {checkAddFits, runAdd, printAdd, writeAdd},
    [CommandFft] = {checkFftFits, runFft, printFft, writeFft},
    [CommandInfo] = {NULL, runInfo, printInfo, writeInfo},
};

static const int exitStatuses[] = {
    [StatusOk] = 0,       [StatusFailed] = 1, [StatusBadArgument] = 2,
    [StatusNoMemory] = 2, [StatusNoGpu] = 3,
};

static Status chooseDevice(DeviceChoice choice, Report *report)
{
    if (choice == DeviceCpu)
        return success();

    const double start = now();
    const Status status = gpuStart(&report->gpu);
    report->startUp = now() - start;
    report->onGpu = status.code == StatusOk;
    report->fallback = status;

    if (choice == DeviceGpu && !report->onGpu)
        return failure(StatusNoGpu, "no usable GPU: %s", status.message);
    return success();
}

static Status runCommands(const Options *options, Report *report)
{
    if (!options->json)
        printDevice(report);
    for (int command = 0; command < CommandCount; ++command) {
        if (!options->wanted[command])
            continue;
        startProgress();
        const Status status = commands[command].run(options, report);
        stopProgress();
        TRY(status);
        if (!options->json)
            commands[command].print(report);
    }
    return success();
}

static void printJson(const Options *options, const Report *report)
{
    Json json = {stdout, 0, true};
    jsonOpenObject(&json, NULL);
    writeDevice(&json, report);
    for (int command = 0; command < CommandCount; ++command) {
        if (options->wanted[command])
            commands[command].writeJson(&json, report);
    }
    jsonCloseObject(&json);
}

static Status runProgram(int argc, char **argv)
{
    Options options;
    TRY(parseOptions(&options, argc, argv));
    if (options.help) {
        fputs(usage, stdout);
        return success();
    }

    for (int command = 0; command < CommandCount; ++command) {
        if (options.wanted[command] && commands[command].checkSize)
            TRY(commands[command].checkSize(&options));
    }

    Report report = {.onGpu = false};
    TRY(chooseDevice(options.device, &report));
    const Status status = runCommands(&options, &report);
    TRY(firstFailure(status, gpuRelease()));

    if (options.json)
        printJson(&options, &report);
    return report.wrong ? failure(StatusFailed, "a result is wrong") : success();
}

int main(int argc, char **argv)
{
#ifdef SIGPIPE
    signal(SIGPIPE, SIG_IGN); /* a closed pipe is then a write error like any other */
#endif

    Status status = runProgram(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = firstFailure(
            status, failure(StatusFailed, "the output was not written: %s", strerror(errno)));

    if (status.code != StatusOk)
        fprintf(stderr, "CudaConsole: %s\n", status.message);
    return exitStatuses[status.code];
}
