/* The phases of a job after its plan, in their order. Each acts on the verdicts that are still
 * open, and may decide them. */
#ifndef TPI_ENGINE_PHASES_H
#define TPI_ENGINE_PHASES_H

#include "engine/loop.h"

/* Runs a portion of every value of the body's .exhaustive inputs. */
void tpi_sweep_tiers(tpi_search *search, tpi_portion portion);

/* Runs the job's slice of a soak, in place of the plan. */
void tpi_soak_tiers(tpi_search *search);

/* TIERPARITY_BENCH: times the first of the plan's combinations that tp_assume keeps. */
void tpi_time_tiers(tpi_search *search);

/* TIERPARITY_AGAINST: compares the tiers with the reference of another build, on the cases of that
 * build's record. A replay runs only its own case. */
void tpi_compare_with_record(tpi_search *search);

/* TIERPARITY_RECORD: puts the reference's track in the result. */
void tpi_record_track(tpi_search *search);

/* Shrinks and diagnoses every failure. */
void tpi_explain_failures(tpi_search *search);

/* Runs the case that matters most again, where a debugger can follow it. */
void tpi_offer_to_debugger(tpi_search *search);

/* Tells each failure of a job's verdicts which tiers have it. */
void tpi_find_tiers_of_failures(tpi_verdict verdicts[TP_TIER_COUNT], tpi_tier_set tiers);

#endif
