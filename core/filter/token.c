#include "core/filter/token.h"

#include "core/base/text.h"
#include "core/value/ascii.h"

#include <ctype.h>
#include <string.h>

/* The longer come first. Some are other languages' operators, for which the parser has advice. */
static const char *const long_symbols[] = {
    "->>", "<=>", "->", "||", "<=", ">=", "<>", "!=", "==", "<<", ">>", "&&", "=>", "=<", "::"};

static const char *const reserved_words[] = {
    "ALL",    "AND",    "AS",    "BETWEEN", "CASE",   "COLLATE", "DISTINCT",  "ELSE",  "ESCAPE",
    "EXCEPT", "EXISTS", "FROM",  "GROUP",   "HAVING", "IN",      "INTERSECT", "IS",    "ISNULL",
    "JOIN",   "LIMIT",  "NOT",   "NOTNULL", "NULL",   "ON",      "OR",        "ORDER", "SELECT",
    "THEN",   "UNION",  "USING", "VALUES",  "WHEN",   "WHERE",   NULL};

static const char *const clause_words[] = {"CROSS",   "FULL",  "INDEXED", "INNER",  "LEFT",
                                           "NATURAL", "OUTER", "RIGHT",   "WINDOW", NULL};

typedef struct Scanner {
    const char *text;
    size_t length, at;
    Token token;
} Scanner;

static char peek(const Scanner *scanner, size_t ahead)
{
    return (char)(scanner->at + ahead < scanner->length ? scanner->text[scanner->at + ahead] : 0);
}

/* Also the no-break and wide spaces that come with text pasted from a page or a document. */
static bool is_blank(uint32_t character)
{
    return character == ' ' || (character >= '\t' && character <= '\r') || character == 0xA0 ||
           (character >= 0x2000 && character <= 0x200B) || character == 0x202F ||
           character == 0x2060 || character == 0x3000 || character == 0xFEFF;
}

bool is_typographic_quote(uint32_t character)
{
    return (character >= 0x2018 && character <= 0x201F) || character == 0xAB || character == 0xBB ||
           character == 0xB4 || character == 0xFF02 || character == 0xFF07;
}

static bool is_name_character(uint32_t character)
{
    if (character < 0x80)
        return isalnum((int)character) || character == '_' || character == '$';
    return !is_blank(character) && !is_typographic_quote(character);
}

static bool take(Scanner *scanner, bool (*fits)(uint32_t))
{
    if (scanner->at == scanner->length)
        return false;
    uint32_t character;
    const size_t size =
        utf8_decode(scanner->text + scanner->at, scanner->length - scanner->at, &character);
    if (!fits(character))
        return false;
    scanner->at += size;
    return true;
}

static bool starts_placeholder(const char *text, size_t length, size_t at, Placeholder *placeholder)
{
    return at < length && (text[at] == '$' || text[at] == '{') &&
           placeholder_at(text, length, at, placeholder);
}

/* It may hold quotes, as in a date pattern. */
static bool take_placeholder(Scanner *scanner)
{
    Placeholder placeholder;
    if (!starts_placeholder(scanner->text, scanner->length, scanner->at, &placeholder))
        return false;
    scanner->token.has_placeholder = true;
    scanner->at = placeholder.span.end;
    return true;
}

static TokenKind scan_quoted(Scanner *scanner, TokenKind kind, char quote)
{
    scanner->token.quote = quote;
    scanner->at++;
    while (scanner->at < scanner->length) {
        if (take_placeholder(scanner) || scanner->text[scanner->at++] != quote)
            continue;
        if (quote == ']' || peek(scanner, 0) != quote)
            return kind;
        scanner->at++;
    }
    scanner->token.is_open = true;
    return kind;
}

static TokenKind scan_comment(Scanner *scanner, const char *closer)
{
    const size_t body = scanner->at + 2;
    const char *end = memmem(scanner->text + body, scanner->length - body, closer, strlen(closer));
    scanner->token.is_open = !end && *closer != '\n';
    scanner->at = end ? (size_t)(end - scanner->text) : scanner->length;
    if (end && *closer != '\n')
        scanner->at += strlen(closer);
    return TOKEN_COMMENT;
}

static TokenKind scan_word(Scanner *scanner)
{
    const size_t start = scanner->at;
    size_t parts = 0;
    while (take_placeholder(scanner) || take(scanner, is_name_character))
        parts++;
    if (!scanner->token.has_placeholder)
        return scanner->text[start] == '$' || is_digit(scanner->text[start]) ? TOKEN_INVALID
                                                                             : TOKEN_WORD;
    const bool is_by_dot = peek(scanner, 0) == '.' || (start && scanner->text[start - 1] == '.');
    return parts == 1 && !is_by_dot ? TOKEN_PLACEHOLDER : TOKEN_NAME;
}

static void skip_digits(Scanner *scanner)
{
    while (is_digit(peek(scanner, 0)))
        scanner->at++;
}

static void skip_decimal(Scanner *scanner)
{
    skip_digits(scanner);
    scanner->at += peek(scanner, 0) == '.';
    skip_digits(scanner);
    const size_t sign = peek(scanner, 1) == '+' || peek(scanner, 1) == '-';
    if ((peek(scanner, 0) | 0x20) == 'e' && is_digit(peek(scanner, 1 + sign))) {
        scanner->at += 1 + sign;
        skip_digits(scanner);
    }
}

static TokenKind scan_number(Scanner *scanner)
{
    if (peek(scanner, 0) == '0' && (peek(scanner, 1) | 0x20) == 'x' &&
        isxdigit((unsigned char)peek(scanner, 2))) {
        for (scanner->at += 2; isxdigit((unsigned char)peek(scanner, 0));)
            scanner->at++;
    } else {
        skip_decimal(scanner);
    }
    const size_t end = scanner->at;
    while (take_placeholder(scanner) || take(scanner, is_name_character))
        continue;
    if (scanner->at == end)
        return TOKEN_NUMBER;
    return scanner->token.has_placeholder ? TOKEN_NAME : TOKEN_INVALID;
}

static TokenKind scan_symbol(Scanner *scanner)
{
    const char first = peek(scanner, 0);
    for (size_t i = 0; i < COUNT_OF(long_symbols); i++) {
        const char *symbol = long_symbols[i];
        if (first == symbol[0] && peek(scanner, 1) == symbol[1] &&
            (!symbol[2] || peek(scanner, 2) == symbol[2])) {
            scanner->at += strlen(symbol);
            return TOKEN_SYMBOL;
        }
    }
    scanner->at++;
    return first && strchr("(),.;+-*/%=<>&|~", first) ? TOKEN_SYMBOL : TOKEN_INVALID;
}

static TokenKind scan(Scanner *scanner)
{
    const char first = peek(scanner, 0), second = peek(scanner, 1);
    if (scanner->at == scanner->length)
        return TOKEN_END;
    if (first == '\'')
        return scan_quoted(scanner, TOKEN_STRING, first);
    if (first == '"' || first == '`' || first == '[')
        return scan_quoted(scanner, TOKEN_NAME, (char)(first == '[' ? ']' : first));
    if (second == '\'' && first && strchr("xXnN", first)) {
        scanner->token.has_prefix = true;
        scanner->at++;
        return scan_quoted(scanner, (first | 0x20) == 'x' ? TOKEN_BLOB : TOKEN_STRING, second);
    }
    if (first == '-' && second == '-')
        return scan_comment(scanner, "\n");
    if (first == '/' && second == '*')
        return scan_comment(scanner, "*/");
    if (is_digit(first) || (first == '.' && is_digit(second)))
        return scan_number(scanner);
    if (take(scanner, is_typographic_quote))
        return TOKEN_INVALID;
    Scanner ahead = *scanner;
    if (take_placeholder(&ahead) || take(&ahead, is_name_character))
        return scan_word(scanner);
    return scan_symbol(scanner);
}

Token token_scan(const char *text, size_t length, size_t at)
{
    Scanner scanner = {.text = text, .length = length, .at = at};
    while (take(&scanner, is_blank))
        continue;
    scanner.token.span.start = scanner.at;
    scanner.token.kind = scan(&scanner);
    scanner.token.span.end = scanner.at;
    return scanner.token;
}

Tokens tokens_scan(Arena *arena, const char *text, size_t length, size_t at)
{
    Tokens tokens = {0};
    Token token;
    do {
        token = token_scan(text, length, at);
        at = token.span.end;
        if (token.kind != TOKEN_COMMENT || token.is_open)
            LIST_PUSH(arena, &tokens, token);
    } while (token.kind != TOKEN_END);
    return tokens;
}

bool token_is(const char *text, const Token *token, const char *spelling)
{
    return (token->kind == TOKEN_WORD || token->kind == TOKEN_SYMBOL) &&
           (text[token->span.start] | 0x20) == (spelling[0] | 0x20) &&
           text_is_name(text + token->span.start, token->span.end - token->span.start, spelling);
}

bool token_is_any(const char *text, const Token *token, const char *const *spellings)
{
    for (; *spellings; spellings++)
        if (token_is(text, token, *spellings))
            return true;
    return false;
}

bool token_is_reserved(const char *text, const Token *token)
{
    return token_is_any(text, token, reserved_words);
}

bool token_is_name(const char *text, const Token *token)
{
    return (token->kind == TOKEN_NAME && !token->is_open) ||
           (token->kind == TOKEN_WORD && !token_is_reserved(text, token));
}

bool token_is_string(const Token *token)
{
    return token->kind == TOKEN_STRING && !token->is_open;
}

bool token_is_alias(const char *text, const Token *token)
{
    return token_is_string(token) ||
           (token_is_name(text, token) && !token_is_any(text, token, clause_words));
}

const Token *token_after_group(const char *text, const Token *token)
{
    size_t depth = token_is(text, token, "(");
    for (token++; depth && token->kind != TOKEN_END; token++)
        depth = depth + token_is(text, token, "(") - token_is(text, token, ")");
    return token;
}

Span token_inside(const Token *token)
{
    if (!token->quote)
        return token->span;
    return (Span){token->span.start + 1 + token->has_prefix, token->span.end - !token->is_open};
}

void token_add_unquoted(Buffer *out, const char *text, Span part, char quote)
{
    for (size_t at = part.start; at < part.end; at += text[at] == quote ? 2 : 1)
        buffer_add_char(out, text[at]);
}

const char *token_text(Arena *arena, const char *text, const Token *token)
{
    Buffer out = {0};
    token_add_unquoted(&out, text, token_inside(token), token->quote);
    return buffer_finish(&out, arena);
}

bool placeholder_within(const char *text, Span part, Placeholder *placeholder)
{
    for (size_t at = part.start; at < part.end; at++)
        if (starts_placeholder(text, part.end, at, placeholder))
            return true;
    return false;
}

size_t native_prefix_length(const char *text, size_t length)
{
    const Token word = token_scan(text, length, 0);
    if (!token_is(text, &word, "query"))
        return 0;
    const Token colon = token_scan(text, length, word.span.end);
    return colon.kind == TOKEN_INVALID && text[colon.span.start] == ':' ? colon.span.end : 0;
}
