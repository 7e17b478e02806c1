// What stays the same in the name of a device or a host when its software is upgraded. Each result
// is a key to compare, not text to show, and the caller frees it.
#pragma once

// `name` is GL_RENDERER or Vulkan's deviceName. A layer such as zink is part of the identity.
char *device_identity(const char *name);
// `host` is "CPU, architecture, system, N cores", as Testbed and history files have it.
char *host_identity(const char *host);
