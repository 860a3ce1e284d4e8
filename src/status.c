#include "status.h"

#include <stdarg.h>
#include <stdio.h>

Status success(void)
{
    const Status status = {StatusOk, ""};
    return status;
}

Status failure(StatusCode code, const char *format, ...)
{
    Status status = {code, ""};
    va_list values;
    va_start(values, format);
    vsnprintf(status.message, sizeof status.message, format, values);
    va_end(values);
    return status;
}

Status firstFailure(Status first, Status second)
{
    return first.code != StatusOk ? first : second;
}
