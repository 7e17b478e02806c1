// While there is a recorder, the calls that allocate, transfer or run go to it and not to GL. So
// exported code, which is made from a recording, does just what this backend does.
#pragma once

#include "backends/gles/sync.h"

typedef enum {
    CALL_ACTIVE_TEXTURE,
    CALL_ATTACH,
    CALL_ATTRIBUTE,
    CALL_BARRIER,
    CALL_BEGIN_CAPTURE,
    CALL_BIND_BUFFER,
    CALL_BIND_FRAMEBUFFER,
    CALL_BIND_IMAGE,
    CALL_BIND_RANGE,
    CALL_BIND_TEXTURE,
    CALL_BLEND,
    CALL_BUFFER_DATA,
    CALL_BUFFER_SUB_DATA,
    CALL_CLEAR_FLOATS,
    CALL_CLEAR_WORDS,
    CALL_COPY_BUFFER,
    CALL_DISPATCH,
    CALL_DISPATCH_INDIRECT,
    CALL_DRAW,
    CALL_DRAW_BUFFERS,
    CALL_FLUSH,
    CALL_GENERATE,
    CALL_IMPLIED, // exported code makes it as part of another, or at the end of each pass
    CALL_INVALIDATE,
    CALL_READ_BUFFER,
    CALL_READ_PIXELS,
    CALL_READ_WORDS,
    CALL_TEX_BUFFER,
    CALL_TEX_STORAGE,
    CALL_TEX_SUB_IMAGE,
    CALL_UNIFORM,
    CALL_USE_PROGRAM,
    CALL_VIEWPORT,
    CALL_COUNT,
} GlesCall;

enum { MAX_CALL_ARGUMENTS = 8 };

// `pointer` is the call's one pointer, and `numbers` are the rest of its arguments.
typedef void GlesRecorder(GlesCall call, const void *pointer, const int64_t *numbers);
extern GlesRecorder *gles_recorder;

static inline int64_t gles_float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline const uint32_t *gles_recorded_map(size_t words)
{
    uint32_t *copy = g_new(uint32_t, words);
    gles_recorder(CALL_READ_WORDS, copy, (int64_t[MAX_CALL_ARGUMENTS]){(int64_t)words});
    return copy;
}

#define RECORD_OR(real, call, pointer, ...)                                                        \
    (G_UNLIKELY(gles_recorder)                                                                     \
         ? gles_recorder(CALL_##call, pointer, (int64_t[MAX_CALL_ARGUMENTS]){__VA_ARGS__})         \
         : (real))
#define RECORD_AS(call, function, ...) RECORD_OR((function)(__VA_ARGS__), call, NULL, __VA_ARGS__)

// clang-format off
#define glActiveTexture(...)          RECORD_AS(ACTIVE_TEXTURE, glActiveTexture, __VA_ARGS__)
#define glBeginTransformFeedback(...) RECORD_AS(BEGIN_CAPTURE, glBeginTransformFeedback, __VA_ARGS__)
#define glBindBuffer(...)             RECORD_AS(BIND_BUFFER, glBindBuffer, __VA_ARGS__)
#define glBindBufferRange(...)        RECORD_AS(BIND_RANGE, glBindBufferRange, __VA_ARGS__)
#define glBindFramebuffer(...)        RECORD_AS(BIND_FRAMEBUFFER, glBindFramebuffer, __VA_ARGS__)
#define glBindImageTexture(...)       RECORD_AS(BIND_IMAGE, glBindImageTexture, __VA_ARGS__)
#define glBindTexture(...)            RECORD_AS(BIND_TEXTURE, glBindTexture, __VA_ARGS__)
#define glBlendEquation(...)          RECORD_AS(BLEND, glBlendEquation, __VA_ARGS__)
#define glCopyBufferSubData(...)      RECORD_AS(COPY_BUFFER, glCopyBufferSubData, __VA_ARGS__)
#define glDispatchCompute(...)        RECORD_AS(DISPATCH, glDispatchCompute, __VA_ARGS__)
#define glDispatchComputeIndirect(at) RECORD_AS(DISPATCH_INDIRECT, glDispatchComputeIndirect, at)
#define glDrawArrays(...)             RECORD_AS(DRAW, glDrawArrays, __VA_ARGS__)
#define glFramebufferTextureLayer(...) RECORD_AS(ATTACH, glFramebufferTextureLayer, __VA_ARGS__)
#define glMemoryBarrier(...)          RECORD_AS(BARRIER, glMemoryBarrier, __VA_ARGS__)
#define glReadBuffer(...)             RECORD_AS(READ_BUFFER, glReadBuffer, __VA_ARGS__)
#define glTexStorage3D(...)           RECORD_AS(TEX_STORAGE, glTexStorage3D, __VA_ARGS__)
#define glUniform1ui(...)             RECORD_AS(UNIFORM, glUniform1ui, __VA_ARGS__)
#define glUniform2ui(...)             RECORD_AS(UNIFORM, glUniform2ui, __VA_ARGS__)
#define glUniform3ui(...)             RECORD_AS(UNIFORM, glUniform3ui, __VA_ARGS__)
#define glUseProgram(...)             RECORD_AS(USE_PROGRAM, glUseProgram, __VA_ARGS__)
#define glViewport(...)               RECORD_AS(VIEWPORT, glViewport, __VA_ARGS__)
#define gles_view_buffer(function, ...) RECORD_AS(TEX_BUFFER, function, __VA_ARGS__)

#define glBindBufferBase(...)           RECORD_AS(IMPLIED, glBindBufferBase, __VA_ARGS__)
#define glDisable(...)                  RECORD_AS(IMPLIED, glDisable, __VA_ARGS__)
#define glDisableVertexAttribArray(...) RECORD_AS(IMPLIED, glDisableVertexAttribArray, __VA_ARGS__)
#define glEnable(...)                   RECORD_AS(IMPLIED, glEnable, __VA_ARGS__)
#define glEnableVertexAttribArray(...)  RECORD_AS(IMPLIED, glEnableVertexAttribArray, __VA_ARGS__)
#define glEndTransformFeedback()        RECORD_OR((glEndTransformFeedback)(), IMPLIED, NULL, 0)
#define glTexParameteri(...)            RECORD_AS(IMPLIED, glTexParameteri, __VA_ARGS__)
#define gles_finish(...)                RECORD_OR((gles_finish)(__VA_ARGS__), IMPLIED, NULL, 0)
#define gles_release_attribute(...)     RECORD_AS(IMPLIED, gles_release_attribute, __VA_ARGS__)
#define gles_wait(...)                  RECORD_OR((gles_wait)(__VA_ARGS__), IMPLIED, NULL, 0)

#define glBufferData(target, size, data, usage)                                                    \
    RECORD_OR((glBufferData)(target, size, data, usage), BUFFER_DATA, data, target, size, usage)
#define glBufferSubData(target, at, size, data)                                                    \
    RECORD_OR((glBufferSubData)(target, at, size, data), BUFFER_SUB_DATA, data, target, at, size)
#define glClearBufferfv(what, plane, ...)                                                          \
    RECORD_OR((glClearBufferfv)(what, plane, __VA_ARGS__), CLEAR_FLOATS, NULL, plane)
#define glClearBufferuiv(what, plane, ...)                                                         \
    RECORD_OR((glClearBufferuiv)(what, plane, __VA_ARGS__), CLEAR_WORDS, NULL, plane)
#define glDrawBuffers(count, list) RECORD_OR((glDrawBuffers)(count, list), DRAW_BUFFERS, NULL, count)
#define glFlush() RECORD_OR((glFlush)(), FLUSH, NULL, 0)
#define glFramebufferTexture2D(target, attachment, kind, texture, level)                           \
    RECORD_OR((glFramebufferTexture2D)(target, attachment, kind, texture, level), ATTACH, NULL,    \
              target, attachment, texture, level, 0)
#define glGenBuffers(count, names) RECORD_OR((glGenBuffers)(count, names), GENERATE, names, count)
#define glGenFramebuffers(count, names)                                                            \
    RECORD_OR((glGenFramebuffers)(count, names), GENERATE, names, count)
#define glGenTextures(count, names) RECORD_OR((glGenTextures)(count, names), GENERATE, names, count)
#define glInvalidateFramebuffer(...)                                                               \
    RECORD_OR((glInvalidateFramebuffer)(__VA_ARGS__), INVALIDATE, NULL, 0)
#define glReadPixels(x, y, width, height, format, type, data)                                      \
    RECORD_OR((glReadPixels)(x, y, width, height, format, type, data), READ_PIXELS, data,          \
              x, y, width, height, format, type)
#define glTexStorage2D(...) RECORD_OR((glTexStorage2D)(__VA_ARGS__), TEX_STORAGE, NULL, __VA_ARGS__, 1)
#define glTexSubImage2D(kind, level, x, y, width, height, format, type, data)                      \
    RECORD_OR((glTexSubImage2D)(kind, level, x, y, width, height, format, type, data),             \
              TEX_SUB_IMAGE, data, 0, y, width, height, format, type)
#define glTexSubImage3D(kind, level, x, y, z, width, height, depth, format, type, data)            \
    RECORD_OR((glTexSubImage3D)(kind, level, x, y, z, width, height, depth, format, type, data),   \
              TEX_SUB_IMAGE, data, z, y, width, height, format, type)
#define glUniform2f(location, x, y)                                                                \
    RECORD_OR((glUniform2f)(location, x, y), UNIFORM, NULL, location, gles_float_bits(x),          \
              gles_float_bits(y))
#define glVertexAttribIPointer(location, size, type, stride, offset)                               \
    RECORD_OR((glVertexAttribIPointer)(location, size, type, stride, offset), ATTRIBUTE, offset,   \
              location, size, stride)
#define gles_read_words(output, words)                                                             \
    RECORD_OR((gles_read_words)(output, words), READ_WORDS, output, (int64_t)(words))

#define glCheckFramebufferStatus(target)                                                           \
    (gles_recorder ? GL_FRAMEBUFFER_COMPLETE : (glCheckFramebufferStatus)(target))
#define gles_fence()       (gles_recorder ? NULL : (gles_fence)())
#define gles_map(words)    (gles_recorder ? gles_recorded_map(words) : (gles_map)(words))
#define gles_unmap(mapped) (gles_recorder ? g_free((void *)(mapped)) : (gles_unmap)(mapped))
// clang-format on
