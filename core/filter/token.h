/* Cutting SQL into tokens. It takes any text, and needs no values for the placeholders. */
#pragma once

#include "core/base/buffer.h"
#include "core/template/placeholder.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_WORD,        /* a keyword or a bare name */
    TOKEN_NAME,        /* in quotes, or bare and made with placeholders */
    TOKEN_PLACEHOLDER, /* on its own */
    TOKEN_STRING,
    TOKEN_NUMBER,
    TOKEN_BLOB,
    TOKEN_SYMBOL,
    TOKEN_COMMENT,
    TOKEN_INVALID,
} TokenKind;

typedef struct Token {
    TokenKind kind;
    char quote;      /* the one that ends it, or 0 */
    bool is_open;    /* the text ends before its closing quote or mark */
    bool has_prefix; /* a letter stands before the first quote */
    bool has_placeholder;
    Span span;
} Token;

typedef LIST(Token) Tokens;

/* The first token from `at` on. */
Token token_scan(const char *text, size_t length, size_t at);

/* All of them but the closed comments. The last is TOKEN_END. */
Tokens tokens_scan(Arena *arena, const char *text, size_t length, size_t at);

/* Whether it is that keyword, in any case, or that symbol. */
bool token_is(const char *text, const Token *token, const char *spelling);

/* The same for a list that ends with NULL. */
bool token_is_any(const char *text, const Token *token, const char *const *spellings);

/* A keyword that is never a bare name. */
bool token_is_reserved(const char *text, const Token *token);

/* A name in quotes, or a word that is not reserved. */
bool token_is_name(const char *text, const Token *token);

/* One that has its closing quote. */
bool token_is_string(const Token *token);

/* A name that can follow a table or a result without AS. */
bool token_is_alias(const char *text, const Token *token);

/* In a list of tokens, the next; but after a "(", the one after its ")", or the end. */
const Token *token_after_group(const char *text, const Token *token);

/* What is between its quotes; all of it if it has none. */
Span token_inside(const Token *token);

/* That text, with doubled quotes made single and placeholders left as they are. */
const char *token_text(Arena *arena, const char *text, const Token *token);

/* Adds a part of a token's inside, with each doubled `quote` made single. */
void token_add_unquoted(Buffer *out, const char *text, Span part, char quote);

/* Finds the first placeholder that starts in `part`. */
bool placeholder_within(const char *text, Span part, Placeholder *placeholder);

/* Where the text after a leading `query:` starts; 0 if there is none. */
size_t native_prefix_length(const char *text, size_t length);

bool is_typographic_quote(uint32_t character);
