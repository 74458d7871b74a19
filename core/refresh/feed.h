/* Rows that C code produces, as a table that one statement can read from start to end. That is much
 * quicker than to run an INSERT for each of them. */
#pragma once

#include "core/refresh/work.h"

#define FEED "temp.dqmon_feed" /* c0, c1, ...: the columns read */

/* Embed it as the first member of whatever produces the rows. */
typedef struct Feed Feed;
struct Feed {
    /* Fills `row`, and gives SQLITE_ROW; or else SQLITE_DONE, or SQLITE_ERROR after a diagnosis. */
    int (*next)(Feed *feed);
    Work *work;
    Value *row;
};

/* Runs a statement that reads FEED once. The table is gone again if it succeeds. */
bool feed_into(Feed *feed, const char *sql);
