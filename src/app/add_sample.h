/* The add command. */
#ifndef ADD_SAMPLE_H
#define ADD_SAMPLE_H

#include "options.h"
#include "report.h"

Status checkAddFits(const Options *options);
Status runAdd(const Options *options, Report *report);

#endif
