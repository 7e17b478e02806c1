// GL's errors and debug messages: those that fail a case, and those that describe a shader.
#include "backends/gles/device.h"

// A driver may call back from the threads of its compiler.
G_LOCK_DEFINE_STATIC(messages);

static void GL_APIENTRY keep_message(G_GNUC_UNUSED GLenum source, GLenum type,
                                     G_GNUC_UNUSED GLuint id, GLenum severity,
                                     G_GNUC_UNUSED GLsizei length, const GLchar *message,
                                     const void *data)
{
    GlesDevice *device = (GlesDevice *)data;
    // ANGLE and NVIDIA give these a high severity, though the calls are valid.
    if (type == GL_DEBUG_TYPE_PERFORMANCE_KHR)
        return;
    G_LOCK(messages);
    if (severity == GL_DEBUG_SEVERITY_NOTIFICATION_KHR) {
        if (device->notes)
            g_ptr_array_add(device->notes, g_strdup(message));
    } else if (device->base.options.validate && !device->debug_message) {
        device->debug_message = g_strdup(message);
    }
    G_UNLOCK(messages);
}

bool gles_debug_open(GlesDevice *device, GError **error)
{
    bool validate = device->base.options.validate;
    device->has_debug_output = gles_has_extension("KHR_debug");
    if (!device->has_debug_output)
        return !validate ||
               backend_fail(error, BACKEND_ERROR_API,
                            "--validate needs KHR_debug, which this GLES driver lacks");
    if (validate)
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS_KHR);
    ((PFNGLDEBUGMESSAGECALLBACKKHRPROC)gles_function("glDebugMessageCallbackKHR"))(keep_message,
                                                                                   device);
    return true;
}

// Debug output is on only while compiling, so it costs a timed dispatch nothing. --validate has it
// on throughout, but synchronous, and then Mesa's threaded drivers drop their compiler's messages.
// Either switch makes Mesa finish the shaders that it is compiling in the background.
void gles_collect_notes(GlesDevice *device, GPtrArray *notes)
{
    if (!device->has_debug_output)
        return;
    // Switching off drops what is said during that wait, so this waits first.
    glEnable(GL_DEBUG_OUTPUT_KHR);
    if (device->base.options.validate)
        (notes ? glDisable : glEnable)(GL_DEBUG_OUTPUT_SYNCHRONOUS_KHR);
    else
        (notes ? glEnable : glDisable)(GL_DEBUG_OUTPUT_KHR);
    glFinish();
    G_LOCK(messages);
    device->notes = notes;
    G_UNLOCK(messages);
}

bool gles_check(GlesDevice *device, const char *doing, GError **error)
{
    GLenum code = glGetError();
    G_LOCK(messages);
    g_autofree char *message = g_steal_pointer(&device->debug_message);
    G_UNLOCK(messages);
    if (code == GL_OUT_OF_MEMORY)
        backend_fail(error, BACKEND_ERROR_UNSUPPORTED,
                     "the device ran out of memory while %s (GL_OUT_OF_MEMORY)", doing);
    else if (message)
        backend_fail(error, BACKEND_ERROR_API, "GL debug output while %s: %s", doing, message);
    else if (code != GL_NO_ERROR)
        backend_fail(error, BACKEND_ERROR_API, "GL error 0x%04X while %s", code, doing);
    return code == GL_NO_ERROR && !message;
}
