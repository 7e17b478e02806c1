// What the device wrote: a histogram as bars, four of them as curves, and a grid as a picture.
#include "reports/formats/html/page.h"
#include "reports/formats/html/plot.h"

#include <math.h>
#include <png.h>

enum {
    HEIGHT = 320,
    LEFT = 66,
    RIGHT = PLOT_WIDTH - 18,
    TOP = 28,
    BOTTOM = HEIGHT - PLOT_AXIS_ROOM
};
enum { SHADES = 256, STOPS = 5, MAX_BARS = 512, OFFSET_DIGITS = 15, CHANNELS = 4 };

// Values past the ends of the scale are drawn as at the ends.
typedef struct {
    const Preview *preview;
    double lo, hi; // `lo` is 0, or -hi where values have a sign
} Scaled;

static bool has_grid(const Result *result)
{
    return properties_find(result->key.parameters, "grid")->name != NULL;
}

static double greatest_magnitude(const Preview *preview)
{
    double greatest = 0;
    for (size_t i = 0; i < preview->values.count; i++)
        greatest = fmax(greatest, fabs(preview->values.values[i]));
    return greatest;
}

// From black through purple and orange to pale yellow, so that lightness alone gives the order.
// Signed values go from blue through black to orange.
static void fill_palette(png_byte palette[SHADES][3], bool is_signed)
{
    static const double ramps[][STOPS][3] = {
        {{4, 4, 16}, {84, 20, 112}, {186, 56, 86}, {248, 142, 22}, {252, 250, 180}},
        {{150, 215, 255}, {30, 110, 200}, {4, 4, 16}, {210, 90, 20}, {255, 205, 130}}};
    for (size_t shade = 0; shade < SHADES; shade++) {
        double along = (double)(shade * (STOPS - 1)) / SHADES;
        const double(*stop)[3] = ramps[is_signed] + (size_t)along;
        for (size_t channel = 0; channel < 3; channel++) {
            double rise = stop[1][channel] - stop[0][channel];
            palette[shade][channel] = (png_byte)(stop[0][channel] + rise * fmod(along, 1));
        }
    }
}

// The square root keeps sparse regions visible beside a hot spot.
static png_byte shade_of(double value, Scaled scaled)
{
    double zero = scaled.lo < 0 ? SHADES / 2 : 0;
    double part = value == 0 ? 0 : sqrt(fmin(fabs(value) / scaled.hi, 1));
    return (png_byte)(zero + copysign(ceil((SHADES - 1 - zero) * part), value));
}

static char *picture_as_base64(Scaled scaled, bool bottom_up)
{
    const Preview *preview = scaled.preview;
    size_t count = preview->width * preview->height;
    g_autofree png_byte *shades = g_new(png_byte, count);
    for (size_t i = 0; i < count; i++)
        shades[i] = shade_of(preview->values.values[i], scaled);
    png_byte palette[SHADES][3];
    fill_palette(palette, scaled.lo < 0);
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)preview->width,
        .height = (png_uint_32)preview->height,
        .format = PNG_FORMAT_RGB_COLORMAP,
        .colormap_entries = SHADES,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree png_byte *png = g_malloc(size);
    png_int_32 stride = (bottom_up ? -1 : 1) * (png_int_32)preview->width;
    bool written = png_image_write_to_memory(&image, png, &size, false, shades, stride, palette);
    return g_base64_encode(png, written ? size : 0);
}

// With an extent y rises upwards, as on a map or a plot.
static void draw_picture(GString *html, const Result *result, Scaled scaled)
{
    const Preview *preview = scaled.preview;
    Numbers extent = properties_find(result->key.parameters, "extent")->numbers;
    const double *ends = extent.count == 4 ? extent.values : NULL;
    bool bottom_up = ends && ends[2] < ends[3];
    g_autofree char *png = picture_as_base64(scaled, bottom_up);
    markup_add(html,
               "<img class='cells' alt='The grid, %zu by %zu, first row at the %s' "
               "src='data:image/png;base64,%s'><p class='caption'>",
               (size_t)preview->width, (size_t)preview->height, bottom_up ? "bottom" : "top", png);
    if (ends)
        markup_add(html, "x runs from %s to %s, and y from %s at the bottom to %s. ",
                   text_exact(ends[0]).text, text_exact(ends[1]).text,
                   text_exact(fmin(ends[2], ends[3])).text,
                   text_exact(fmax(ends[2], ends[3])).text);
    markup_add(html, "%sBlack is 0 and the palest is %s%s%s, on a square-root scale.</p>",
               scaled.lo < 0 ? "Orange is above 0, and blue below. " : "",
               properties_find(result->key.parameters, "radius")->name ? "about " : "",
               (scaled.hi < 1000 ? text_number(scaled.hi, 3) : text_count(scaled.hi)).text,
               greatest_magnitude(preview) > scaled.hi ? " or more" : "");
}

// A tick has three or four digits, so a narrow range far from 0, such as one of Unix times, is
// labelled from a round number just below it. Returns that, or 0.
static double axis_offset(const Axis *x)
{
    double width = x->hi - x->lo;
    if (fabs(x->lo) <= (fabs(x->lo) < 1e6 ? 200 : 20) * width)
        return 0;
    double decade = pow(10, ceil(log10(width)));
    return floor(x->lo / decade) * decade;
}

typedef struct {
    Axis x, y;
    double offset; // see axis_offset
} BinAxes;

static BinAxes open_bin_plot(GString *html, const Result *result, Scaled scaled)
{
    Axis x = {.hi = (double)scaled.preview->width, .from = LEFT, .to = RIGHT, .title = "bin"};
    double lo = properties_number(result->key.parameters, "range", 0);
    double hi = properties_number(result->key.parameters, "range", 1);
    if (isnormal(hi - lo) && lo < hi)
        x = (Axis){.lo = lo, .hi = hi, .from = LEFT, .to = RIGHT, .title = "value"};
    double offset = axis_offset(&x);
    g_autofree char *title = g_strdup_printf("value %s %s", offset < 0 ? "+" : "−",
                                             text_number(fabs(offset), OFFSET_DIGITS).text);
    x.lo -= offset;
    x.hi -= offset;
    x.title = offset != 0 ? title : x.title;
    Axis y = {.lo = scaled.lo,
              .hi = fmax(scaled.hi, 1),
              .from = BOTTOM,
              .to = TOP,
              .title = "count (elements)"};
    plot_open(html, HEIGHT, "Count in each bin");
    plot_x_axis(html, &x, y.to, y.from);
    plot_y_axis(html, &y, &x);
    x.title = NULL;
    return (BinAxes){.x = x, .y = y, .offset = offset};
}

static void draw_bars(GString *html, const Result *result, Scaled scaled)
{
    const Preview *preview = scaled.preview;
    BinAxes axes = open_bin_plot(html, result, scaled);
    const Axis x = axes.x, y = axes.y;
    const double offset = axes.offset;
    markup_add(html, "<g class='%s'>", backend_names[result->key.backend]);
    double width = (x.to - x.from) / (double)preview->width;
    for (size_t i = 0; i < preview->width; i++) {
        if (preview->values.values[i] == 0)
            continue;
        double start = x.lo + (x.hi - x.lo) / (double)preview->width * (double)i;
        double value = preview->values.values[i];
        g_autofree char *tip = g_strdup_printf(
            "from %s: %s%s", text_number(offset + start, offset != 0 ? OFFSET_DIGITS : 4).text,
            value < 0 ? "−" : "", text_count(fabs(value)).text);
        double end = axis_place(&y, value);
        double zero = axis_place(&y, 0);
        // Bars overlap a little, since a gap from rounding would look like an empty bin.
        plot_bar(html, "bin", x.from + width * (double)i, fmin(end, zero), width + 0.2,
                 fabs(end - zero), tip);
    }
    g_string_append(html, "</g></svg>");
}

static void draw_curves(GString *html, const Result *result, Scaled scaled)
{
    static const char *const names[CHANNELS] = {"red", "green", "blue", "luma"};
    size_t bins = (size_t)scaled.preview->width;
    BinAxes axes = open_bin_plot(html, result, scaled);
    double width = (axes.x.to - axes.x.from) / (double)bins;
    for (size_t row = 0; row < CHANNELS; row++) {
        g_autoptr(GString) path = g_string_new(NULL);
        for (size_t i = 0; i < bins; i++) {
            double y = axis_place(&axes.y, scaled.preview->values.values[row * bins + i]);
            path_add(path, i > 0, axes.x.from + width * (double)i, y);
            path_add(path, true, axes.x.from + width * (double)(i + 1), y);
        }
        markup_add(html, "<g class='%s channel'><title>%s</title>", names[row], names[row]);
        plot_path(html, "line", path);
        g_string_append(html, "</g>");
    }
    g_string_append(html, "</svg><div class='legend'>");
    for (size_t row = 0; row < CHANNELS; row++)
        markup_add(html, "<span><i class='key %s channel'></i>%s</span>", names[row], names[row]);
    g_string_append(html, "</div>");
}

static void draw(GString *html, const Result *result, Scaled scaled)
{
    bool has_bins = scaled.preview->width <= MAX_BARS && !has_grid(result);
    if (has_bins && scaled.preview->height == 1)
        draw_bars(html, result, scaled);
    else if (has_bins && scaled.preview->height == CHANNELS)
        draw_curves(html, result, scaled);
    else
        draw_picture(html, result, scaled);
}

static Scaled whole_range(const Preview *preview)
{
    Scaled scaled = {.preview = preview, .hi = greatest_magnitude(preview)};
    for (size_t i = 0; i < preview->values.count; i++)
        scaled.lo = preview->values.values[i] < 0 ? -scaled.hi : scaled.lo;
    return scaled;
}

// Pure black and white often dwarf the rest of a photograph. Returns the top of a scale without
// them.
static double top_of_curves(Scaled whole)
{
    size_t bins = (size_t)whole.preview->width;
    double inner = 0;
    for (size_t i = 0; i < whole.preview->values.count; i++)
        if (i % bins != 0 && i % bins != bins - 1)
            inner = fmax(inner, whole.preview->values.values[i]);
    return inner > 0 && whole.hi > 2 * inner ? inner : whole.hi;
}

void html_preview(GString *html, const Result *result)
{
    g_autofree char *title = g_strjoin(" ", result->key.workload, result->key.op, NULL);
    figure_open(html, title, result->input_name);
    Scaled whole = whole_range(result->outcome.preview), scaled = whole;
    if (whole.preview->height == CHANNELS && !has_grid(result))
        scaled.hi = top_of_curves(whole);
    draw(html, result, scaled);
    if (scaled.hi < whole.hi)
        markup_add(html,
                   "<p class='caption'>The first or last bin runs off the scale, up to %s.</p>",
                   text_count(whole.hi).text);
    g_autoptr(GString) caption = g_string_new(result->key.id);
    if (*result->files)
        g_string_append_printf(caption, ", from %s", result->files);
    if (result->outcome.dropped > 0)
        g_string_append_printf(caption, "; %s dropped", text_count(result->outcome.dropped).text);
    figure_close(html, caption->str);
}

static void add_figure(GString *html, const Result *result, const char *title, Scaled scaled,
                       const char *caption)
{
    figure_open(html, title, "");
    draw(html, result, scaled);
    figure_close(html, caption);
}

// Got and expected share a scale, which a wild value must not stretch until nothing else shows.
static void add_comparison(GString *html, const Result *result, const Preview *got,
                           const Preview *expected)
{
    double hi = greatest_magnitude(expected);
    hi = CLAMP(greatest_magnitude(got), hi, 2 * hi + 1);
    double lo = whole_range(got).lo < 0 || whole_range(expected).lo < 0 ? -hi : 0;
    add_figure(html, result, "Got", (Scaled){got, lo, hi},
               greatest_magnitude(got) > hi ? "Some values run off the scale." : "");
    add_figure(html, result, "Expected", (Scaled){expected, lo, hi}, "");

    g_autofree double *values = g_new0(double, got->values.count);
    for (size_t i = 0; i < got->values.count; i++)
        values[i] = got->values.values[i] - expected->values.values[i];
    Preview difference = *got;
    difference.values.values = values;
    hi = greatest_magnitude(&difference);
    if (hi > 0)
        add_figure(html, result, "Got minus expected", (Scaled){&difference, -hi, hi}, "");
    else
        g_string_append(html, "<p class='caption'>They differ only among neighbours that are "
                              "summed here; --dump writes both in full.</p>");
}

void html_mismatch(GString *html, const Result *result)
{
    const Preview *got = result->outcome.preview;
    const Preview *expected = result->outcome.expected;
    g_string_append(html, "<div class='figures'>");
    if (got && expected && got->width == expected->width && got->height == expected->height) {
        add_comparison(html, result, got, expected);
    } else if (result->outcome.difference) {
        if (got)
            add_figure(html, result, "Got", whole_range(got), "");
        add_figure(html, result, "Size of the error", whole_range(result->outcome.difference),
                   "This record holds neither its sign nor the expected output.");
    }
    g_string_append(html, "</div>");
}
