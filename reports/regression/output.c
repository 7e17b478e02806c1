#include "reports/regression/output.h"

#include "reports/formats/html/page.h"

#include <math.h>

NumberText text_change(double ratio)
{
    if (ratio >= 2)
        return text_ratio(ratio);
    NumberText number = {0};
    if (!isnan(ratio)) {
        double percent = round(1000 * (ratio - 1)) / 10;
        g_ascii_formatd(number.text, sizeof number.text, percent == 0 ? "%.1f" : "%+.1f",
                        percent == 0 ? 0 : percent);
        g_strlcat(number.text, "%", sizeof number.text);
    }
    return number;
}

NumberText text_interval(Change change)
{
    NumberText number = {.text = "unknown"};
    if (change_has_interval(change))
        g_snprintf(number.text, sizeof number.text, "%s to %s", text_change(change.lo).text,
                   text_change(change.hi).text);
    return number;
}

char *gate_words(GateRules rules)
{
    GString *words = g_string_new(NULL);
    for (Phase phase = 0; phase < MAIN_PHASE_COUNT; phase++)
        if (gate_holds(rules, phase))
            text_list_add(words, ", ", "%s", PHASE_NAMES[phase]);
    g_string_prepend(words, "The gate is on ");
    g_string_append_printf(words, ", with a threshold of %s%%.",
                           text_number(100 * rules.threshold, 4).text);
    return g_string_free(words, false);
}

static void append_fields(GString *csv, const char *const *fields, const char *ending)
{
    for (; *fields; fields++) {
        csv_append_field(csv, *fields);
        g_string_append(csv, fields[1] ? "," : ending);
    }
}

void csv_add_change(GString *csv, const char *id, const char *phase, const char *verdict,
                    const Change *change, const char *const *more)
{
    Change known = change ? *change : (Change){.ratio = NAN, .lo = NAN, .hi = NAN};
    append_fields(csv,
                  (const char *[]){id, phase, verdict, csv_number(known.ratio).text,
                                   csv_number(known.lo).text, csv_number(known.hi).text, NULL},
                  ",");
    append_fields(csv, more, "\r\n");
}

void html_headline(GString *html, const Document *headline, Judgement judgement)
{
    static const Tone tones[] = {
        [JUDGED_PASSED] = TONE_GOOD, [JUDGED_FAILED] = TONE_BAD, [NOT_JUDGED] = TONE_PLAIN};
    markup_add(html, "<div class='notices'><div class='outcome %s'>",
               TONE_CLASSES[tones[judgement]]);
    html_document(html, headline);
    g_string_append(html, "</div></div>");
}
