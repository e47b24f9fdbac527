/* What a rule says when it fits, and the means to say it. Each clg_claim_… that takes a format appends. */
#pragma once

#include "doctor/facts/facts.h"
#include "model/diagnosis.h"

/* One thing that a rule is asked about. What does not apply is NULL. */
typedef struct {
    const ClgFacts *facts;
    const ClgEntry *entry;
    const ClgListed *listed;
    const ClgCard *card;
    const ClgGap *gap;
} ClgMatter;

typedef struct {
    const char *id;
    ClgMatter subject;
    GString *summary, *evidence, *fix, *command;
    /* The least that it is. The gaps that it explains may make it worse. */
    ClgSeverity severity;
    gboolean harmless;  /* of a driver: programs still get it, so this explains no gap */
    gboolean uncertain; /* the files allow it but do not prove it, so it stays a note */
    gboolean intended;  /* somebody may have arranged it, so it is a note while another GPU works */
} ClgClaim;

ClgClaim *clg_claim_new(const char *id, ClgMatter subject);
void clg_claim_free(ClgClaim *claim);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgClaim, clg_claim_free)
/* Adds the claim to a diagnosis, with private names removed. */
ClgFinding *clg_claim_publish(const ClgClaim *claim, ClgDiagnosis *diagnosis);

void clg_claim_say(ClgClaim *claim, const char *format, ...) G_GNUC_PRINTF(2, 3);
void clg_claim_see(ClgClaim *claim, const char *format, ...) G_GNUC_PRINTF(2, 3);
void clg_claim_fix(ClgClaim *claim, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The last lines of a log, as evidence; nothing for NULL. */
void clg_claim_see_log(ClgClaim *claim, const char *log);
void clg_claim_see_card(ClgClaim *claim, const ClgCard *card);
void clg_claim_see_entry(ClgClaim *claim, const ClgEntry *entry);
void clg_claim_see_variable(ClgClaim *claim, const char *name);

/* A shell line. Each %s stands for a string, which is quoted; each # for "sudo " where that is needed, and
 * each
 * @ for the same where it is needed to change an .icd file. */
void clg_claim_run(ClgClaim *claim, const char *line, ...);
/* Sets "NAME=value" or unsets "NAME", in words and as a command. */
void clg_claim_set_variable(ClgClaim *claim, const char *setting);
/* The command that makes `file` name `library`; a new file for `entry`'s family if `file` is NULL. */
void clg_claim_write_icd(ClgClaim *claim, const ClgEntry *entry, const char *file, const char *library);
/* Takes a driver out of use, whether a file or a variable names it. */
void clg_claim_disable(ClgClaim *claim, const ClgEntry *entry);
/* Says that the fix was tried, if `attempt` filled a gap: the subject's own, or any if it has none. */
gboolean clg_claim_tried(ClgClaim *claim, const ClgAttempt *attempt);

/* The command that installs `key` of data/advice/packages.ini. FALSE if this distribution has none. */
gboolean clg_claim_install(ClgClaim *claim, const char *key);

/* What to call a driver: its library's file name. */
const char *clg_entry_get_title(const ClgEntry *entry);
