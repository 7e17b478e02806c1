// Axes and marks for the SVG charts. A mark takes its colour from the backend whose class it is in.
#pragma once

#include "reports/model/results.h"
#include "reports/model/text.h"

enum { PLOT_WIDTH = 400, PLOT_AXIS_ROOM = 40, PLOT_ROW_NAME_ROOM = 86, PLOT_ROW_HEIGHT = 28 };

enum { PLOT_MARK_SIZE = 13 }; // as drawn, with its outline

typedef enum { SCALE_LINEAR, SCALE_DECADES, SCALE_OCTAVES } Scale;

typedef struct {
    Scale scale;     // linear by default
    double lo, hi;   // in the data's units; a log axis starts empty, with both 0
    double from, to; // in pixels
    const char *title;
} Axis;

// Stretches a log axis to whole decades or octaves around `value`, if that is positive.
void axis_include(Axis *axis, double value);
// Values beyond the axis stop at its end.
double axis_place(const Axis *axis, double value);

static inline NumberText pixels(double position)
{
    return text_number(position, 4);
}

// A card with a heading, around a chart or a picture.
void figure_open(GString *svg, const char *title, const char *subtitle);
void figure_close(GString *svg, const char *caption);

void plot_open(GString *svg, double height, const char *description);
void plot_close(GString *svg, const char *caption); // and the figure around it
// Grid lines run from `top` to `bottom`, and the labels stand below them.
void plot_x_axis(GString *svg, const Axis *x, double top, double bottom);
void plot_y_axis(GString *svg, const Axis *y, const Axis *x);

// A plot with that many rows above its axis.
void plot_open_rows(GString *svg, const Axis *x, unsigned rows, const char *description);
// Opens a <g> for one backend's row, and returns the height of its middle. `variant` may be NULL.
double plot_row_open(GString *svg, unsigned row, BackendId backend, const char *variant);

// `class` is one of start, middle and end, which align the text, and then any others.
void plot_label(GString *svg, const char *class, double x, double y, const char *text);
// Each backend has its own shape, for readers who cannot tell the colours apart.
void plot_marker(GString *svg, BackendId backend, double x, double y);
void plot_bar(GString *svg, const char *class, double x, double y, double width, double height,
              const char *tip);
// A marker for the dispatch of `result`, which tells its numbers when pointed at.
void plot_point(GString *svg, const Result *result, double x, double y);
// Extends the path data in `path`, or starts a new stroke.
void path_add(GString *path, bool joined, double x, double y);
void plot_path(GString *svg, const char *class, const GString *path);
