// The files built into the program: shaders under shaders/, and the parts of the HTML report.
#pragma once

// The text lives as long as the program. A path that was not embedded is a bug, and aborts.
const char *embedded_text(const char *path);

typedef struct {
    const char *path, *text;
} EmbeddedFile;

// For the tables that embed.py writes, which end at a file without a path.
void embedded_add(const EmbeddedFile *files);
