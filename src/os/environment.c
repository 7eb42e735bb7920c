/* The environment of a process that is about to start. */
#include "os/environment.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char white_space[] = " \t\r\n";

/* The first entry of that name, or the end. */
static size_t index_of(const tpi_environment *environment, const char *name)
{
    const size_t length = strlen(name);
    size_t index = 0;
    while (index < environment->count && (strncmp(environment->entries[index], name, length) != 0 ||
                                          environment->entries[index][length] != '='))
        index++;
    return index;
}

/* Takes over `entry`, which is null if it could not be allocated. */
static void put_entry(tpi_environment *environment, size_t index, char *entry)
{
    char **const entries =
        entry ? reallocarray(environment->entries, environment->count + 1, sizeof *entries) : NULL;
    if (!entries) {
        free(entry);
        environment->out_of_memory = true;
        return;
    }
    if (index == environment->count)
        environment->count++;
    else
        free(entries[index]);
    entries[index] = entry;
    environment->entries = entries;
}

tpi_environment tpi_environment_inherit(void)
{
    tpi_environment environment = {0};
    for (char *const *entry = environ; entry && *entry; entry++)
        put_entry(&environment, environment.count, strdup(*entry));
    return environment;
}

void tpi_environment_free(tpi_environment *environment)
{
    for (size_t i = 0; i < environment->count; i++)
        free(environment->entries[i]);
    free(environment->entries);
    *environment = (tpi_environment){0};
}

void tpi_environment_set(tpi_environment *environment, const char *name, const char *value)
{
    char *entry;
    put_entry(environment, index_of(environment, name),
              asprintf(&entry, "%s=%s", name, value) < 0 ? NULL : entry);
}

void tpi_environment_append(tpi_environment *environment, const char *name, const char *item)
{
    const size_t index = index_of(environment, name);
    const char *const old =
        index < environment->count ? environment->entries[index] + strlen(name) + 1 : "";
    char *list;
    if (asprintf(&list, "%s%s%s", old, *old ? ":" : "", item) < 0) {
        environment->out_of_memory = true;
        return;
    }
    tpi_environment_set(environment, name, list);
    free(list);
}

/* Copies one word without its quotes. Returns where it ends, or null if a quote stays open. */
static const char *read_word(const char *text, char *word)
{
    char quote = 0;
    for (; *text && (quote || !strchr(white_space, *text)); text++) {
        if (*text == quote)
            quote = 0;
        else if (!quote && (*text == '"' || *text == '\''))
            quote = *text;
        else
            *word++ = *text;
    }
    *word = 0;
    return quote ? NULL : text;
}

static bool assign_word(tpi_environment *environment, char *word)
{
    char *equals = word;
    while (isalnum((unsigned char)*equals) || *equals == '_')
        equals++;
    if (equals == word || *equals != '=')
        return false;
    *equals = 0;
    tpi_environment_set(environment, word, equals + 1);
    return true;
}

const char *tpi_environment_assign(tpi_environment *environment, const char *text)
{
    char *const word = calloc(strlen(text) + 1, 1);
    if (!word) {
        environment->out_of_memory = true;
        return NULL;
    }
    while (*(text += strspn(text, white_space))) {
        const char *const end = read_word(text, word);
        if (!end || !assign_word(environment, word))
            break;
        text = end;
    }
    free(word);
    return *text ? text : NULL;
}

char **tpi_environment_pointers(const tpi_environment *environment)
{
    if (environment->out_of_memory)
        return NULL;
    char **const pointers = calloc(environment->count + 1, sizeof *pointers);
    for (size_t i = 0; pointers && i < environment->count; i++)
        pointers[i] = environment->entries[i];
    return pointers;
}
