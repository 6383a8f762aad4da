// The Markdown page's table of the checks that the run's files use.
#ifndef CUFIX_RUN_CHECK_TABLE_H
#define CUFIX_RUN_CHECK_TABLE_H

#include "run/session.h"

// Its rows, the most used check first. If they cannot be had, there are none, and a warning says
// so.
Strings check_table_rows(Session *session);

#endif
