/* --help and --version, made from the tables of commands and options. */
#pragma once

#include "tui/commands/command.h"

/* With NULL, the list of commands. */
ExitStatus print_help(Arena *arena, const Command *command);
ExitStatus print_version(Arena *arena);
