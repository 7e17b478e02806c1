#include "reports/formats/html/plot.h"

#include "reports/analysis/ranking.h"
#include "reports/formats/formats.h"

#include <math.h>

enum { MAX_TICKS = 7, MIN_TICK_GAP = 36, LABEL_DROP = 4 };

// Counts in decades or octaves on a log axis.
static double transform(const Axis *axis, double value)
{
    if (axis->scale == SCALE_LINEAR)
        return value;
    return axis->scale == SCALE_DECADES ? log10(value) : log2(value);
}

static double untransform(const Axis *axis, double position)
{
    return axis->scale == SCALE_LINEAR ? position
                                       : pow(axis->scale == SCALE_DECADES ? 10 : 2, position);
}

void axis_include(Axis *axis, double value)
{
    if (!(value > 0 && isfinite(value)))
        return;
    double below = untransform(axis, floor(transform(axis, value)));
    axis->lo = axis->lo > 0 ? fmin(axis->lo, below) : below;
    axis->hi = fmax(axis->hi, untransform(axis, ceil(transform(axis, value))));
}

double axis_place(const Axis *axis, double value)
{
    double lo = transform(axis, axis->lo);
    double length = transform(axis, axis->hi) - lo;
    double along = length > 0 ? (transform(axis, value) - lo) / length : 0.5;
    return axis->from + (axis->to - axis->from) * fmin(fmax(along, 0), 1);
}

static double round_step(double length)
{
    double min_step = length / (MAX_TICKS - 2);
    double decade = pow(10, floor(log10(min_step)));
    if (min_step <= decade)
        return decade;
    if (min_step <= 2 * decade)
        return 2 * decade;
    return min_step <= 5 * decade ? 5 * decade : 10 * decade;
}

static size_t axis_ticks(const Axis *axis, double *ticks)
{
    double first = transform(axis, axis->lo);
    double length = transform(axis, axis->hi) - first;
    double gaps = fmin(MAX_TICKS - 1, floor(fabs(axis->to - axis->from) / MIN_TICK_GAP));
    double step = fmax(1, ceil(round(length) / gaps));
    if (axis->scale == SCALE_LINEAR) {
        step = round_step(length);
        length -= ceil(first / step) * step - first;
        first = ceil(first / step) * step;
    }
    size_t count = 0;
    for (; count < MAX_TICKS && (double)count <= length / step + 1e-6; count++)
        ticks[count] = untransform(axis, first + (double)count * step);
    return count;
}

static NumberText tick_label(const Axis *axis, double value)
{
    if (axis->scale == SCALE_OCTAVES)
        return text_size((uint64_t)value);
    NumberText label = text_number(value, 4);
    if (fabs(value) >= 1e6 || (value != 0 && fabs(value) < 0.999e-4))
        g_ascii_formatd(label.text, sizeof label.text, "%.3g", value);
    return label;
}

void plot_label(GString *svg, const char *class, double x, double y, const char *text)
{
    markup_add(svg, "<text class='%s' x='%s' y='%s'>%s</text>", class, pixels(x).text,
               pixels(y + LABEL_DROP).text, text);
}

void path_add(GString *path, bool joined, double x, double y)
{
    g_string_append_printf(path, "%s%s %s", joined ? "L" : "M", pixels(x).text, pixels(y).text);
}

void plot_path(GString *svg, const char *class, const GString *path)
{
    if (path->len > 0)
        markup_add(svg, "<path class='%s' d='%s'/>", class, path->str);
}

void plot_x_axis(GString *svg, const Axis *x, double top, double bottom)
{
    double ticks[MAX_TICKS];
    g_autoptr(GString) grid = g_string_new(NULL);
    for (size_t i = 0, count = axis_ticks(x, ticks); i < count; i++) {
        double at = axis_place(x, ticks[i]);
        path_add(grid, false, at, top);
        path_add(grid, true, at, bottom);
        plot_label(svg, "middle", at, bottom + 12, tick_label(x, ticks[i]).text);
    }
    plot_path(svg, "grid", grid);
    plot_label(svg, "middle", (x->from + x->to) / 2, bottom + 30, x->title);
}

void plot_y_axis(GString *svg, const Axis *y, const Axis *x)
{
    double ticks[MAX_TICKS];
    g_autoptr(GString) grid = g_string_new(NULL);
    for (size_t i = 0, count = axis_ticks(y, ticks); i < count; i++) {
        double at = axis_place(y, ticks[i]);
        path_add(grid, false, x->from, at);
        path_add(grid, true, x->to, at);
        plot_label(svg, "end", x->from - 7, at, tick_label(y, ticks[i]).text);
    }
    plot_path(svg, "grid", grid);
    plot_label(svg, "start", 0, y->to - 17, y->title);
}

void figure_open(GString *svg, const char *title, const char *subtitle)
{
    markup_add(svg, "<figure class='card'><h4>%s <small>%s</small></h4>", title, subtitle);
}

void figure_close(GString *svg, const char *caption)
{
    if (*caption)
        markup_add(svg, "<figcaption>%s</figcaption>", caption);
    g_string_append(svg, "</figure>\n");
}

void plot_open(GString *svg, double height, const char *description)
{
    markup_add(svg, "<svg class='plot' viewBox='0 0 %d %s' role='img' aria-label='%s'>", PLOT_WIDTH,
               pixels(height).text, description);
}

void plot_close(GString *svg, const char *caption)
{
    figure_close(g_string_append(svg, "</svg>"), caption);
}

void plot_open_rows(GString *svg, const Axis *x, unsigned rows, const char *description)
{
    plot_open(svg, rows * PLOT_ROW_HEIGHT + PLOT_AXIS_ROOM, description);
    plot_x_axis(svg, x, 0, rows * PLOT_ROW_HEIGHT);
}

double plot_row_open(GString *svg, unsigned row, BackendId backend, const char *variant)
{
    double y = (row + 0.5) * PLOT_ROW_HEIGHT;
    markup_add(svg, "<g class='%s'>", backend_names[backend]);
    g_autofree char *name = g_strjoin(" ", backend_names[backend], variant, NULL);
    plot_label(svg, "start name", 0, y, name);
    return y;
}

void plot_marker(GString *svg, BackendId backend, double x, double y)
{
    static const char *const shapes[] = {
        [MARKER_TRIANGLE] = "m0-4.6 4.4 7.8h-8.8z",
        [MARKER_SQUARE] = "m-3.6-3.6h7.2v7.2h-7.2z",
        [MARKER_DIAMOND] = "m0-4.6 4.6 4.6-4.6 4.6-4.6-4.6z",
        [MARKER_CIRCLE] = "m-3.7 0a3.7 3.7 0 1 0 7.4 0a3.7 3.7 0 1 0-7.4 0z",
        [MARKER_CROSS] = "m-1-4.8h2v3.8h3.8v2h-3.8v3.8h-2v-3.8h-3.8v-2h3.8z",
        [MARKER_WEDGE] = "m0 4.6 4.4-7.8h-8.8z",
        [MARKER_RING] = "m0-4.4a4.4 4.4 0 1 0 .01 0zm0 2.6a1.8 1.8 0 1 1-.01 0z",
    };
    markup_add(svg, "<path class='marker' d='M%s %s%s'/>", pixels(x).text, pixels(y).text,
               shapes[backend_table[backend].marker]);
}

void plot_bar(GString *svg, const char *class, double x, double y, double width, double height,
              const char *tip)
{
    markup_add(svg,
               "<rect class='%s' x='%s' y='%s' width='%s' height='%s'><title>%s</title></rect>",
               class, pixels(x).text, pixels(y).text, pixels(width).text, pixels(height).text, tip);
}

void plot_point(GString *svg, const Result *result, double x, double y)
{
    Estimate ms = dispatch_ms(result);
    bool launch_bound = result_is_launch_bound(result);
    markup_add(svg, "<g class='point%s'><title>%s\n%s (spread %s to %s)\n%s Gelem/s%s</title>",
               launch_bound ? " launch-bound" : "", result->key.id, text_ms(ms.median).text,
               text_ms(ms.lo).text, text_ms(ms.hi).text, text_number(result->gelem_per_s, 3).text,
               launch_bound ? ", launch-bound" : "");
    plot_marker(svg, result->key.backend, x, y);
    g_string_append(svg, "</g>");
}
