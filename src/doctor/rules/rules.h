/* A rule reads facts about one subject. If it fits, it fills in the claim and returns TRUE.
 *
 *   MACHINE  is asked once
 *   DRIVER   about each registered driver (`entry`)
 *   DEVICE   about each device whose trial kernel did not pass (`listed`, `entry`)
 *   GAP      about each thing that other programs lack (`gap`, and what that holds)
 *   GPU      about each such gap that is a GPU which no driver lists (`card`) */
#pragma once

#include "doctor/rules/claim.h"

#define RULE(id, scope, name) gboolean clg_rule_##name(const ClgMatter *subject, ClgClaim *claim);
#include "doctor/rules/rules.def"
#undef RULE

/* What drivers print when they turn a GPU down. */
#define CLG_SMALL_BAR_PATTERN "Small BAR detected|Resizable BAR not detected"
#define CLG_UNSUPPORTED_PATTERN "Unknown device: deviceId|Unsupported (HSA )?(device|GPU)"

/* Explains a build log whose cause is known. FALSE, with the claim untouched, if it is not. */
gboolean clg_claim_explain_build_log(ClgClaim *claim, const char *log);
/* The fix for an Intel card behind a small BAR. */
void clg_claim_fix_small_bar(ClgClaim *claim);
/* Advises Mesa's driver for a GPU that its vendor's runtime does not serve. */
void clg_claim_fix_with_mesa(ClgClaim *claim, const ClgCard *card);

/* Applies every rule and gives the verdicts. */
ClgDiagnosis *clg_rules_judge(const ClgFacts *facts);
/* Fills in the diagnosis's GPUs. */
void clg_diagnosis_take_gpus(ClgDiagnosis *diagnosis, const ClgFacts *facts);
/* Fills in its verdicts, once it has its findings. */
void clg_diagnosis_take_verdicts(ClgDiagnosis *diagnosis, const ClgFacts *facts);
