// What a worker does with one target. These are the callbacks of a Pool whose context is a Session.
#ifndef CUFIX_RUN_JOB_H
#define CUFIX_RUN_JOB_H

#include "run/session.h"

// Writes the packed outcome of the target with this index. A retry builds no AST.
void job_analyse(void *context, size_t index, bool is_retry, FILE *result);

// The project that reads the target, which lasts until one of another root is asked for.
Project *job_project(Session *session, const Target *target, const Settings *settings);

void job_finish(void *context);

#endif
