/* A Bloom filter of the staged keys. Where no index finds keys, every stored row has to be tried,
 * and this turns nearly all of them away for a fraction of the cost of a lookup. */
#pragma once

#include "core/refresh/work.h"

/* An SQL function of the key's columns, which is true at least for each staged key. */
#define MAYBE_STAGED "dqmon_maybe_staged"

/* Adds that function to the connection. It reports the progress of the scan that calls it. */
bool key_screen_install(Work *work);
