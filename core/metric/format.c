#include "core/metric/format.h"

#include "core/base/nearest.h"
#include "core/base/text.h"
#include "core/value/ascii.h"
#include "core/value/moment.h"
#include "core/value/regex.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

static bool is_iso_date(const char *text, size_t length)
{
    Moment moment;
    return moment_parse_iso(text, length, &moment);
}

static bool is_compact_date(const char *text, size_t length)
{
    Moment moment;
    return moment_parse_compact(text, length, &moment);
}

/* Reads the next run of digits, which the format's shape has shown to be there. */
static int next_number(const char **at, const char *end)
{
    while (!is_digit(**at))
        ++*at;
    int number = 0;
    for (; *at < end && is_digit(**at); ++*at)
        number = number * 10 + (**at - '0');
    return number;
}

static bool is_year_month_day(const char *text, size_t length)
{
    const char *end = text + length;
    const int year = next_number(&text, end), month = next_number(&text, end);
    return civil_is_real(&(Civil){year, month, .day = next_number(&text, end)});
}

/* A year of two digits has the leap days of the same year after 2000. */
static bool is_month_day_year(const char *text, size_t length)
{
    const char *end = text + length;
    const int month = next_number(&text, end), day = next_number(&text, end);
    return civil_is_real(&(Civil){next_number(&text, end), month, .day = day});
}

static bool is_ipv6(const char *text, size_t length)
{
    char terminated[INET6_ADDRSTRLEN] = {0};
    struct in6_addr address;
    return length < sizeof terminated &&
           inet_pton(AF_INET6, memcpy(terminated, text, length), &address) == 1;
}

/* The holder's date of birth is real, and the last character is ISO 7064's check, modulo 11. */
static bool is_identity_card(const char *text, size_t length)
{
    int sum = 0;
    for (size_t i = 0; i < length; i++)
        sum = (2 * sum + (is_digit(text[i]) ? text[i] - '0' : 10)) % 11;
    return sum == 1 && is_compact_date(text + 6, 8);
}

#define HEX "[0-9A-Fa-f]"
#define OCTET "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)"
#define MAILBOX "[\\w!#$%&'*+/=?^`{|}~-]++"
#define LABEL "[A-Za-z0-9]++(?:-++[A-Za-z0-9]++)*+"
#define DECIMAL "[-+]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)"
#define DATE "\\d{4}-\\d\\d-\\d\\d"
#define TIME "\\d\\d:\\d\\d:\\d\\d"
#define AMOUNT(group, point) "(?:\\d{1,3}(?:" group "\\d{3})+|\\d+)(?:" point "\\d{1,2})?"
#define MONEY(sign) "(?:-?" sign " ?|" sign "-)" AMOUNT(",", "\\.")
#define EUROS "(?:" AMOUNT("[. ]", ",") "|" AMOUNT(",", "\\.") ")"

const Format formats[] = {
    {"email", "ann@example.com",
     MAILBOX "(?:\\." MAILBOX ")*+@(?:" LABEL "\\.)++(?=[A-Za-z][\\w-])" LABEL, NULL},
    {"integer", "-42", "[-+]?\\d+", NULL},
    {"decimal", "3.14", DECIMAL "(?:[eE][-+]?\\d+)?", NULL},
    {"percentage", "12.5%", DECIMAL " ?%", NULL},
    {"uuid", "123e4567-e89b-12d3-a456-426614174000", HEX "{8}(?:-" HEX "{4}){3}-" HEX "{12}", NULL},
    {"ipv4", "192.0.2.1", OCTET "(?:\\." OCTET "){3}", NULL},
    {"ipv6", "2001:db8::1", "[0-9A-Fa-f:.]+", is_ipv6},
    {"date_yyyymmdd", "20250615", "\\d{8}", is_compact_date},
    {"date_minus_yyyymmdd", "2025-06-15", DATE, is_iso_date},
    {"date_us", "06/15/2025", "\\d\\d?/\\d\\d?/(?:\\d\\d){1,2}", is_month_day_year},
    {"date_cn", "2025年06月15日", "\\d{4}年\\d\\d?月\\d\\d?日", is_year_month_day},
    {"date_iso_8601", "2025-06-15T08:00:00Z", DATE "(?:T[\\d:.,]+(?:Z|[-+][\\d:]+)?)?",
     is_iso_date},
    {"date_and_time_24h", "2025-06-15 08:00:00", DATE " " TIME, is_iso_date},
    {"date_and_time_milis", "2025-06-15 08:00:00.250", DATE " " TIME "\\.\\d{3}", is_iso_date},
    {"time_24h", "23:59:00", "(?:[01]\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d)?", NULL},
    {"money_us", "$1,000.50", MONEY("\\$"), NULL},
    {"money_gb", "£1,000.50", MONEY("£"), NULL},
    {"money_eu", "€1.000,50", "(?:-?€ ?|€-)" EUROS "|-?" EUROS "[ \\xA0]?€", NULL},
    {"money_cn", "¥1,000.50", MONEY("[¥￥]") "|-?" AMOUNT(",", "\\.") "元", NULL},
    {"money_jp", "¥1,000", MONEY("[¥￥]") "|-?" AMOUNT(",", "\\.") "円", NULL},
    {"idcard", "11010519491231002X", "[1-9]\\d{16}[\\dXx]", is_identity_card},
    {"mobile", "13800138000", "(?:(?:\\+|00)?86[- ]?)?1[3-9]\\d{9}", NULL},
    {"phone", "010-12345678", "(?:0\\d{2,3}[- ]?|\\(0\\d{2,3}\\) ?)?[1-9]\\d{6,7}(?:-\\d{1,6})?",
     NULL},
};

const size_t format_count = COUNT_OF(formats);

/* Compiled when first needed, and kept for as long as the process lasts. */
static const Regex *shape_of(const Format *format)
{
    static _Atomic(const Regex *) shapes[COUNT_OF(formats)];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Arena *lasting;

    _Atomic(const Regex *) *shape = &shapes[format - formats];
    if (atomic_load(shape))
        return atomic_load(shape);
    pthread_mutex_lock(&lock);
    lasting = lasting ? lasting : arena_new();
    RegexProblem none;
    if (!atomic_load(shape))
        atomic_store(
            shape,
            regex_compile(lasting, arena_printf(lasting, "^(?:%s)$(?!\\n)", format->shape), &none));
    pthread_mutex_unlock(&lock);
    return atomic_load(shape);
}

bool format_fits(const Format *format, const char *text, size_t length)
{
    return regex_search(shape_of(format), text, length) == REGEX_MATCH &&
           (!format->check || format->check(text, length));
}

const Format *format_find(const char *name)
{
    for (size_t i = 0; i < format_count; i++)
        if (text_same_name(formats[i].name, name))
            return &formats[i];
    return NULL;
}

const char *format_nearest(const char *name)
{
    Nearest nearest = {.typed = name};
    for (size_t i = 0; i < format_count; i++)
        nearest_offer(&nearest, formats[i].name);
    return nearest.best;
}
