/* One line on a terminal that says what a long run is doing. Short runs and pipes never see it. */
#ifndef PROGRESS_H
#define PROGRESS_H

#include "platform.h"

void startProgress(void);
void stopProgress(void);

/* Names a step that cannot tell how far it has got. The text must outlive the step. */
void beginStep(const char *name);

/* A step that is a parallelFor(), shown with its percentage. */
void runStep(const char *name, size_t count, size_t grain, Task task, void *context);

/* A good grain for a task that does little with each item. */
enum { ItemGrain = 1 << 16 };

#endif
