/* Trial values and a trial trigger time. They change every preview, and are never saved. */
#pragma once

#include "core/bind/job.h"

typedef struct Trial {
    Arena *arena;
    Inputs inputs; /* its trigger time is NULL unless it is a trial one */
    Instant now;   /* stands still between renewals, so that what was counted stays good */
} Trial;

/* Starts from those of the command line, which are borrowed. */
void trial_init(Trial *trial, const Inputs *inputs);
void trial_done(Trial *trial);

/* NULL if it has none. */
const char *trial_value(const Trial *trial, const char *name);

/* NULL takes the trial away. */
void trial_set_value(Trial *trial, const char *name, const char *value);
void trial_set_trigger(Trial *trial, const char *text);

/* Lets `now` catch up with the clock if it is over `seconds` behind. False if nothing changed. */
bool trial_renew(Trial *trial, int seconds);

/* The inputs, with a trigger time, and without the values of names that are not declared. */
Inputs trial_inputs(Arena *arena, const Trial *trial, const Monitor *monitor);
