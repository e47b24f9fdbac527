/* Applies the rules, and settles how much each finding matters. */
#include "doctor/rules/rules.h"

typedef enum {
    MACHINE,
    DRIVER,
    DEVICE,
    GAP,
    GPU,
} Scope;

typedef struct {
    const char *id;
    Scope scope;
    gboolean (*fits)(const ClgMatter *subject, ClgClaim *claim);
} Rule;

static const Rule rules[] = {
#define RULE(id, scope, name) {id, scope, clg_rule_##name},
#include "doctor/rules/rules.def"
#undef RULE
};

typedef struct {
    const ClgFacts *facts;
    GPtrArray *claims;
    GHashTable *causes; /* an entry, a listed device, a gap or a rule -> the ClgClaim that explains it */
} Hearing;

static ClgClaim *ask(Hearing *hearing, const Rule *rule, gconstpointer about, ClgMatter subject)
{
    if (g_hash_table_contains(hearing->causes, about))
        return NULL;
    subject.facts = hearing->facts;
    g_autoptr(ClgClaim) claim = clg_claim_new(rule->id, subject);
    if (!rule->fits(&subject, claim))
        return NULL;
    g_hash_table_insert(hearing->causes, (gpointer)about, claim);
    g_ptr_array_add(hearing->claims, claim);
    return g_steal_pointer(&claim);
}

/* A broken driver is the cause of what it should have offered, which no later rule then mentions. */
static void blame_driver(Hearing *hearing, ClgClaim *claim)
{
    CLG_EACH (const ClgGap, gap, hearing->facts->gaps) {
        if (claim->harmless || (gap->name && gap->entry != claim->subject.entry))
            continue;
        g_hash_table_insert(hearing->causes, (gpointer)gap, claim);
        if (!gap->name)
            claim->severity = CLG_SEVERITY_ERROR;
    }
}

static gboolean has_claim(const Hearing *hearing, const char *id)
{
    CLG_EACH (const ClgClaim, claim, hearing->claims)
        if (g_str_equal(claim->id, id))
            return TRUE;
    return FALSE;
}

static void apply(Hearing *hearing, const Rule *rule)
{
    const ClgFacts *facts = hearing->facts;

    if (rule->scope == MACHINE && !has_claim(hearing, rule->id))
        ask(hearing, rule, rule, (ClgMatter){0});
    CLG_EACH (const ClgEntry, entry, facts->entries) {
        ClgClaim *claim =
            rule->scope == DRIVER ? ask(hearing, rule, entry, (ClgMatter){.entry = entry}) : NULL;
        if (claim)
            blame_driver(hearing, claim);
    }
    CLG_EACH (const ClgListed, listed, facts->listed)
        if (rule->scope == DEVICE && listed->trial && clg_result_is_problem(listed->trial))
            ask(hearing, rule, listed, (ClgMatter){.entry = listed->entry, .listed = listed});
    CLG_EACH (const ClgGap, gap, facts->gaps)
        if (rule->scope == GAP || (rule->scope == GPU && gap->card && !gap->listed))
            ask(hearing, rule, gap,
                (ClgMatter){.entry = gap->entry, .listed = gap->listed, .card = gap->card, .gap = gap});
}

/* Where no driver was started, a GPU is taken to work if no rule spoke against it. */
static gboolean has_working_gpu(const Hearing *hearing)
{
    CLG_EACH (const ClgCard, card, hearing->facts->cards)
        if (card->seen && (!card->listed || clg_listed_works(card->listed)))
            return TRUE;
    CLG_EACH (const ClgGap, gap, hearing->facts->gaps)
        if (gap->card && !g_hash_table_contains(hearing->causes, gap))
            return TRUE;
    return FALSE;
}

static ClgSeverity weigh(const Hearing *hearing, const ClgGap *gap, const ClgClaim *cause)
{
    const ClgFacts *facts = hearing->facts;

    if (cause->uncertain)
        return CLG_SEVERITY_INFO;
    if (!gap->card)
        return gap->listed && facts->others->devices->len ? CLG_SEVERITY_WARNING : CLG_SEVERITY_ERROR;
    if (!has_working_gpu(hearing))
        return CLG_SEVERITY_ERROR;
    return cause->intended || (gap->card->integrated && !gap->listed) ? CLG_SEVERITY_INFO
                                                                      : CLG_SEVERITY_WARNING;
}

static int compare_claims(gconstpointer a, gconstpointer b)
{
    return (int)(*(ClgClaim *const *)a)->severity - (int)(*(ClgClaim *const *)b)->severity;
}

/* Eight GPUs with one cause are one finding. */
static gboolean merge(const ClgClaim *claim, ClgDiagnosis *diagnosis)
{
    g_autoptr(ClgDiagnosis) scratch = clg_diagnosis_new();
    const ClgFinding *fresh = clg_claim_publish(claim, scratch);

    CLG_EACH (ClgFinding, finding, diagnosis->findings) {
        if (!g_str_equal(finding->summary, fresh->summary) ||
            g_strcmp0(finding->command, fresh->command) != 0 || finding->severity != fresh->severity)
            continue;
        if (!strstr(finding->evidence, fresh->evidence) && strcmp(finding->id, "unexplained") != 0) {
            g_autofree char *earlier = finding->evidence;
            finding->evidence = g_strjoin("\n", earlier, fresh->evidence, NULL);
        }
        g_clear_pointer(&finding->gpu, g_free);
        finding->device = 0;
        return TRUE;
    }
    return FALSE;
}

void clg_diagnosis_take_gpus(ClgDiagnosis *diagnosis, const ClgFacts *facts)
{
    CLG_EACH (const ClgCard, card, facts->cards) {
        if (facts->one_driver && !card->listed)
            continue;
        ClgGpu *gpu = clg_diagnosis_add_gpu(diagnosis);
        gpu->name = g_strdup(card->name);
        gpu->address = g_utf8_make_valid(card->address, -1);
        gpu->kernel_driver = card->kernel_driver ? g_utf8_make_valid(card->kernel_driver, -1) : NULL;
        gpu->device = card->listed ? card->listed->index : 0;
    }
}

ClgDiagnosis *clg_rules_judge(const ClgFacts *facts)
{
    g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func((GDestroyNotify)clg_claim_free);
    g_autoptr(GHashTable) causes = g_hash_table_new(NULL, NULL);
    Hearing hearing = {facts, claims, causes};
    ClgDiagnosis *diagnosis = clg_diagnosis_new();

    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++)
        apply(&hearing, &rules[i]);
    CLG_EACH (const ClgGap, gap, facts->gaps) {
        ClgClaim *cause = g_hash_table_lookup(causes, gap);
        if (!cause)
            continue;
        cause->severity = MIN(cause->severity, weigh(&hearing, gap, cause));
        if (gap->card && !cause->subject.card)
            cause->subject.card = gap->card;
    }
    /* The sort is stable, so the order of the rules holds within a severity. */
    g_ptr_array_sort(claims, compare_claims);
    CLG_EACH (const ClgClaim, claim, claims)
        if (!merge(claim, diagnosis))
            clg_claim_publish(claim, diagnosis);
    clg_diagnosis_take_gpus(diagnosis, facts);
    clg_diagnosis_take_verdicts(diagnosis, facts);
    return diagnosis;
}
