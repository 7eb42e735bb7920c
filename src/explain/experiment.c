/* Experiments on a failing case. */
#include "explain/experiment.h"

#include "base/random.h"
#include "case/input.h"

static void take_finding(tpi_experiment *experiment, const tpi_case *failing,
                         const tpi_finding *finding)
{
    const tpi_observation *const reference = tpi_declarations_of(finding);
    if (failing != &experiment->best)
        experiment->best = *failing;
    experiment->item_count =
        reference->item_count < TPI_KEPT_ITEMS ? reference->item_count : TPI_KEPT_ITEMS;
    if (experiment->item_count)
        memcpy(experiment->items, reference->items,
               experiment->item_count * sizeof *experiment->items);
    experiment->draw_count = reference->draw_count;
    experiment->at_guard = tpi_is_at_guard(finding->fault);
    experiment->type = finding->fault->type;
    experiment->in_array = experiment->is_pointer = false;
    experiment->elements = experiment->mismatches = experiment->first = 0;
    if (experiment->kind == TPI_DIFFERENCE) {
        experiment->in_array = finding->items[TPI_REFERENCE];
        experiment->is_pointer = finding->results[TPI_REFERENCE] &&
                                 (finding->results[TPI_REFERENCE]->site->form & TPI_FORM_POINTER);
        experiment->elements = finding->elements;
        experiment->mismatches = finding->mismatches;
        experiment->first = finding->first;
        for (tpi_role role = 0; role < TPI_ROLE_COUNT; role++)
            experiment->bits[role] = tpi_found_bits(finding, role, finding->first);
    }

    /* Numbers that wrapped round become the ones that they stood for. */
    unsigned lengths = 0;
    unsigned choices = 0;
    for (const tpi_item *item = experiment->items;
         item < experiment->items + experiment->item_count; item++) {
        if (item->site->kind == TPI_SITE_LENGTH && lengths < TPI_CASE_LENGTHS &&
            !tpi_best_item(experiment, TPI_SITE_LENGTH, TPI_CASE_LENGTHS))
            experiment->best.lengths[lengths++] = item->number;
        if (item->site->kind == TPI_SITE_CHOICE && choices < TPI_CASE_CHOICES)
            experiment->best.choices[choices++] = (uint32_t)item->number;
    }
}

void tpi_start_experiment(tpi_experiment *experiment, const tpi_case *failing,
                          const tpi_finding *finding)
{
    experiment->kind = finding->fault->kind;
    experiment->in_reference = finding->in_reference;
    experiment->focus = (tpi_focus){0};
    take_finding(experiment, failing, finding);
}

tpi_reading tpi_try_case(tpi_experiment *experiment, const tpi_case *self)
{
    if (experiment->pair->broken || experiment->pair->seconds > experiment->deadline)
        return TPI_UNCLEAR;
    const tpi_finding *const finding = tpi_try(experiment->pair, self);
    const tpi_focus *const focus = &experiment->focus;
    unsigned others;
    if (finding->fault && focus->set_aside && (tpi_traits_of(self, finding) & focus->set_aside))
        return TPI_UNCLEAR;
    if (finding->fault && focus->severities &&
        !tpi_narrow_finding(&experiment->pair->finding, &focus->symptom, focus->severities,
                            &others))
        return others & ~focus->harmless ? TPI_UNCLEAR : TPI_PASSES;
    if (!finding->fault)
        return finding->ending == TPI_FINISHED && !finding->known && !finding->not_compared
                   ? TPI_PASSES
                   : TPI_UNCLEAR;
    return finding->fault->kind == experiment->kind &&
                   finding->in_reference == experiment->in_reference
               ? TPI_FAILS
               : TPI_UNCLEAR;
}

bool tpi_adopt(tpi_experiment *experiment, const tpi_case *self)
{
    if (tpi_try_case(experiment, self) != TPI_FAILS ||
        (experiment->focus.severities &&
         tpi_naming_side(&experiment->pair->finding)->name_key != experiment->focus.name_key))
        return false;
    take_finding(experiment, self, &experiment->pair->finding);
    return true;
}

const tpi_item *tpi_best_item(const tpi_experiment *experiment, tp_site_kind_ kind,
                              unsigned ordinal)
{
    for (const tpi_item *item = experiment->items;
         item < experiment->items + experiment->item_count; item++)
        if (item->site->kind == kind && ordinal-- == 0)
            return item;
    return NULL;
}

size_t tpi_longest_input(const tpi_experiment *experiment)
{
    size_t longest = 0;
    for (const tpi_item *input = experiment->items;
         input < experiment->items + experiment->item_count; input++)
        if (tpi_is_input(input) && tpi_elements(input) > longest)
            longest = tpi_elements(input);
    return longest;
}

bool tpi_has_repeated_input(const tpi_experiment *experiment)
{
    for (const tpi_item *input = experiment->items;
         input < experiment->items + experiment->item_count; input++)
        if (tpi_is_repeated(&experiment->best, input))
            return true;
    return false;
}

bool tpi_is_elementwise(const tpi_experiment *experiment, const tpi_item *input)
{
    return tpi_is_input(input) && tpi_is_buffer(input) && experiment->elements > 0 &&
           tpi_elements(input) == experiment->elements;
}

size_t tpi_find_suspects(const tpi_experiment *experiment, tpi_suspect suspects[TPI_MOST_SUSPECTS])
{
    size_t count = 0;
    for (const tpi_item *input = experiment->items;
         input < experiment->items + experiment->item_count; input++) {
        if (!tpi_is_input(input))
            continue;
        const bool elementwise = tpi_is_elementwise(experiment, input);
        const size_t first = elementwise ? experiment->first : 0;
        const size_t end = elementwise ? first + 1 : tpi_elements(input);
        if (end - first > TPI_LONGEST_SEARCHED)
            return 0;
        for (size_t i = first; i < end; i++) {
            const uint64_t bits = tpi_input_element(&experiment->best, input, i);
            if (!elementwise && bits == tpi_domain_plain(&input->domain))
                continue;
            if (count == TPI_MOST_SUSPECTS)
                return 0;
            suspects[count++] = (tpi_suspect){input, i, bits};
        }
    }
    return count;
}

tpi_case tpi_with_value(const tpi_experiment *experiment, const tpi_suspect *suspect, uint64_t bits)
{
    tpi_case changed = experiment->best;
    for (size_t i = changed.edit_count; i-- > 0;) {
        tpi_edit *const edit = &changed.edits[i];
        if (edit->kind == TPI_EDIT_BITS && edit->operand == suspect->input->operand &&
            edit->at >= 0 && suspect->index - (size_t)edit->at < edit->count) {
            edit->value = bits;
            return changed;
        }
    }
    tpi_add_edit(&changed, (tpi_edit){bits, (int32_t)suspect->index, 1, suspect->input->operand,
                                      TPI_EDIT_BITS});
    return changed;
}

tpi_case tpi_with_buffers_apart(const tpi_experiment *experiment)
{
    tpi_case changed = experiment->best;
    changed.in_place = 0;
    changed.overlap = 0;
    for (const tpi_item *item = experiment->items;
         item < experiment->items + experiment->item_count; item++) {
        if (!tpi_is_buffer(item) || !item->aliased)
            continue;
        const unsigned output = item->buffer % TPI_CASE_LAYOUTS;
        const unsigned input = (unsigned)item->may_alias % TPI_CASE_LAYOUTS;
        changed.places[output] = changed.places[input];
        changed.leads[output] = changed.leads[input];
        changed.gaps[output] = changed.gaps[input];
        changed.backwards = (uint8_t)((changed.backwards & ~(1U << output)) |
                                      (changed.backwards >> input & 1U) << output);
    }
    return changed;
}

tpi_case tpi_with_pattern(const tpi_experiment *experiment, tpi_pattern pattern, unsigned variation)
{
    tpi_case changed = experiment->best;
    changed.pattern = (uint8_t)pattern;
    changed.relation = TPI_INDEPENDENT;
    changed.edit_count = 0;
    changed.phase = variation;
    if (variation || pattern != TPI_PLAIN)
        changed.draw_pattern = TPI_PLAIN;
    if (variation)
        changed.seed = (uint32_t)tpi_random(changed.seed, variation);
    return changed;
}

bool tpi_stretch(const tpi_experiment *experiment, unsigned axis, uint64_t length,
                 tpi_case *stretched)
{
    const tpi_item *const item = tpi_best_item(experiment, TPI_SITE_LENGTH, axis);
    if (!item)
        return false;
    const uint64_t least = item->value - item->number * item->step;
    if (length < least || (length - least) % item->step ||
        (length - least) / item->step >= item->count)
        return false;
    *stretched = experiment->best;
    stretched->lengths[axis] = (length - least) / item->step;
    stretched->optional = true;
    for (tpi_edit *edit = stretched->edits;
         experiment->in_array && edit < stretched->edits + stretched->edit_count; edit++)
        if (edit->kind == TPI_EDIT_BITS)
            *edit = (tpi_edit){edit->value, 0, TPI_TO_THE_END, edit->operand, TPI_EDIT_BITS};
    return true;
}
