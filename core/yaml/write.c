#include "core/yaml/write.h"

#include "core/base/text.h"
#include "core/yaml/scalar.h"
#include "core/yaml/write_parts.h"

#include <jansson.h>
#include <string.h>

YamlWriter writer_default(Buffer *out)
{
    return (YamlWriter){out, "\n", .mapping_step = 2, .list_step = 2, .flow_step = "  "};
}

void write_break(const YamlWriter *writer, size_t column)
{
    buffer_add(writer->out, writer->newline);
    buffer_repeat(writer->out, " ", column);
}

/* Control characters, and those that other readers take for line ends or drop. */
static bool needs_escape(uint32_t character)
{
    return character < ' ' || (character >= 0x7F && character < 0xA0) || character == 0x2028 ||
           character == 0x2029 || character == 0xFEFF || character == 0xFFFE || character == 0xFFFF;
}

static bool has_escapes(const char *text, const char *allowed)
{
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character;
        const size_t size = utf8_decode(text, (size_t)(end - text), &character);
        if (needs_escape(character) && !strchr(allowed, *text))
            return true;
        text += size;
    }
    return false;
}

static bool can_be_plain(const char *text, bool in_flow)
{
    if (spells_null(text) || text_equal(text, "<<") || has_escapes(text, ""))
        return false;
    const char last = text[strlen(text) - 1];
    const bool is_dash = text[0] == '-' && (!text[1] || text[1] == ' ' || text[1] == '-');
    return !is_dash && !strchr(" ?:,[]{}#&*!|>'\"%@`", text[0]) && !text_starts_with(text, "...") &&
           last != ' ' && last != ':' && !strstr(text, ": ") && !strstr(text, " #") &&
           !(in_flow && strpbrk(text, ",[]{}?:"));
}

/* White space at either end would need a header that few readers know. */
static bool can_be_block(const char *text)
{
    size_t length = strlen(text);
    length -= length && text[length - 1] == '\n';
    const char *last_break = memrchr(text, '\n', length);
    return length && !is_white(text[0]) && !text_is_blank(last_break ? last_break : text) &&
           !has_escapes(text, "\n\t");
}

static bool is_json_literal(const char *text)
{
    json_t *value = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    const bool is_literal = json_is_number(value) || json_is_boolean(value);
    json_decref(value);
    return is_literal && can_be_plain(text, true);
}

/* Uses only the escapes that JSON has too. */
static void write_double_quoted(Buffer *out, const char *text)
{
    static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    buffer_add_char(out, '"');
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character;
        const size_t size = utf8_decode(text, (size_t)(end - text), &character);
        const char *found = strchr(special, *text);
        if (found)
            buffer_printf(out, "\\%c", letters[found - special]);
        else if (needs_escape(character))
            buffer_printf(out, "\\u%04X", character);
        else
            buffer_add_bytes(out, text, size);
        text += size;
    }
    buffer_add_char(out, '"');
}

static void write_text(Buffer *out, const char *text, bool in_flow)
{
    if (can_be_plain(text, in_flow))
        buffer_add(out, text);
    else if (strpbrk(text, "\\\"") && !has_escapes(text, ""))
        buffer_add_quoted(out, text, '\'');
    else
        write_double_quoted(out, text);
}

static void write_scalar(const YamlWriter *writer, const YamlNode *node, bool in_flow)
{
    const char *text = node->phrase->text;
    const bool was_bare =
        node->style == YAML_TYPED || (node->style == YAML_PLAIN && node->span.end);
    if (node->kind == YAML_NULL)
        buffer_add(writer->out, "null");
    else if (writer->json && was_bare && is_json_literal(text))
        buffer_add(writer->out, text);
    else if (writer->json || node->style == YAML_DOUBLE_QUOTED)
        write_double_quoted(writer->out, text);
    else if (node->style == YAML_SINGLE_QUOTED && !has_escapes(text, ""))
        buffer_add_quoted(writer->out, text, '\'');
    else
        write_text(writer->out, text, in_flow);
}

void write_flow_entry(const YamlWriter *writer, const YamlEntry *entry, const char *margin)
{
    if (entry->key) {
        write_scalar(writer, entry->key, true);
        buffer_add(writer->out, ": ");
    }
    write_flow_value(writer, entry->value, margin);
}

void write_flow_value(const YamlWriter *writer, const YamlNode *node, const char *margin)
{
    if (!yaml_is_collection(node)) {
        write_scalar(writer, node, true);
        return;
    }
    const bool is_list = node->kind == YAML_LIST;
    const bool spread =
        margin && node->entries.count && (!is_list || yaml_is_collection(yaml_item(node, 0)));
    Buffer *out = writer->out, inner = {0};
    if (spread)
        buffer_printf(&inner, "%s%s", margin, writer->flow_step);
    buffer_add_char(out, is_list ? '[' : '{');
    for (size_t i = 0; i < node->entries.count; i++) {
        if (spread)
            buffer_printf(out, "%s%s%s", i ? "," : "", writer->newline, buffer_text(&inner));
        else if (i)
            buffer_add(out, ", ");
        write_flow_entry(writer, &node->entries.items[i], spread ? buffer_text(&inner) : NULL);
    }
    if (spread)
        buffer_printf(out, "%s%s", writer->newline, margin);
    buffer_add_char(out, is_list ? ']' : '}');
    buffer_done(&inner);
}

void write_inline(const YamlWriter *writer, const YamlNode *node, bool in_flow)
{
    if (yaml_is_collection(node))
        write_flow_value(writer, node, NULL);
    else
        write_scalar(writer, node, in_flow);
}

bool needs_lines(const YamlWriter *writer, const YamlNode *node)
{
    if (yaml_is_collection(node))
        return node->entries.count && node->style != YAML_FLOW;
    const char *text = node->phrase->text;
    return node->kind == YAML_TEXT && !writer->avoid_block_scalars && can_be_block(text) &&
           (node->style == YAML_LITERAL || node->style == YAML_FOLDED || strchr(text, '\n'));
}

static void write_block_scalar(const YamlWriter *writer, const YamlNode *node, size_t column)
{
    const char *text = node->phrase->text;
    const bool ends_line = text[node->phrase->length - 1] == '\n';
    const bool is_one_line = strcspn(text, "\n") + ends_line == node->phrase->length;
    buffer_printf(writer->out, " %c%s", node->style == YAML_FOLDED && is_one_line ? '>' : '|',
                  ends_line ? "" : "-");
    while (*text) {
        const size_t length = strcspn(text, "\n");
        write_break(writer, length ? column : 0);
        buffer_add_bytes(writer->out, text, length);
        text += length + (text[length] == '\n');
    }
}

void write_block_value(const YamlWriter *writer, const YamlEntry *entry, size_t column)
{
    const YamlNode *node = entry->value;
    if (!needs_lines(writer, node)) {
        buffer_add_char(writer->out, ' ');
        write_inline(writer, node, false);
    } else if (node->kind == YAML_TEXT) {
        write_block_scalar(writer, node, column + writer->mapping_step);
    } else if (entry->key) {
        column += node->kind == YAML_LIST ? writer->list_step : writer->mapping_step;
        write_break(writer, column);
        write_block(writer, node, column);
    } else {
        buffer_add_char(writer->out, ' ');
        write_block(writer, node, column + strlen("- "));
    }
}

void write_block_entry(const YamlWriter *writer, const YamlEntry *entry, size_t column)
{
    if (entry->key)
        write_scalar(writer, entry->key, false);
    buffer_add_char(writer->out, entry->key ? ':' : '-');
    write_block_value(writer, entry, column);
}

void write_block(const YamlWriter *writer, const YamlNode *node, size_t column)
{
    if (!yaml_is_collection(node) || !needs_lines(writer, node)) {
        write_inline(writer, node, false);
        return;
    }
    for (size_t i = 0; i < node->entries.count; i++) {
        if (i)
            write_break(writer, column);
        write_block_entry(writer, &node->entries.items[i], column);
    }
}

void yaml_write(Buffer *out, const YamlNode *node, size_t indent)
{
    const YamlWriter writer = writer_default(out);
    buffer_repeat(out, " ", indent);
    write_block(&writer, node, indent);
    write_break(&writer, 0);
}
