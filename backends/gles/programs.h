// Compiles and links a GL program.
#pragma once

#include "backends/gles/recorded.h"

enum { STAGE_VERTEX, STAGE_FRAGMENT, STAGE_COMPUTE, STAGE_COUNT };

typedef struct {
    GLuint name;
    char *sources[STAGE_COUNT]; // NULL for a stage that it lacks
    // Uniform locations. wrapper.c finds all but the constants.
    GLint constants[MAX_SYMBOLS], shapes[MAX_BINDINGS], steps[MAX_BINDINGS];
    GLint first, target, pixel;
    GPtrArray *notes; // what the driver said while it compiled this
    double compile_ms;
    bool has_run;
} GlesProgram;

// Compiles the stages, links them, and makes the program current.
bool gles_program_link(GlesProgram *program, const Step *step, GError **error);
// Makes it current, with the step's constants.
void gles_program_use(const GlesProgram *program, const Step *step);
void gles_program_free(void *data);
