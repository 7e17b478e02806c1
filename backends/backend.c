#include "backends/backend.h"

#include "backends/source.h"

#define DECLARE(id, name, ...) extern const Api name##_api;
API_TABLE(DECLARE)

const Api *api_get(ApiId id)
{
// meson.build sets each BUILT_name to 0 or 1.
#define IF_BUILT(id, name, ...) BUILT_##name ? &name##_api : NULL,
    static const Api *const apis[] = {API_TABLE(IF_BUILT)};
    return apis[id];
}

const char *api_remedy(ApiId id)
{
#define NOT_BUILT(id, name, title, ...)                                                            \
    "this build leaves " title " out; configure it with -D" #name "=true",
    static const char *const not_built[] = {API_TABLE(NOT_BUILT)};
    return api_get(id) ? api_no_driver[id] : not_built[id];
}

char *source_errors(const char *shader)
{
    for (ApiId id = 0; id < API_COUNT; id++)
        if (api_get(id) && api_get(id)->shader_errors)
            return api_get(id)->shader_errors(shader);
    return NULL;
}
