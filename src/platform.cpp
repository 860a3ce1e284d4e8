#include "platform.h"

#include "cgroup.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <new>
#include <thread>
#include <vector>

#ifndef _WIN32
#include <pthread.h>
#endif

// A loop's task stays in place while any index is unfinished.
struct Loop {
    std::atomic<bool> inUse{false};
    std::atomic<size_t> unclaimed{0}, unfinished{0};
    Task task = nullptr;
    void *context = nullptr;
};

namespace {

// The helper threads stay between loops, because starting them costs as much as a small GPU call.
struct Pool {
    Loop loops[16];
    std::vector<std::thread> helpers;
    std::atomic<bool> hired{false}, asleep{false}, closing{false};
    std::mutex mutex;
    std::condition_variable changed;

    ~Pool()
    {
        closing = true;
        announce();
        for (std::thread &helper : helpers)
            helper.join();
    }

    void announce()
    {
        if (asleep.exchange(false)) {
            const std::lock_guard<std::mutex> guard(mutex);
            changed.notify_all();
        }
    }

    // Waking from sleep takes longer than most waits last, so a thread first stays up a little.
    template <typename Condition>
    void waitFor(Condition holds)
    {
        for (double start = now(); !holds(); std::this_thread::yield()) {
            if (now() - start < 0.5e-3)
                continue;
            std::unique_lock<std::mutex> guard(mutex);
            asleep = true;
            if (!holds())
                changed.wait(guard);
            start = now();
        }
    }

    // Claims and does one index after another, until none is left.
    void workOn(Loop &loop)
    {
        for (size_t left = loop.unclaimed; left > 0;) {
            if (!loop.unclaimed.compare_exchange_weak(left, left - 1))
                continue;
            loop.task(loop.context, left - 1);
            if (--loop.unfinished == 0)
                announce();
            left = loop.unclaimed;
        }
    }

    // A helper serves all callers' loops in turn.
    void help()
    {
        const auto isOpen = [](const Loop &loop) { return loop.unclaimed > 0; };
        while (!closing) {
            waitFor([&] { return closing || std::any_of(loops, std::end(loops), isOpen); });
            for (Loop &loop : loops)
                workOn(loop);
        }
    }

    void hire()
    {
        try {
            while (helpers.size() + 1 < threadCount())
                helpers.emplace_back(&Pool::help, this);
        } catch (const std::exception &) {
            // Fewer threads do the same work.
        }
    }
};

Pool &pool()
{
    static Pool instance;
#ifndef _WIN32
    // The child of a fork() has none of the threads, and would wait for them for ever.
    static const int forgetInChild = pthread_atfork(nullptr, nullptr, [] { new (&instance) Pool; });
    (void)forgetInChild;
#endif
    return instance;
}

// taskset, a container or a Jetson's power mode may leave fewer than the machine has.
double usableCores()
{
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return std::min<double>(CPU_COUNT(&cores), cgroupCores(""));
#endif
    return std::thread::hardware_concurrency();
}

std::mutex locksMutex;
std::condition_variable unlocked;

} // namespace

double now(void)
{
    using namespace std::chrono;
    return duration<double>(steady_clock::now().time_since_epoch()).count();
}

size_t threadCount(void)
{
    static const size_t count = size_t(std::max(1.0, std::min(usableCores(), 64.0)));
    return count;
}

Loop *beginLoop(size_t count, Task task, void *context)
{
    for (Loop &loop : pool().loops) {
        if (count < 2 || loop.inUse.exchange(true))
            continue;
        if (!pool().hired.exchange(true))
            pool().hire();
        loop.task = task;
        loop.context = context;
        loop.unfinished = count;
        loop.unclaimed = count;
        pool().announce();
        return &loop;
    }
    // There is nothing to share, or there are callers enough to keep the cores busy.
    for (size_t index = 0; index < count; ++index)
        task(context, index);
    return nullptr;
}

void finishLoop(Loop *loop)
{
    if (loop) {
        pool().workOn(*loop);
        pool().waitFor([=] { return loop->unfinished == 0; });
        loop->inUse = false;
    }
}

void lock(Lock *which)
{
    std::unique_lock<std::mutex> guard(locksMutex);
    unlocked.wait(guard, [=] { return !which->held; });
    which->held = true;
}

void unlock(Lock *which)
{
    const std::lock_guard<std::mutex> guard(locksMutex);
    which->held = false;
    unlocked.notify_all();
}
