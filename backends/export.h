// A job as files that need nothing of this project. An API's `export` writes what is particular to
// it, and bench/export/ adds the rest.
#pragma once

#include "backends/api.h"

typedef enum {
    EXPORT_C,      // kernel.c, which defines all in bench/export/kernel.h.in but kernel_run
    EXPORT_WEB,    // kernel.js, as bench/export/index.html.in uses it
    EXPORT_PASSES, // only the shaders, the tables and `passes`, for a dump
} ExportTarget;

// Those that a user can ask for, and then NULL.
extern const char *const export_target_names[];

// One of the caller's arrays: some of one of the plan's inputs, or of its result.
typedef struct {
    const char *name;
    const char *c_type, *js_type; // of its numbers, such as float and Float32Array
    size_t count, bytes;          // of those
    unsigned type;                // the same as an ElementType, which only bench/ knows
    unsigned input;
    size_t offset, words;
} ExportArray;

struct Export {
    ExportTarget target;
    GArray *inputs, *outputs; // of ExportArray; empty for EXPORT_PASSES
    // For kernel_upload, such as ", const void *x, const void *y"; see export_input_name.
    char *upload_parameters;

    // The API fills in these.
    GHashTable *files;     // GBytes by path
    GString *passes;       // all that the job does, in words
    GString *needs;        // for the README: a "- " line for each thing that a device must have
    GString *usage;        // for the README: paragraphs on calling it, particular to the API
    const char *libraries; // for the Makefile, such as "-lvulkan"
    const char *packages;  // Debian's, for the README

    GHashTable *programs; // for export_program
};

Export *export_new(ExportTarget target);
void export_free(Export *export);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Export, export_free)

void export_add(Export *export, const char *path, const void *data, size_t size);
void export_add_text(Export *export, const char *path, const char *text);
// Writes `files` into the folder.
bool export_save(const Export *export, const char *folder, GError **error);
// An embedded file with each @NAME@ replaced, in one pass. The arguments are names and values, and
// end in NULL. The caller frees it.
char *export_fill(const char *path, ...) G_GNUC_NULL_TERMINATED;

// The names that these three give are interned.

// Adds the step's shaders as shaders/NAME.EXTENSION unless they are there already, and gives NAME,
// which is fit for an identifier. For EXPORT_PASSES they are stepN.EXTENSION.
const char *export_program(Export *export, Job *job, size_t step);
// Fit for an identifier once it has a suffix, and unlike that of any other array.
const char *export_array_name(const Plan *plan, ArrayId array);
// What kernel_upload calls that input.
const char *export_input_name(const Plan *plan, unsigned input);
// Adds a table as tables/NAME.bin, and gives that path.
const char *export_table(Export *export, const Plan *plan, ArrayId array);
