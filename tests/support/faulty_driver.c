// Preloaded into the program, this makes a sound driver misbehave in the way that FAULT names.
// Those of glReadPixels strike the cases whose output starts with FAULT_WORD, and note the worker's
// process id in the file `struck`.
#include <dlfcn.h>
#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

G_GNUC_UNUSED static bool fault_is(const char *name)
{
    return g_strcmp0(g_getenv("FAULT"), name) == 0;
}

G_GNUC_UNUSED static void crash_if(const char *fault)
{
    if (fault_is(fault))
        abort();
}

#ifdef HAVE_GLES
#include <EGL/egl.h>
#include <GLES3/gl31.h>
// After the core header, whose types it needs.
#include <GLES2/gl2ext.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context)
{
    crash_if("crash-in-listing");
    return !fault_is("no-context") && REAL(eglMakeCurrent)(display, draw, read, context);
}

EGLBoolean eglTerminate(EGLDisplay display)
{
    // Listing devices closes them too, but comes before any case.
    if (g_file_test("out/results.journal", G_FILE_TEST_EXISTS))
        crash_if("crash-in-closing");
    return REAL(eglTerminate)(display);
}

void glGenVertexArrays(GLsizei count, GLuint *arrays)
{
    crash_if("crash-in-opening");
    REAL(glGenVertexArrays)(count, arrays);
}

void glBeginTransformFeedback(GLenum mode)
{
    crash_if("crash-in-feedback");
    REAL(glBeginTransformFeedback)(mode);
}

// Of all that `check` does, only a probe reads the timer.
void glBeginQuery(GLenum target, GLuint query)
{
    crash_if("crash-in-timer");
    REAL(glBeginQuery)(target, query);
}

// As on V3D, floats are blended as half floats.
void glTexStorage2D(GLenum target, GLsizei levels, GLenum format, GLsizei width, GLsizei height)
{
    if (fault_is("half-blending") && (format == GL_R32F || format == GL_RGBA32F))
        format = format == GL_R32F ? GL_R16F : GL_RGBA16F;
    REAL(glTexStorage2D)(target, levels, format, width, height);
}

static unsigned unflushed_passes;

void glFlush(void)
{
    unflushed_passes = 0;
    REAL(glFlush)();
}

void glFinish(void)
{
    unflushed_passes = 0;
    REAL(glFinish)();
}

// A tiling GPU would merge these passes.
void glInvalidateFramebuffer(GLenum target, GLsizei count, const GLenum *attachments)
{
    if (++unflushed_passes > 1)
        crash_if("one-pass-a-flush");
    REAL(glInvalidateFramebuffer)(target, count, attachments);
}

// A working buffer that is mapped or dynamic would leave video memory.
void *glMapBufferRange(GLenum target, GLintptr offset, GLsizeiptr length, GLbitfield access)
{
    GLint usage = 0;
    REAL(glGetBufferParameteriv)(target, GL_BUFFER_USAGE, &usage);
    if (usage != GL_STREAM_READ)
        crash_if("video-memory");
    return REAL(glMapBufferRange)(target, offset, length, access);
}

void glBufferData(GLenum target, GLsizeiptr size, const void *data, GLenum usage)
{
    if (usage == GL_DYNAMIC_DRAW || usage == GL_DYNAMIC_COPY)
        crash_if("video-memory");
    g_autofree void *dirt = !data && fault_is("dirty-memory")
                                ? memset(g_malloc((size_t)size), 0xA5, (size_t)size)
                                : NULL;
    REAL(glBufferData)(target, size, dirt ? dirt : data, usage);
}

// The first launch is the one that finishes compiling, before any upload.
void glDispatchCompute(GLuint x, GLuint y, GLuint z)
{
    static bool launched;
    if (fault_is("dirty-memory") && !launched) {
        const GLuint *word =
            REAL(glMapBufferRange)(GL_SHADER_STORAGE_BUFFER, 0, sizeof *word, GL_MAP_READ_BIT);
        if (*word == 0xA5A5A5A5)
            abort();
        REAL(glUnmapBuffer)(GL_SHADER_STORAGE_BUFFER);
    }
    launched = true;
    REAL(glDispatchCompute)(x, y, z);
}

static void refuse_query(G_GNUC_UNUSED GLenum target, G_GNUC_UNUSED GLenum name, GLint *value)
{
    REAL(glGetIntegerv)(GL_NONE, value);
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name)
{
    if (fault_is("no-timer-query") && g_str_equal(name, "glGetQueryivEXT"))
        return (void (*)(void))refuse_query;
    return REAL(eglGetProcAddress)(name);
}

static void say_if(const char *fault, GLenum type, GLenum severity, const char *message)
{
    if (fault_is(fault))
        ((PFNGLDEBUGMESSAGEINSERTKHRPROC)REAL(eglGetProcAddress)("glDebugMessageInsertKHR"))(
            GL_DEBUG_SOURCE_THIRD_PARTY_KHR, type, 1, severity, -1, message);
}

void glLinkProgram(GLuint program)
{
    if (fault_is("chatter"))
        puts("register allocation failed");
    say_if("hint", GL_DEBUG_TYPE_PERFORMANCE_KHR, GL_DEBUG_SEVERITY_HIGH_KHR, "GPU stall");
    say_if("warning", GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR_KHR, GL_DEBUG_SEVERITY_MEDIUM_KHR,
           "undefined");
    say_if("statistics", GL_DEBUG_TYPE_OTHER_KHR, GL_DEBUG_SEVERITY_NOTIFICATION_KHR,
           "type: 4, local: 8, shared: 0, gpr: 19, inst: 123, bytes: 1312");
    REAL(glLinkProgram)(program);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

void glReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                  void *pixels)
{
    REAL(glReadPixels)(x, y, width, height, format, type, pixels);
    GLuint *word = pixels;
    if (*word != g_ascii_strtoull(g_getenv("FAULT_WORD"), NULL, 0))
        return;
    bool first = !g_file_test("struck", G_FILE_TEST_EXISTS);
    g_autofree char *process = g_strdup_printf("%d", getpid());
    g_file_set_contents("struck", process, -1, NULL);

    if (fault_is("wrong") || (fault_is("flake") && first))
        *word ^= 1;
    if (fault_is("error"))
        glEnable(GL_POINTS);
    if (fault_is("crash")) {
        fputs("the driver gave up\n", stderr);
        abort();
    }
    while (fault_is("hang"))
        pause();
}
#endif

#ifdef HAVE_VULKAN
#include <vulkan/vulkan.h>

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
VkResult vkCreateDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo *info,
                        const VkAllocationCallbacks *allocator, VkDevice *device)
{
    return fault_is("no-device") ? VK_ERROR_INITIALIZATION_FAILED
                                 : REAL(vkCreateDevice)(physical, info, allocator, device);
}

VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *submits, VkFence fence)
{
    static bool lost;
    if (fault_is("lost-device") && !g_file_test("struck", G_FILE_TEST_EXISTS))
        lost = g_file_set_contents("struck", "", 0, NULL);
    return lost ? VK_ERROR_DEVICE_LOST : REAL(vkQueueSubmit)(queue, count, submits, fence);
}

void vkCmdPipelineBarrier(VkCommandBuffer commands, VkPipelineStageFlags from,
                          VkPipelineStageFlags to, VkDependencyFlags flags, uint32_t count,
                          const VkMemoryBarrier *barriers, uint32_t buffer_count,
                          const VkBufferMemoryBarrier *buffers, uint32_t image_count,
                          const VkImageMemoryBarrier *images)
{
    PFN_vkCmdPipelineBarrier real = REAL(vkCmdPipelineBarrier);
    if (!fault_is("no-barriers"))
        real(commands, from, to, flags, count, barriers, buffer_count, buffers, image_count,
             images);
}

VkResult vkGetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first, uint32_t count,
                               size_t size, void *data, VkDeviceSize stride,
                               VkQueryResultFlags flags)
{
    VkResult result =
        REAL(vkGetQueryPoolResults)(device, pool, first, count, size, data, stride, flags);
    uint64_t *ticks = data;
    if (fault_is("slow-timer"))
        ticks[1] = ticks[0] + (ticks[1] - ticks[0]) / 100;
    return result;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
#endif
