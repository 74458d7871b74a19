/* The input is what a terminal sends. It must mean the same however a link splits it. */
#include "tests/fuzz/fuzzing.h"
#include "tui/term/input.h"

#include <stdlib.h>
#include <string.h>

static void check_paste(const char *text)
{
    for (size_t left = strlen(text), size; left; text += size, left -= size) {
        uint32_t character;
        size = utf8_decode(text, left, &character);
        REQUIRE(character != REPLACEMENT_CHARACTER || size > 1);
        REQUIRE(character == '\n' || character == '\t' || key_is_text(character));
    }
}

static void take_events(Arena *arena, Input *input, bool overdue, Buffer *log)
{
    for (TermEvent event; input_next(input, overdue, &event);) {
        const bool is_paste = event.type == TERM_PASTE;
        if (is_paste)
            check_paste(event.text);
        else
            REQUIRE(*key_name(arena, event.key));
        buffer_printf(log, "%x %s\n", event.key, is_paste ? event.text : "");
    }
}

static const char *events_of(Arena *arena, const Source *sent, size_t packet)
{
    Input input = {0};
    Buffer log = {0};
    for (size_t at = 0; at < sent->length; at += packet) {
        input_add(&input, sent->text + at, MIN(packet, sent->length - at));
        take_events(arena, &input, false, &log);
    }
    take_events(arena, &input, true, &log);
    REQUIRE(input_patience(&input, 0) == TERM_FOREVER);
    input_done(&input);
    return buffer_finish(&log, arena);
}

/* Without a terminator after the bytes, so that the sanitizer sees any look past them. */
static void check_sizes(const Source *sent)
{
    char *bytes = memcpy(HEAP_ARRAY(char, sent->length), sent->text, sent->length);
    for (size_t at = 0, size; at < sent->length; at += size) {
        Key key;
        size = key_decode(bytes + at, sent->length - at, false, &key);
        REQUIRE(size > 0 && size <= sent->length - at);
    }
    free(bytes);
}

void fuzz_one(Arena *arena, const Source *input)
{
    check_sizes(input);
    REQUIRE(text_equal(events_of(arena, input, input->length),
                       events_of(arena, input, 1 + fuzz_hash(input) % 4)));
}
