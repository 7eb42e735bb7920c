/* The environment of a process that is about to start. */
#include "os/environment.h"

#include <ctype.h>
#include <envz.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char white_space[] = " \t\r\n";

tpi_environment tpi_environment_inherit(void)
{
    tpi_environment environment = {0};
    environment.out_of_memory = argz_create(environ, &environment.entries, &environment.size) != 0;
    return environment;
}

void tpi_environment_free(tpi_environment *environment)
{
    free(environment->entries);
    *environment = (tpi_environment){0};
}

void tpi_environment_set(tpi_environment *environment, const char *name, const char *value)
{
    if (envz_add(&environment->entries, &environment->size, name, value) != 0)
        environment->out_of_memory = true;
}

void tpi_environment_append(tpi_environment *environment, const char *name, const char *item)
{
    const char *const old = envz_get(environment->entries, environment->size, name);
    char *list;
    if (asprintf(&list, "%s%s%s", old ? old : "", old && *old ? ":" : "", item) < 0) {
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
    char **const pointers =
        calloc(argz_count(environment->entries, environment->size) + 1, sizeof *pointers);
    if (pointers)
        argz_extract(environment->entries, environment->size, pointers);
    return pointers;
}
