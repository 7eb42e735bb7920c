/* Finds the input that gives a sweep's worst error. An error may come from an array, from results
 * in a loop or from TP_EXPECT, so it is traced by experiment and not by its index. */
#include "case/input.h"
#include "source/sweep.h"

typedef struct search {
    tpi_prober *prober;
    tpi_peak_kind kind;
    double error;
    tpi_case original;
    size_t count;
    tpi_item inputs[TPI_MOST_WORST_INPUTS]; /* the choices and the .exhaustive inputs */
} search;

static bool list_inputs(search *self)
{
    const tpi_finding *const finding = tpi_probe_case(self->prober, &self->original);
    if (!finding)
        return false;
    const tpi_observation *const seen = finding->seen[TPI_REFERENCE];
    for (const tpi_item *item = seen->items; item < seen->items + seen->item_count; item++) {
        if (item->site->kind != TPI_SITE_CHOICE && !(tpi_is_input(item) && item->divisor))
            continue;
        if (self->count == TPI_MOST_WORST_INPUTS)
            return false;
        self->inputs[self->count++] = *item;
    }
    return true;
}

/* Whether the error remains when the arrays hold their element `copied` from element `from` on. */
static bool error_remains(const search *self, size_t from, size_t copied)
{
    tpi_case edited = self->original;
    for (const tpi_item *input = self->inputs; input < self->inputs + self->count; input++)
        if (tpi_is_buffer(input))
            tpi_add_edit(&edited,
                         (tpi_edit){tpi_input_element(&self->original, input, copied),
                                    (int32_t)from, TPI_TO_THE_END, input->operand, TPI_EDIT_BITS});
    const tpi_finding *const finding = tpi_probe_case(self->prober, &edited);
    return finding && !finding->known && tpi_error_of_case(finding, self->kind) >= self->error;
}

static tpi_scalar describe_input(const search *self, const tpi_item *input, size_t index)
{
    tpi_scalar scalar = {.kind = input->site->kind, .type = input->site->type};
    TPI_SET_TEXT(scalar.name, input->site->name);
    scalar.bits = scalar.unshrunk =
        tpi_is_input(input)
            ? tpi_input_element(&self->original, input, tpi_is_buffer(input) ? index : 0)
            : input->value;
    return scalar;
}

tpi_worst tpi_find_worst(const tpi_sweep_map *map, tpi_prober *prober, const tpi_sweep_sums *sums,
                         tpi_peak_kind kind)
{
    const tpi_peak *const peak = &sums->peaks[kind];
    tpi_worst worst = {.error = peak->error, .position = peak->position};
    if (peak->error == 0)
        return worst;
    const tpi_segment segment = tpi_segment_at(map, peak->position, peak->is_short);
    search self = {.prober = prober, .kind = kind, .error = peak->error};
    tpi_make_sweep_case(&segment, &self.original);
    if (!list_inputs(&self))
        return worst;

    /* The shortest start of the arrays that has the error ends with its input. */
    size_t lacking = 0;
    for (size_t having = segment.count; having - lacking > 1;) {
        const size_t middle = lacking + (having - lacking) / 2;
        *(error_remains(&self, middle, 0) ? &having : &lacking) = middle;
    }
    if (!error_remains(&self, 0, lacking))
        return worst;
    worst.position += lacking;
    for (; worst.input_count < self.count; worst.input_count++)
        worst.inputs[worst.input_count] =
            describe_input(&self, &self.inputs[worst.input_count], lacking);
    return worst;
}
