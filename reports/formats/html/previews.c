// What the device wrote: a histogram as bars, and a grid as a picture.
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
enum { SHADES = 256, MAX_BARS = 512, OFFSET_DIGITS = 15 };

static bool has_grid(const Result *result)
{
    return properties_find(result->key.parameters, "grid")->name != NULL;
}

static double greatest_value(const Preview *preview)
{
    double greatest = 0;
    for (size_t i = 0; i < preview->values.count; i++)
        greatest = fmax(greatest, preview->values.values[i]);
    return greatest;
}

// From black through purple and orange to pale yellow, so that lightness alone gives the order.
static void fill_palette(png_byte palette[SHADES][3])
{
    static const double stops[][3] = {
        {4, 4, 16}, {84, 20, 112}, {186, 56, 86}, {248, 142, 22}, {252, 250, 180}};
    for (size_t shade = 0; shade < SHADES; shade++) {
        double along = (double)(shade * (G_N_ELEMENTS(stops) - 1)) / SHADES;
        size_t stop = (size_t)along;
        for (size_t channel = 0; channel < 3; channel++) {
            double rise = stops[stop + 1][channel] - stops[stop][channel];
            palette[shade][channel] = (png_byte)(stops[stop][channel] + rise * fmod(along, 1));
        }
    }
}

static char *picture_as_base64(const Preview *preview, double greatest, bool bottom_up)
{
    size_t count = preview->width * preview->height;
    g_autofree png_byte *shades = g_new0(png_byte, count);
    // The square root keeps sparse regions visible beside a hot spot.
    for (size_t i = 0; i < count && greatest > 0; i++)
        shades[i] = (png_byte)ceil((SHADES - 1) * sqrt(preview->values.values[i] / greatest));
    png_byte palette[SHADES][3];
    fill_palette(palette);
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
static void draw_picture(GString *html, const Result *result, const Preview *preview,
                         double greatest)
{
    Numbers extent = properties_find(result->key.parameters, "extent")->numbers;
    const double *ends = extent.count == 4 ? extent.values : NULL;
    bool bottom_up = ends && ends[2] < ends[3];
    g_autofree char *png = picture_as_base64(preview, greatest, bottom_up);
    markup_add(html,
               "<img class='cells' alt='The grid, %zu by %zu, first row at the %s' "
               "src='data:image/png;base64,%s'><p class='caption'>",
               preview->width, preview->height, bottom_up ? "bottom" : "top", png);
    if (ends)
        markup_add(html, "x runs from %s to %s, and y from %s at the bottom to %s. ",
                   text_exact(ends[0]).text, text_exact(ends[1]).text,
                   text_exact(fmin(ends[2], ends[3])).text,
                   text_exact(fmax(ends[2], ends[3])).text);
    markup_add(html, "Black is 0 and the palest is %s, on a square-root scale.</p>",
               text_count(greatest).text);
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

static void draw_bars(GString *html, const Result *result, const Preview *preview, double greatest)
{
    Axis x = {.hi = (double)preview->width, .from = LEFT, .to = RIGHT, .title = "bin"};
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
    Axis y = {.hi = fmax(greatest, 1), .from = BOTTOM, .to = TOP, .title = "count (elements)"};
    plot_open(html, HEIGHT, "Count in each bin");
    plot_x_axis(html, &x, y.to, y.from);
    plot_y_axis(html, &y, &x);
    markup_add(html, "<g class='%s'>", backend_names[result->key.backend]);
    double width = (x.to - x.from) / (double)preview->width;
    for (size_t i = 0; i < preview->width; i++) {
        if (preview->values.values[i] == 0)
            continue;
        double start = x.lo + (x.hi - x.lo) / (double)preview->width * (double)i;
        g_autofree char *tip = g_strdup_printf(
            "from %s: %s", text_number(offset + start, offset != 0 ? OFFSET_DIGITS : 4).text,
            text_count(preview->values.values[i]).text);
        double top = axis_place(&y, preview->values.values[i]);
        // Bars overlap a little, since a gap from rounding would look like an empty bin.
        plot_bar(html, "bin", x.from + width * (double)i, top, width + 0.2, y.from - top, tip);
    }
    g_string_append(html, "</g></svg>");
}

void html_preview(GString *html, const Result *result, const Preview *preview)
{
    const char *what =
        preview == result->outcome.preview ? "output" : "difference from the reference";
    g_autofree char *title = g_strjoin(" ", result->key.workload, result->key.op, NULL);
    figure_open(html, title, what);
    if (preview->height == 1 && preview->width <= MAX_BARS && !has_grid(result))
        draw_bars(html, result, preview, greatest_value(preview));
    else
        draw_picture(html, result, preview, greatest_value(preview));
    g_autoptr(GString) caption = g_string_new(result->key.id);
    if (*result->files)
        g_string_append_printf(caption, ", from %s", result->files);
    if (result->outcome.dropped > 0)
        g_string_append_printf(caption, "; %s %s", text_count(result->outcome.dropped).text,
                               has_grid(result) ? "off the grid" : "outside the range");
    figure_close(html, caption->str);
}
