#include "doctor/facts/nodes.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* The user who asks, as /proc/self/status describes the process. */
typedef struct {
    char *uid;
    char *gid;
    GStrv groups;
} Asker;

static void asker_clear(Asker *asker)
{
    g_free(asker->uid);
    g_free(asker->gid);
    g_strfreev(asker->groups);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Asker, asker_clear)

static void read_asker(const char *root, Asker *asker)
{
    g_autofree char *status = clg_root_read_text(root, "/proc/self", "status");
    g_autofree char *groups = clg_text_capture(status, "^Groups:(.*)$");

    asker->uid = clg_text_capture(status, "^Uid:\\s+(\\d+)");
    asker->gid = clg_text_capture(status, "^Gid:\\s+(\\d+)");
    asker->groups = g_strsplit_set(groups ? groups : "", " \t", -1);
}

static gboolean is_id(const char *text, guint id)
{
    return text && *text && g_ascii_strtoull(text, NULL, 10) == id;
}

static gboolean holds_group(const Asker *asker, guint gid)
{
    for (char **group = asker->groups; *group; group++)
        if (is_id(*group, gid))
            return TRUE;
    return is_id(asker->gid, gid);
}

static gboolean mode_allows(const Asker *asker, const struct stat *info)
{
    guint shift = is_id(asker->uid, info->st_uid) ? 6 : holds_group(asker, info->st_gid) ? 3 : 0;
    return is_id(asker->uid, 0) || (info->st_mode >> shift & 6) == 6;
}

/* Names the node's group, and says whether the group database has the asker in it. */
static gboolean read_group(ClgFacts *facts, const char *root, const Asker *asker, ClgNode *node)
{
    g_autofree char *groups = clg_root_read_text(root, "/etc", "group");
    g_autofree char *users = clg_root_read_text(root, "/etc", "passwd");
    g_autofree char *group_line = g_strdup_printf("^([^:\\n]+:[^:\\n]*:%u:.*)$", node->gid);
    g_autofree char *user_line = g_strdup_printf("^([^:\\n]+):[^:\\n]*:%s:", asker->uid ? asker->uid : "-");
    g_autofree char *line = clg_text_capture(groups, group_line);
    g_autofree char *user = clg_text_capture(users, user_line);

    if (!line)
        return FALSE;
    g_auto(GStrv) members = g_strsplit(strrchr(line, ':') + 1, ",", -1);
    node->group = clg_facts_keep(facts, g_strndup(line, strcspn(line, ":")));
    /* An account from a directory service is not in /etc/passwd. */
    const char *name = user ? user : facts->live ? g_get_user_name() : "";
    return g_strv_contains((const char *const *)members, name);
}

static gboolean is_denied(const ClgFacts *facts, const Asker *asker, const struct stat *info, int error)
{
    if (facts->live)
        return error != 0;
    return asker->uid ? !mode_allows(asker, info) : (info->st_mode & 0077) == 0;
}

ClgNode *clg_node_read(ClgFacts *facts, const char *root, const char *path)
{
    g_autofree char *outer = clg_root_locate(root, path);
    g_auto(Asker) asker = {0};
    struct stat info;

    if (!clg_root_has(root, "/dev"))
        return NULL;
    ClgNode *node = clg_facts_new_item(facts, ClgNode);
    node->path = clg_facts_keep(facts, g_strdup(path));
    if (!outer || stat(outer, &info) != 0) {
        node->access = CLG_ACCESS_ABSENT;
        return node;
    }
    node->mode = info.st_mode & 0777;
    node->gid = info.st_gid;
    /* access() applies ACLs and cgroups as open() does, without waking the GPU. */
    if (facts->live && access(outer, R_OK | W_OK) != 0)
        node->error = errno;
    read_asker(root, &asker);
    if (!is_denied(facts, &asker, &info, node->error))
        return node;

    gboolean member = read_group(facts, root, &asker, node);
    if (node->error == EPERM || (asker.uid && mode_allows(&asker, &info)))
        node->access = CLG_ACCESS_POLICY;
    else if ((node->mode & 0060) != 0060 || node->gid == 0)
        node->access = CLG_ACCESS_OWNER_ONLY;
    else
        node->access = member ? CLG_ACCESS_STALE_LOGIN : CLG_ACCESS_NOT_IN_GROUP;
    return node;
}

void clg_node_open(ClgNode *node, const char *root)
{
    g_autofree char *outer = node->access == CLG_ACCESS_GRANTED ? clg_root_locate(root, node->path) : NULL;

    if (!outer)
        return;
    int file = open(outer, O_RDWR | O_CLOEXEC | O_NONBLOCK);
    if (file >= 0) {
        close(file);
        return;
    }
    node->error = errno;
    node->access = CLG_ACCESS_BROKEN;
}
