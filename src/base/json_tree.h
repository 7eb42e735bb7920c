/* Builds trees of JSON. Null stands for a lack of memory: each function passes it on, and takes
 * over the values that it is given. */
#ifndef TPI_BASE_JSON_TREE_H
#define TPI_BASE_JSON_TREE_H

#include <jansson.h>
#include <stdbool.h>

static inline json_t *tpi_json_put(json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static inline json_t *tpi_json_append(json_t *array, json_t *value)
{
    if (json_array_append_new(array, value) == 0)
        return array;
    json_decref(array);
    return NULL;
}

/* Writes the tree as a whole file. */
static inline bool tpi_json_finish(FILE *out, json_t *root)
{
    const bool written = root && json_dumpf(root, out, JSON_INDENT(2)) == 0;
    json_decref(root);
    return written && fputc('\n', out) != EOF && fflush(out) == 0;
}

#endif
