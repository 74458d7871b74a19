#include "core/yaml/mistake.h"

#include "core/base/text.h"
#include "core/yaml/parse.h"
#include "core/yaml/scalar.h"

#include <string.h>

#define QUOTE_IT "put the whole value in quotes"

enum {
    MAX_DIRECTIVES = 100, /* libyaml compares each %TAG with all before it */
    MAX_WARNINGS = 100,
};

typedef struct Wording {
    const char *problem; /* how libyaml's starts */
    const char *message;
    bool at_start; /* point at where the construct began, not at where libyaml gave up */
} Wording;

static const Wording wordings[] = {
    {"mapping values are not allowed",
     "unexpected \":\"; line this key up with the others or, if it is text, " QUOTE_IT, false},
    {"could not find expected ':'", "expected \"key: value\", with a space after the colon", true},
    {"did not find expected key",
     "expected a key; check the indentation or, if this goes on with a value, " QUOTE_IT, false},
    {"did not find expected '-'",
     "expected \"-\"; check the indentation or, if this goes on with a value, " QUOTE_IT, false},
    {"did not find expected ',' or ']'", "expected \",\" or \"]\"; close the list, or " QUOTE_IT,
     false},
    {"did not find expected ',' or '}'", "expected \",\" or \"}\"; close the mapping, or " QUOTE_IT,
     false},
    {"did not find expected node content", "expected a value; if this is one, " QUOTE_IT, false},
    {"did not find expected <document start>", "unexpected text; check the indentation", false},
    {"did not find expected comment or line break",
     "\">\" and \"|\" start a block of text on the next line; " QUOTE_IT, true},
    {"did not find expected alphabetic", "\"*\" and \"&\" start a name in YAML; " QUOTE_IT, true},
    {"did not find expected whitespace", "\"!\" starts a tag in YAML; " QUOTE_IT, true},
    {"found character that cannot start", "a value cannot start with this character; " QUOTE_IT,
     false},
    {"found unexpected end of stream", "this quote is never closed", true},
    {"found unexpected document indicator", "this quote is never closed", true},
    {"found unexpected ':'", "unexpected \":\"; " QUOTE_IT, false},
    {"found unknown escape",
     "unknown escape between double quotes; double the backslash, or use single quotes", false},
    {"did not find expected hexdecimal",
     "incomplete escape between double quotes; double the backslash, or use single quotes", false},
    {"found invalid Unicode", "this escape is no Unicode character", false},
    {"block sequence entries are not allowed",
     "a list cannot start here; begin it on a new line or, if this is text, " QUOTE_IT, false},
};

void mistake_at(Diagnostics *diagnostics, const Source *source, size_t offset, const char *message)
{
    uint32_t character;
    Span span = {offset, offset};
    if (offset < source->length && source->text[offset] != '\n' && source->text[offset] != '\r')
        span.end += utf8_decode(source->text + offset, source->length - offset, &character);
    diagnose_error(diagnostics, source_phrase(diagnostics->arena, source, span), "%s", message);
}

void explain_too_large(const Source *source, Diagnostics *diagnostics)
{
    diagnose_error(diagnostics, NULL, "%s is larger than the limit of %d MiB", source->name,
                   YAML_MAX_BYTES >> 20);
}

bool check_characters(const Source *source, Diagnostics *diagnostics)
{
    if (source->length > YAML_MAX_BYTES) {
        explain_too_large(source, diagnostics);
        return false;
    }
    for (size_t at = 0, size, directives = 0; at < source->length; at += size) {
        uint32_t character = (uint8_t)source->text[at];
        size =
            character < 0x80 ? 1 : utf8_decode(source->text + at, source->length - at, &character);
        if (!character || (character == REPLACEMENT_CHARACTER && size == 1)) {
            mistake_at(diagnostics, source, at, "this is not UTF-8 text; save the file as UTF-8");
            return false;
        }
        if (character == '%' && at && strchr("\r\n", source->text[at - 1]) &&
            text_starts_with(source->text + at, "%TAG") && ++directives > MAX_DIRECTIVES) {
            mistake_at(diagnostics, source, at, "too many %TAG lines");
            return false;
        }
        if (character < ' ' && !is_white((char)character)) {
            mistake_at(diagnostics, source, at,
                       arena_printf(diagnostics->arena,
                                    "the control character U+%04X is not allowed", character));
            return false;
        }
    }
    return true;
}

/* One after the colon of a key, on the line of `offset` or the one before it. */
static bool no_break_space_near(const Source *source, size_t offset, size_t *place)
{
    const Span line = source_line(source, offset);
    const size_t start = source_line(source, line.start - (line.start > 0)).start;
    const char *found = memmem(source->text + start, MAX(line.end, start) - start, ":\xC2\xA0", 3);
    if (found)
        *place = (size_t)(found - source->text) + 1;
    return found;
}

void explain_syntax(const Source *source, const yaml_parser_t *parser, Diagnostics *diagnostics)
{
    const char *text = source->text;
    const size_t start = MIN(mark_length(source) + parser->context_mark.index, source->length);
    size_t at = MIN(mark_length(source) + parser->problem_mark.index, source->length);
    const char *problem = parser->problem ? parser->problem : "out of memory";
    const char *message = arena_printf(diagnostics->arena, "invalid YAML: %s", problem);
    if (text[at] == '\t') {
        message = "YAML does not allow a tab here; indent with spaces";
    } else if (text_starts_with(text + at, "```")) {
        message = "this is Markdown's fence; remove the lines with ```";
    } else if (no_break_space_near(source, at, &at)) {
        message = "YAML does not take this no-break space for a space; retype it";
    } else if (at && text[at - 1] == '$' && (text[at] == '{' || text[at] == '[')) {
        message = "between brackets or braces, a value with a placeholder needs quotes";
        at--;
    } else if (at == source->length && (text[start] == '[' || text[start] == '{')) {
        message = arena_printf(diagnostics->arena, "this \"%c\" is never closed", text[start]);
        at = start;
    } else {
        for (const Wording *wording = wordings; wording < wordings + COUNT_OF(wordings); wording++)
            if (text_starts_with(problem, wording->problem)) {
                message = wording->message;
                at = wording->at_start ? start : at;
            }
    }
    mistake_at(diagnostics, source, at, message);
}

/* What would close the quote that is open at the end of `text`, or 0. An apostrophe within a word
 * opens none. */
static char open_quote(const char *text)
{
    char closer = 0;
    for (const char *at = text; *at; at++)
        if (closer && *at == closer && at[1] == closer)
            at++;
        else if (closer && *at == closer)
            closer = 0;
        else if (!closer && strchr("'\"`[", *at) && (at == text || strchr(" \n=<>(,|.", at[-1])))
            closer = (char)(*at == '[' ? ']' : *at);
    return closer;
}

void check_not_cut_short(const YamlNode *scalar, Diagnostics *diagnostics)
{
    const Source *source = scalar->phrase->source;
    const char *comment = strchr(source->text + scalar->span.end, '#');
    const char closer = open_quote(scalar->phrase->text);
    if (closer && memchr(comment, closer, strcspn(comment, "\r\n")))
        diagnose_error(diagnostics, scalar->phrase,
                       "\" #\" starts a comment, which cuts this text short; " QUOTE_IT);
    else if (scalar->kind == YAML_TEXT && comment == source->text + scalar->span.end + 1 &&
             comment[1] >= '0' && comment[1] <= '9' && diagnostics->count < MAX_WARNINGS)
        diagnose(diagnostics, LEVEL_WARNING, scalar->phrase, phrase_whole(scalar->phrase),
                 "\" #\" starts a comment, so this text ends before it; to keep it, " QUOTE_IT);
}
