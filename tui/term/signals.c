#include "tui/term/signals.h"

#include "core/base/memory.h"

enum { RESCUE_STACK_SIZE = 1 << 17 };

static const int endings[] = {SIGHUP, SIGTERM, SIGINT, SIGQUIT};
static const int notices[] = {SIGWINCH, SIGTSTP, SIGCONT};
static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

static volatile sig_atomic_t arrived[NSIG];
static struct sigaction before[NSIG];
static sigset_t changed, open_mask;
static stack_t stack_before;
static void (*rescue_terminal)(void);

static void note(int signal)
{
    arrived[signal] = 1;
}

static void crash(int signal, siginfo_t *cause, void *context)
{
    (void)context;
    rescue_terminal();
    sigaction(signal, &before[signal], NULL);
    /* A fault recurs by itself, and so keeps its address for the core file or a sanitizer. */
    if (cause->si_code <= 0)
        raise(signal);
}

static void handle(const int *signals, size_t count, struct sigaction action)
{
    for (size_t i = 0; i < count; i++) {
        arrived[signals[i]] = 0;
        sigaddset(&changed, signals[i]);
        sigaction(signals[i], &action, &before[signals[i]]);
    }
}

void signals_catch(void (*rescue)(void))
{
    /* A stack that has overflowed has no room for the handler. */
    static char rescue_stack[RESCUE_STACK_SIZE];
    sigaltstack(&(stack_t){.ss_sp = rescue_stack, .ss_size = sizeof rescue_stack}, &stack_before);
    rescue_terminal = rescue;

    sigemptyset(&changed);
    handle(endings, COUNT_OF(endings), (struct sigaction){.sa_handler = note});
    handle(notices, COUNT_OF(notices), (struct sigaction){.sa_handler = note});
    pthread_sigmask(SIG_BLOCK, &changed, &open_mask);
    handle(crashes, COUNT_OF(crashes),
           (struct sigaction){.sa_sigaction = crash, .sa_flags = SA_SIGINFO | SA_ONSTACK});
}

void signals_release(void)
{
    /* In this order, so that a signal still pending cannot cut short the way out. */
    pthread_sigmask(SIG_SETMASK, &open_mask, NULL);
    for (int signal = 1; signal < NSIG; signal++)
        if (sigismember(&changed, signal) == 1)
            sigaction(signal, &before[signal], NULL);
    sigaltstack(&stack_before, NULL);
}

const sigset_t *signals_open_mask(void)
{
    return &open_mask;
}

bool signals_take(int signal)
{
    const bool has_arrived = arrived[signal];
    arrived[signal] = 0;
    return has_arrived;
}

int signals_ending(void)
{
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (arrived[endings[i]])
            return endings[i];
    return 0;
}

static void set_handler(int signal, void (*handler)(int))
{
    sigaction(signal, &(struct sigaction){.sa_handler = handler}, NULL);
}

static void mask_stop(int how)
{
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, SIGTSTP);
    pthread_sigmask(how, &stop, NULL);
}

void signals_lend(void)
{
    set_handler(SIGTSTP, SIG_DFL);
    mask_stop(SIG_UNBLOCK);
}

void signals_reclaim(void)
{
    mask_stop(SIG_BLOCK);
    /* Ignoring a signal discards it if it is pending. */
    static const int spent[] = {SIGINT, SIGQUIT, SIGTSTP, SIGCONT};
    for (size_t i = 0; i < COUNT_OF(spent); i++) {
        set_handler(spent[i], SIG_IGN);
        set_handler(spent[i], note);
    }
}
