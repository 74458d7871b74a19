#include "tests/support/testing.h"

#include "tui/commands/last_words.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static int status_after(void (*accident)(void))
{
    const pid_t child = fork();
    if (child == 0) {
        dup2(creat("said", 0600), STDERR_FILENO);
        last_words_prepare();
        accident();
        _exit(0);
    }
    int status;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void ask_for_too_much(void)
{
    free(heap_alloc(SIZE_MAX / 2, 4));
}

static void read_a_file_that_shrank(void)
{
    const int file = open("data", O_RDWR);
    const volatile char *mapped = mmap(NULL, 1, PROT_READ, MAP_SHARED, file, 0);
    if (ftruncate(file, 0) == 0)
        _exit(*mapped);
}

static void running_out_of_memory_is_an_error_that_says_so(void **state)
{
    assert_int_equal(status_after(ask_for_too_much), 3);
    assert_contains(read_file("said"), "out of memory");
}

static void a_mapped_file_that_shrinks_is_an_error_that_says_so(void **state)
{
    write_file("data", "x");
    assert_int_equal(status_after(read_a_file_that_shrank), 3);
    assert_contains(read_file("said"), "cut short");
}

static void any_other_abort_stays_one(void **state)
{
    assert_int_equal(status_after(abort), 128 + SIGABRT);
}

/* AddressSanitizer would otherwise end the program at an allocation that cannot succeed. */
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "allocator_may_return_null=1";
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(running_out_of_memory_is_an_error_that_says_so),
        TEST(a_mapped_file_that_shrinks_is_an_error_that_says_so),
        TEST(any_other_abort_stays_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
