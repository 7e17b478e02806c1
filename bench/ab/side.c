#include "bench/ab/side.h"

#include <ftw.h>
#include <gio/gio.h>
#include <stdio.h>

#define IDENTIFY_TIMEOUT_S 20.0

static bool identify(Side *side, GError **error)
{
    g_autoptr(Link) link = link_start(side->command, error);
    if (!link)
        return false;
    link_send(link, json_pack("{ss}", "do", "identify"),
              MIN(IDENTIFY_TIMEOUT_S, side->session.rig.timeout_s));
    g_auto(Answer) answer = link_receive(link);
    side->origin = json_incref(answer.reply);
    return json_object_get(side->origin, "tool") ||
           usage_error(error, "it does not start a gpgpu-bench that this one can drive: %s",
                       answer.reason ? answer.reason : "it gave no version");
}

bool side_configure(Side *side, const RigOptions *options, GError **error)
{
    side->session.command = "run";
    side->session.notes = g_ptr_array_new_with_free_func(g_free);
    if (!rig_configure(&side->session.rig, options, error))
        return false;
    if (g_shell_parse_argv(side->command_line, NULL, &side->command, error) &&
        identify(side, error)) {
        side->session.rig.command = side->command;
        return true;
    }
    g_prefix_error(error, "--%s '%s': ", side->name, side->command_line);
    return false;
}

bool side_open(Side *side, const RigOptions *options, unsigned backends, unsigned required,
               GError **error)
{
    // The cache starts empty, so the first workers fill it and still compile all for themselves.
    side->shader_cache = g_dir_make_tmp("gpgpu-bench-shaders-XXXXXX", error);
    if (!side->shader_cache)
        return false;
    side_renew(side, true);
    if (rig_open(&side->session.rig, options, backends, required, error))
        return true;
    g_prefix_error(error, "--%s: ", side->name);
    return false;
}

bool side_begin(Side *side, GStrv arguments, const char *folder, GArray *cases, GError **error)
{
    g_autofree char *own_folder = g_build_filename(folder, side->name, NULL);
    side->session.record = record_new(side->session.command, arguments, own_folder, error);
    if (!side->session.record)
        return false;
    record_set_origin(side->session.record, side->origin);
    return session_begin(&side->session, cases, error);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *position)
{
    return remove(path);
}

void side_clear(Side *side)
{
    enum { OPEN_FOLDERS = 8 };
    session_clear(&side->session);
    if (side->shader_cache)
        nftw(side->shader_cache, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    g_free(side->shader_cache);
    json_decref(side->origin);
    g_strfreev(side->command);
    g_free(side->command_line);
}

void side_renew(Side *side, bool cached)
{
    Rig *rig = &side->session.rig;
    session_stop_workers(&side->session);
    for (ApiId api = 0; api < API_COUNT; api++)
        json_object_set_new(rig->open_requests[api], "shader_cache",
                            cached ? json_path(side->shader_cache) : json_null());
}

GStrv side_list(const Side *side, GStrv options)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)side->command);
    g_strv_builder_add(builder, "list");
    g_strv_builder_addv(builder, (const char **)options);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autofree char *ids = NULL;
    g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                 &ids, NULL, NULL, NULL);
    return g_strsplit(ids ? g_strchomp(ids) : "", "\n", -1);
}
