#include "bench/input/arrays/bin_values.h"

#include "kernels/histogram/binning.h"

#include <math.h>

typedef struct {
    const ArrayFile *file;
    uint32_t count;
    double *edges;   // count + 1 of them; the last is the least value past the range
    double per_unit; // bins in a unit of value
    bool corrects_once;
} Bins;

// NumPy computes in the array's own type. Where that would overflow, doubles go on.
static double in_own_type(const ArrayFile *file, double value)
{
    return file->doubles || isinf((float)value) ? value : (double)(float)value;
}

// From 1, with 0 for a value below the range and count + 1 for one above it.
static uint32_t slot_of(const Bins *bins, double value)
{
    const double *edges = bins->edges;
    if (value < edges[0] || value >= edges[bins->count])
        return value < edges[0] ? 0 : bins->count + 1;
    double guess =
        in_own_type(bins->file, in_own_type(bins->file, value - edges[0]) * bins->per_unit);
    uint32_t bin = guess < bins->count ? (uint32_t)guess : bins->count - 1;
    // NumPy corrects its guess by one bin at most, which shows where rounded edges coincide.
    do {
        if (value < edges[bin])
            bin--;
        else if (value >= edges[bin + 1])
            bin++;
        else
            break;
    } while (!bins->corrects_once);
    return bin + 1;
}

// The floats that the device puts in one slot.
typedef struct {
    float first, last;
} Slot;

static Slot *device_slots(const Problem *problem)
{
    Slot *slots = g_new0(Slot, problem->bins + 2);
    slots[0].first = -INFINITY;
    for (uint32_t k = 0; k <= problem->bins; k++) {
        slots[k + 1].first = binning_float_edge(problem, k);
        slots[k].last = nextafterf(slots[k + 1].first, -INFINITY);
    }
    slots[problem->bins + 1].last = INFINITY;
    return slots;
}

static bool words_keep_their_bins(const Bins *bins, const Problem *problem)
{
    g_autofree Slot *slots = device_slots(problem);
    for (size_t i = 0; i < bins->file->count; i++) {
        double value = array_file_value(bins->file, i);
        if (!isfinite(value))
            continue;
        Slot slot = slots[slot_of(bins, value)];
        float narrow = word_to_float(bins->file->words[i]);
        if (narrow < slot.first || narrow > slot.last)
            return false;
    }
    return true;
}

static void move_to_origin(ArrayFile *file, const Bins *bins, Bounds range, Problem *problem)
{
    // NumPy's half unit to each side of a constant is lost on a huge one.
    double width = range.hi > range.lo ? range.hi - range.lo : 1;
    // A width that f32 could not divide into bins is scaled by a power of two.
    double scale = abs(ilogb(width)) > 64 ? ldexp(1, MIN(-ilogb(width), 1023)) : 1;
    problem->lo = 0;
    problem->hi = width * scale;
    g_autofree Slot *slots = device_slots(problem);
    for (size_t i = 0; i < file->count; i++) {
        double value = array_file_value(file, i);
        if (!isfinite(value))
            continue;
        Slot slot = slots[slot_of(bins, value)];
        float narrow = (float)((value - range.lo) * scale);
        file->words[i] = float_to_word(CLAMP(narrow, slot.first, slot.last));
    }
}

bool bin_values_in_range(ArrayFile *file, Bounds range, Problem *problem)
{
    problem->lo = range.lo;
    problem->hi = range.hi;
    if (!file->doubles)
        return false;
    g_autofree double *edges = g_new0(double, problem->bins + 1);
    for (uint32_t k = 0; k <= problem->bins; k++)
        edges[k] = binning_double_edge(problem, k);
    Bins bins = {.file = file,
                 .count = problem->bins,
                 .edges = edges,
                 .per_unit = problem->bins / (range.hi - range.lo)};
    if (words_keep_their_bins(&bins, problem))
        return false;
    move_to_origin(file, &bins, range, problem);
    return true;
}

bool bin_values_as_numpy(ArrayFile *file, Bounds range, Problem *problem)
{
    double width = range.hi - range.lo;
    g_autofree double *edges = g_new0(double, problem->bins + 1);
    for (uint32_t k = 0; k < problem->bins; k++)
        edges[k] = in_own_type(file, k * (width / problem->bins) + range.lo);
    edges[problem->bins] = nextafter(in_own_type(file, range.hi), INFINITY);
    double per_unit = in_own_type(file, problem->bins / in_own_type(file, width));
    Bins bins = {.file = file,
                 .count = problem->bins,
                 .edges = edges,
                 .per_unit = per_unit,
                 .corrects_once = isfinite(per_unit)};

    // The device's last bin is open, so its range ends just above the greatest value.
    problem->lo = (float)range.lo;
    problem->hi = fmin((double)nextafterf((float)range.hi, INFINITY), 0x1p128);
    if (!file->overflow && words_keep_their_bins(&bins, problem))
        return false;
    move_to_origin(file, &bins, range, problem);
    return true;
}
