#include "tui/term/ink.h"

#include <limits.h>

enum { BLACK = 0, WHITE = 7, BRIGHT = 8, CUBE = 16, GREYS = 232, INDEXED_COLOURS = 256 };

typedef struct Channels {
    int red, green, blue;
} Channels;

static Channels channels_of(uint32_t rgb)
{
    return (Channels){(int)(rgb >> 16), (int)(rgb >> 8 & 0xFF), (int)(rgb & 0xFF)};
}

uint32_t ink_rgb(uint32_t index)
{
    static const uint32_t basic[CUBE] = {0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD,
                                         0x00CDCD, 0xE5E5E5, 0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00,
                                         0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF};
    static const uint32_t steps[] = {0x00, 0x5F, 0x87, 0xAF, 0xD7, 0xFF};
    if (index < CUBE)
        return basic[index];
    if (index >= GREYS)
        return (8 + 10 * (index - GREYS)) * 0x010101;
    index -= CUBE;
    return steps[index / 36] << 16 | steps[index / 6 % 6] << 8 | steps[index % 6];
}

/* The first 16 are left out, as users change them. */
static int nearest_indexed(uint32_t rgb)
{
    const Channels wanted = channels_of(rgb);
    int best = CUBE, least = INT_MAX;
    for (int index = CUBE; index < INDEXED_COLOURS; index++) {
        const Channels has = channels_of(ink_rgb((uint32_t)index));
        const int red = has.red - wanted.red, green = has.green - wanted.green,
                  blue = has.blue - wanted.blue;
        const int distance = 3 * red * red + 4 * green * green + 2 * blue * blue;
        if (distance < least) {
            least = distance;
            best = index;
        }
    }
    return best;
}

/* By hue, not distance: a soft red is nearest to grey, but it has to stay red. */
static int basic_colour(uint32_t rgb, bool is_background)
{
    const Channels has = channels_of(rgb);
    const int most = MAX(has.red, MAX(has.green, has.blue));
    const int least = MIN(has.red, MIN(has.green, has.blue));
    const int middle = (most + least) / 2;
    if (most - least >= (is_background ? 96 : 48)) {
        /* The eye calls a wide range of colours green. */
        const int enough = has.green == most ? most * 9 / 10 : middle;
        const int hue =
            (has.red >= enough) | (has.green >= enough) << 1 | (has.blue >= enough) << 2;
        return middle > 150 && !is_background ? hue + BRIGHT : hue;
    }
    if (is_background)
        return middle < 128 ? BLACK : middle < 240 ? WHITE : WHITE + BRIGHT;
    return middle < 72    ? BLACK
           : middle < 150 ? BLACK + BRIGHT
           : middle < 240 ? WHITE
                          : WHITE + BRIGHT;
}

static int colour_number(Colour colour, int colours, bool is_background)
{
    if (colour.kind != COLOUR_INDEXED && colour.kind != COLOUR_RGB)
        return INK_TERMINAL;
    const bool indexed = colour.kind == COLOUR_INDEXED;
    const uint32_t rgb = indexed ? ink_rgb(colour.value) : colour.value;
    if (colours >= DIRECT_COLOURS)
        return (int)(indexed && colour.value < BRIGHT ? colour.value : MAX(rgb, BRIGHT));
    if (colours >= INDEXED_COLOURS)
        return indexed ? (int)colour.value : nearest_indexed(rgb);
    const int basic =
        indexed && colour.value < CUBE ? (int)colour.value : basic_colour(rgb, is_background);
    return colours >= CUBE ? basic : basic % BRIGHT;
}

static Look overlay(Look under, Look over)
{
    if (over.foreground.kind != COLOUR_INHERITED)
        under.foreground = over.foreground;
    if (over.background.kind != COLOUR_INHERITED)
        under.background = over.background;
    /* Terminals disagree on what is both bold and dim, so the upper weight replaces the lower. */
    const unsigned weights = EMPHASIS_BOLD | EMPHASIS_DIM;
    under.emphasis =
        (over.emphasis & weights ? under.emphasis & ~weights : under.emphasis) | over.emphasis;
    return under;
}

static TermInk ink_of(Look look, int colours)
{
    if (!colours)
        return (TermInk){INK_TERMINAL, INK_TERMINAL, look.emphasis};
    return (TermInk){colour_number(look.foreground, colours, false),
                     colour_number(look.background, colours, true), look.emphasis};
}

static bool is_invisible(TermInk ink)
{
    return ink.foreground == ink.background && ink.foreground != INK_TERMINAL;
}

TermInk ink_of_role(const Theme *theme, Role role, Role backdrop, int colours)
{
    const Look text = theme->looks[ROLE_TEXT];
    Look behind = backdrop == ROLE_TEXT ? (Look){0} : theme->looks[backdrop];
    Look front = role == ROLE_TEXT ? (Look){0} : theme->looks[role];

    /* With few colours, the selection's background may have become the page's. */
    const bool is_coloured = behind.background.kind != COLOUR_INHERITED;
    if (backdrop == ROLE_SELECTION && is_coloured &&
        ink_of(behind, colours).background == ink_of(text, colours).background)
        behind = (Look){.emphasis = EMPHASIS_REVERSE};

    /* Roles' colours are chosen to stand on the page, not on a backdrop that has its own text. */
    if (behind.foreground.kind != COLOUR_INHERITED || behind.emphasis & EMPHASIS_REVERSE)
        front = (Look){.emphasis = front.emphasis & ~(unsigned)EMPHASIS_DIM};

    TermInk ink = ink_of(overlay(overlay(text, behind), front), colours);
    if (is_invisible(ink))
        ink.foreground = ink_of(text, colours).foreground;
    if (role == ROLE_MUTED && colours < INDEXED_COLOURS &&
        front.foreground.kind != COLOUR_INHERITED &&
        ink.foreground == ink_of(text, colours).foreground)
        ink.emphasis |= EMPHASIS_DIM;
    if (is_invisible(ink))
        ink.foreground = ink.background == BLACK ? WHITE : BLACK;
    return ink;
}
