#include "core/base/display.h"
#include "tui/commands/command.h"
#include "tui/commands/interrupt.h"
#include "tui/commands/last_words.h"
#include "tui/commands/output.h"

int main(int count, char **words)
{
    last_words_prepare();
    display_init();
    Arena *arena = arena_new();
    ExitStatus status = command_main(arena, count, words);
    arena_free(arena);
    if (!output_close())
        status = exit_status_worse(status, EXIT_ERRED);
    interrupt_pass_on();
    return (int)status;
}
