/* Compiles a file into the program. */
#pragma once

/* Defines `name` as the terminated text of the file at `path`, from the top of the sources. */
#define EMBED(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection\n"); \
    extern const char name[] /* NOLINT(bugprone-macro-parentheses): it is being declared */
