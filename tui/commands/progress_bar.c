#include "tui/commands/progress_bar.h"

#include "core/base/cancel.h"
#include "core/base/display.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>

enum { CELLS = 20, NANOSECONDS = 1000000000, TICK = NANOSECONDS / 5, TICKS_UNSEEN = 1 };

/* The ticker's thread does all the drawing. It holds the lock except while it waits. */
static struct {
    pthread_mutex_t lock;
    pthread_cond_t stopped;
    pthread_t ticker;
    bool is_running;
    size_t width;
    Buffer activity;
    double done;
} bar = {.lock = PTHREAD_MUTEX_INITIALIZER, .stopped = PTHREAD_COND_INITIALIZER};

static void draw(double seconds)
{
    const size_t filled = (size_t)(bar.done * CELLS);
    Buffer line = {0};
    buffer_repeat(&line, display_symbol("█", "#"), filled);
    buffer_repeat(&line, display_symbol("░", "."), CELLS - filled);
    buffer_printf(&line, " %3d%% %3.0fs  ", (int)(bar.done * 100), seconds);
    const size_t used = display_width(buffer_text(&line)) + 1;
    display_add(&line, buffer_text(&bar.activity), bar.activity.length,
                MAX(bar.width, used) - used);
    fprintf(stderr, "\r%s\033[K", buffer_text(&line));
    buffer_done(&line);
}

static bool wait_a_tick(void)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + TICK) / NANOSECONDS;
    until.tv_nsec = (until.tv_nsec + TICK) % NANOSECONDS;
    while (bar.is_running && pthread_cond_timedwait(&bar.stopped, &bar.lock, &until) == 0)
        continue;
    return bar.is_running;
}

static void *tick(void *unused)
{
    /* A signal has to interrupt whatever the main thread is waiting for. */
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);

    const double start = monotonic_seconds();
    int ticks = 0;
    pthread_mutex_lock(&bar.lock);
    while (wait_a_tick())
        if (++ticks > TICKS_UNSEEN)
            draw(monotonic_seconds() - start);
    pthread_mutex_unlock(&bar.lock);
    if (ticks > TICKS_UNSEEN)
        fputs("\r\033[K", stderr);
    return unused;
}

static void update(Progress *progress, const char *activity, double done)
{
    (void)progress;
    pthread_mutex_lock(&bar.lock);
    buffer_truncate(&bar.activity, 0);
    buffer_add(&bar.activity, activity);
    bar.done = done > 0 ? MIN(done, 1) : 0;
    if (!bar.is_running)
        bar.is_running = pthread_create(&bar.ticker, NULL, tick, NULL) == 0;
    pthread_mutex_unlock(&bar.lock);
}

Progress *progress_bar(size_t terminal_width)
{
    static Progress progress = {update};
    progress_bar_stop();
    bar.width = terminal_width;
    return &progress;
}

void progress_bar_stop(void)
{
    if (!bar.is_running)
        return;
    pthread_mutex_lock(&bar.lock);
    bar.is_running = false;
    pthread_cond_signal(&bar.stopped);
    pthread_mutex_unlock(&bar.lock);
    pthread_join(bar.ticker, NULL);
    buffer_done(&bar.activity);
}
