/* Two sudden ends that are no fault of the program get a message and an error's exit status: the
 * memory runs out, or a database that is mapped into it is cut short. */
#pragma once

void last_words_prepare(void);
