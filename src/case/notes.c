/* Adds up the journals of several sides. */
#include "case/journal.h"

#include "base/arithmetic.h"

#include <stdlib.h>

static void add_output(tpi_bytes *outputs, const tpi_output_note *note)
{
    TPI_EACH_NOTE(tpi_output_note, total, *outputs) {
        if (total->site != note->site)
            continue;
        if (!(total->facts & TPI_HAD_VALUE))
            total->first_bits = note->first_bits;
        if ((note->facts & TPI_HAD_VALUE) && note->first_bits != total->first_bits)
            total->facts |= TPI_HAD_OTHER_VALUE;
        total->facts |= note->facts;
        total->runs += note->runs;
        total->samples += note->samples;
        total->nans += note->nans;
        for (size_t axis = 0; axis < TPI_COUNT_OF(note->written_parts); axis++) {
            total->divided_runs[axis] += note->divided_runs[axis];
            total->written_parts[axis] |= note->written_parts[axis];
        }
        return;
    }
    tpi_put_bytes(outputs, note, sizeof *note);
}

void tpi_add_journal(tpi_notes *total, const tpi_journal *journal)
{
    tpi_put_bytes(&total->entries, journal->entries,
                  tpi_min(journal->counts.entries, TPI_JOURNAL_ENTRIES) * sizeof(tpi_entry_note));
    TPI_EACH_TIER(tier, journal->counts.lost_tiers & TPI_ALL_TIERS)
        tpi_put_bytes(&total->entries, &(tpi_entry_note){.tier = tier}, sizeof(tpi_entry_note));
    for (size_t i = 0; i < tpi_min(journal->counts.outputs, TPI_JOURNAL_OUTPUTS); i++)
        add_output(&total->outputs, &journal->outputs[i]);
}

void tpi_add_notes(tpi_notes *total, const tpi_notes *notes)
{
    tpi_put_bytes(&total->entries, notes->entries.bytes, notes->entries.size);
    TPI_EACH_NOTE(const tpi_output_note, note, notes->outputs)
        add_output(&total->outputs, note);
}

void tpi_free_notes(tpi_notes *notes)
{
    free(notes->entries.bytes);
    free(notes->outputs.bytes);
    *notes = (tpi_notes){0};
}
