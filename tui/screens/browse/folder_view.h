/* Drawing a folder's entries, and more about the selected one. */
#pragma once

#include "tui/screens/browse/folder.h"
#include "tui/widgets/list.h"

/* `list` counts entries; the headings between them are added here. Examines those in sight. */
void folder_draw(Folder *folder, ListView *list, Canvas *canvas, Rect area);
