#include "tui/commands/interrupt.h"

#include "core/base/memory.h"

#include <signal.h>

static Cancel cancel;
static atomic_int caught;

static void on_signal(int number)
{
    atomic_store(&caught, number);
    cancel_request(&cancel);
}

const Cancel *interrupt_watch(double timeout)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    static bool is_watching;
    if (is_watching)
        return &cancel;
    is_watching = true;
    cancel.deadline = timeout > 0 ? monotonic_seconds() + timeout : 0;
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const struct sigaction action = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
        struct sigaction before;
        /* What nohup(1) has turned off stays off. */
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
    }
    return &cancel;
}

bool interrupt_came(void)
{
    return atomic_load(&caught) != 0;
}

void interrupt_pass_on(void)
{
    if (interrupt_came())
        raise(atomic_load(&caught));
}
