#include "json.h"

#include <math.h>

static void writeQuoted(FILE *file, const char *text)
{
    fputc('"', file);
    for (const unsigned char *c = (const unsigned char *)text; *c; ++c) {
        if (*c == '"' || *c == '\\')
            fprintf(file, "\\%c", *c);
        else if (*c < ' ')
            fprintf(file, "\\u%04x", *c);
        else
            fputc(*c, file);
    }
    fputc('"', file);
}

static void beginValue(Json *json, const char *name)
{
    if (json->depth > 0)
        fprintf(json->file, "%s\n%*s", json->empty ? "" : ",", 2 * json->depth, "");
    json->empty = false;
    if (name) {
        writeQuoted(json->file, name);
        fputs(": ", json->file);
    }
}

static void openBracket(Json *json, const char *name, char bracket)
{
    beginValue(json, name);
    fputc(bracket, json->file);
    ++json->depth;
    json->empty = true;
}

static void closeBracket(Json *json, char bracket)
{
    --json->depth;
    if (!json->empty)
        fprintf(json->file, "\n%*s", 2 * json->depth, "");
    fprintf(json->file, "%c%s", bracket, json->depth == 0 ? "\n" : "");
    json->empty = false;
}

void jsonOpenObject(Json *json, const char *name)
{
    openBracket(json, name, '{');
}

void jsonCloseObject(Json *json)
{
    closeBracket(json, '}');
}

void jsonOpenArray(Json *json, const char *name)
{
    openBracket(json, name, '[');
}

void jsonCloseArray(Json *json)
{
    closeBracket(json, ']');
}

void jsonString(Json *json, const char *name, const char *value)
{
    beginValue(json, name);
    writeQuoted(json->file, value);
}

void jsonCount(Json *json, const char *name, size_t value)
{
    beginValue(json, name);
    fprintf(json->file, "%zu", value);
}

void jsonBool(Json *json, const char *name, bool value)
{
    beginValue(json, name);
    fputs(value ? "true" : "false", json->file);
}

void jsonNumber(Json *json, const char *name, double value)
{
    beginValue(json, name);
    if (isfinite(value))
        fprintf(json->file, "%.6g", value);
    else
        fputs("null", json->file);
}

void jsonNull(Json *json, const char *name)
{
    jsonNumber(json, name, NAN);
}
