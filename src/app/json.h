/* Writes JSON, indented. A name is NULL outside an object. */
#ifndef JSON_H
#define JSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Starts as {file, 0, true}. */
typedef struct {
    FILE *file;
    int depth;
    bool empty; /* nothing is in the innermost object or array yet */
} Json;

void jsonOpenObject(Json *json, const char *name);
void jsonCloseObject(Json *json);
void jsonOpenArray(Json *json, const char *name);
void jsonCloseArray(Json *json);

void jsonString(Json *json, const char *name, const char *value);
void jsonCount(Json *json, const char *name, size_t value);
void jsonBool(Json *json, const char *name, bool value);
/* JSON has no NaN or infinity, so they are written as null. */
void jsonNumber(Json *json, const char *name, double value);
void jsonNull(Json *json, const char *name);

#endif
