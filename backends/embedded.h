// The files built into the program: shaders under shaders/, and the parts of the HTML report.
#pragma once

// The text lives as long as the program. A path that was not embedded is a bug, and aborts.
const char *embedded_text(const char *path);
