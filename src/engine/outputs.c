/* What the reference's outputs say of a test: whether comparing them could have failed. */
#include "engine/outputs.h"

enum {
    /* In fewer runs than this, a result may well be constant or NaN. */
    ENOUGH_RUNS = 32,
    MOSTLY_NAN_PERCENT = 95,
};

static bool has(const tpi_output_note *note, unsigned facts)
{
    return (note->facts & facts) == facts;
}

static bool is_scalar(const tpi_output_note *note)
{
    return note->kind == TPI_SITE_RESULT || note->kind == TPI_SITE_EXPECT;
}

/* An infinite tolerance beside the body's own checks leaves the judging to those. */
static bool passes_as_zero(const tpi_output_note *note)
{
    return has(note, TPI_WAS_NOT_ZERO) && !has(note, TPI_WOULD_FAIL_AS_ZERO) &&
           (has(note, TPI_WAS_BOUNDED) || !has(note, TPI_HAD_CHECKS));
}

static bool has_unwritten_part(const tpi_output_note *note)
{
    for (size_t axis = 0; axis < sizeof note->written_parts; axis++)
        if (note->divided_runs[axis] >= ENOUGH_RUNS && note->written_parts[axis] &&
            __builtin_popcount(note->written_parts[axis]) < TPI_ENOUGH_WRITTEN_PARTS)
            return true;
    return false;
}

void tpi_warn_of_outputs(const tpi_notes *notes, tpi_verdict *verdict)
{
    bool any_varies = false;
    TPI_EACH_NOTE(const tpi_output_note, note, notes->outputs)
        any_varies |= has(note, TPI_HAD_OTHER_VALUE | TPI_WAS_BOUNDED);
    TPI_EACH_NOTE(const tpi_output_note, note, notes->outputs) {
        /* Beside a result that varies, these are a status or an input that the kernel clears. */
        const bool may_be_constant =
            note->kind == TPI_SITE_EXPECT ||
            (any_varies && (note->kind == TPI_SITE_RESULT || note->kind == TPI_SITE_INOUT));
        if (note->samples >= ENOUGH_RUNS && note->nans * 100 >= note->samples * MOSTLY_NAN_PERCENT)
            tpi_warn(verdict, TPI_WARN_MOSTLY_NAN, note->name);
        else if (has_unwritten_part(note))
            tpi_warn(verdict, TPI_WARN_PARTLY_UNWRITTEN, note->name);
        else if (is_scalar(note) && passes_as_zero(note))
            tpi_warn(verdict, TPI_WARN_ZERO_PASSES, note->name);
        else if (has(note, TPI_HAD_INPUTS | TPI_HAD_VALUE) && !has(note, TPI_HAD_OTHER_VALUE) &&
                 note->runs >= ENOUGH_RUNS && !may_be_constant)
            tpi_warn(verdict, TPI_WARN_CONSTANT, note->name);
    }
}

tpi_outcome tpi_find_useless_output(const tpi_notes *notes, char text[TPI_TEXT_SIZE])
{
    const tpi_output_note *unchanged = NULL;
    bool compares = false;
    TPI_EACH_NOTE(const tpi_output_note, note, notes->outputs) {
        const bool is_unwritten = note->kind == TPI_SITE_OUT && !has(note, TPI_WAS_WRITTEN);
        if (is_unwritten || (!is_scalar(note) && passes_as_zero(note))) {
            tpi_set_text(text, TPI_TEXT_SIZE, note->name);
            return is_unwritten ? TPI_OUTPUT_UNWRITTEN : TPI_ZEROS_PASS;
        }
        unchanged = unchanged || has(note, TPI_WAS_WRITTEN) ? unchanged : note;
        compares |= has(note, TPI_WAS_WRITTEN | TPI_WAS_BOUNDED) || has(note, TPI_HAD_CHECKS);
    }
    if (compares || !unchanged)
        return TPI_UNDECIDED;
    tpi_set_text(text, TPI_TEXT_SIZE, unchanged->name);
    return TPI_INOUT_UNCHANGED;
}
