#include "platform.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#ifdef _WIN32
#undef NOMINMAX
#define NOMINMAX
#include <io.h>
#include <windows.h>
#else
#include <sched.h>
#include <unistd.h>
#endif

namespace {

struct Loop {
    size_t count, grain;
    Task task;
    void *context;
    std::atomic<size_t> next;

    void work(size_t worker)
    {
        for (size_t begin = next.fetch_add(grain); begin < count; begin = next.fetch_add(grain))
            task(context, begin, std::min(count, begin + grain), worker);
    }
};

// The threads stay between loops: starting them costs as much as a small GPU call.
class Pool {
public:
    ~Pool()
    {
        std::unique_lock<std::mutex> guard(mutex);
        closing = true;
        guard.unlock();
        posted.notify_all();
        for (std::thread &thread : threads)
            thread.join();
    }

    void run(Loop &loop, size_t helpers)
    {
        std::unique_lock<std::mutex> guard(mutex);
        const bool mine = !current;
        if (mine) {
            grow(helpers);
            current = &loop;
            vacancies = helpers;
        }
        guard.unlock();
        if (mine && helpers > 0)
            posted.notify_all();

        loop.work(0);

        if (mine) {
            guard.lock();
            vacancies = 0;
            finished.wait(guard, [this] { return working == 0; });
            current = nullptr;
        }
    }

private:
    void grow(size_t size)
    {
        try {
            while (threads.size() < size)
                threads.emplace_back(&Pool::serve, this);
        } catch (const std::exception &) {
            // Fewer threads do the same work.
        }
    }

    void serve()
    {
        std::unique_lock<std::mutex> guard(mutex);
        for (;;) {
            posted.wait(guard, [this] { return closing || vacancies > 0; });
            if (closing)
                return;
            const size_t worker = vacancies--;
            Loop &loop = *current;
            ++working;
            guard.unlock();
            loop.work(worker);
            guard.lock();
            if (--working == 0)
                finished.notify_one();
        }
    }

    std::mutex mutex;
    std::condition_variable posted, finished;
    std::vector<std::thread> threads;
    Loop *current = nullptr;
    size_t vacancies = 0, working = 0;
    bool closing = false;
};

// taskset, a container's CPU set or a Jetson's power mode may leave fewer than the machine has.
size_t usableCores()
{
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0)
        return size_t(CPU_COUNT(&cores));
#endif
    return std::thread::hardware_concurrency();
}

std::mutex locks[LockCount];

std::thread ticker;
std::mutex tickerMutex;
std::condition_variable tickerStopped;
bool tickerRuns;

} // namespace

double now(void)
{
    using namespace std::chrono;
    return duration<double>(steady_clock::now().time_since_epoch()).count();
}

double installedMemoryBytes(void)
{
#ifdef _WIN32
    MEMORYSTATUSEX memory = {};
    memory.dwLength = sizeof memory;
    GlobalMemoryStatusEx(&memory);
    return double(memory.ullTotalPhys);
#else
    return double(sysconf(_SC_PHYS_PAGES)) * double(sysconf(_SC_PAGESIZE));
#endif
}

bool stderrIsTerminal(void)
{
    return isatty(2) != 0;
}

size_t workersFor(size_t pieces)
{
    static const size_t cores = usableCores();
    return std::max<size_t>(1, std::min<size_t>({pieces, cores, MaxWorkers}));
}

void parallelFor(size_t count, size_t grain, Task task, void *context)
{
    static Pool pool;
    Loop loop = {count, grain, task, context, {0}};
    pool.run(loop, workersFor((count + grain - 1) / grain) - 1);
}

void lock(Lock which)
{
    locks[which].lock();
}

void unlock(Lock which)
{
    locks[which].unlock();
}

void startTicker(void (*tick)(void), double seconds)
{
    tickerRuns = true;
    try {
        ticker = std::thread([=] {
            const std::chrono::duration<double> interval(seconds);
            std::unique_lock<std::mutex> guard(tickerMutex);
            while (!tickerStopped.wait_for(guard, interval, [] { return !tickerRuns; }))
                tick();
        });
    } catch (const std::exception &) {
        // The work goes on without its ticks.
    }
}

void stopTicker(void)
{
    std::unique_lock<std::mutex> guard(tickerMutex);
    tickerRuns = false;
    guard.unlock();
    tickerStopped.notify_one();
    if (ticker.joinable())
        ticker.join();
}
