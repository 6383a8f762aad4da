// One ordered table, from the most careful form to the boldest. The first row that holds decides.
#include "rules/verdict.h"

Verdict verdict_for(const Site *site, const char *message) {
    const LastError *error = &site->last_error;
    bool is_allocation = site->role == ROLE_ALLOCATE;
    const struct {
        bool holds;
        Form form;
        const char *advice;
    } rows[] = {
        {site->role == ROLE_PROBE, FORM_NONE,
         "A failure of this call is an answer, and ending the program on it would be wrong. Test "
         "the status, or cast it to void."},
        {site->is_output_tested && is_allocation, FORM_NONE,
         "The program tests the pointer for null instead, and a failed allocation need not set it. "
         "Test the status there."},
        {site->use == STATUS_UNCHECKED, FORM_NONE,
         "The check around it does nothing in the default build, or with NDEBUG. Make every build "
         "of it check the status."},
        {site->obstacle == OBSTACLE_DIRECTIVE, FORM_NONE,
         "A directive stands inside this statement, and a macro's arguments may hold none. Store "
         "the status and check it, or check the last error after a launch."},
        {site->doubt, FORM_NONE, site->doubt},
        {site->obstacle == OBSTACLE_HOLE, FORM_NONE,
         "A generator fills in a part of this name, so a wrapper would open inside it. Wrap the "
         "whole of it by hand."},
        {site->obstacle == OBSTACLE_UNCLEAR_EXTENT, FORM_NONE,
         "It is not plain where this starts or ends: a bracket has no partner, or no semicolon "
         "follows. Mend it, or wrap it by hand."},
        {site->obstacle == OBSTACLE_NO_FUNCTION, FORM_NONE,
         "This stands in no function, so the file is a fragment that cannot include the header. "
         "Include it in the file that includes this one, and wrap this by hand."},
        {site->obstacle == OBSTACLE_ARGUMENT_NAMES, FORM_NONE,
         "The macro's arguments decide what is called here, and not every use need yield a status. "
         "Wrap the call if all do."},
        {site->obstacle == OBSTACLE_MACRO_ADDS, FORM_NONE,
         "A macro adds to this, so a wrapper may not compile here. Wrap the whole of it by hand."},
        {site->obstacle == OBSTACLE_OUTSIDE_MACRO, FORM_NONE,
         "The macro around it is defined outside the project. If it reads the last error, list it "
         "under `readers` in .cufix.yaml; if not, wrap the launch by hand."},
        {site->surroundings & IN_CONSTANT, FORM_NONE,
         "This function may run at compile time, where a wrapper cannot. Test the status, or cast "
         "it to void."},

        {site->is_output_tested, FORM_WARN,
         "It only warns, since the program tests what the call leaves behind."},
        {error->is_read_by_some, FORM_WARN,
         "It only warns, since a caller, or one of the threads, reads the last error itself."},
        {error->is_read_late || error->has_live_read, FORM_WARN,
         "It only warns, since the program's own later check can see this failure too."},
        {site->role == ROLE_WAIT && error->has_throwing_check, FORM_WARN,
         "It only warns, since a kernel's fault fails a later call too, whose check throws."},
        {site->role == ROLE_HINT, FORM_WARN,
         "It only warns, since the program is correct without the hint."},
        {site->surroundings & IN_FAILURE, FORM_WARN,
         "It only warns, since the program is already handling a failure here."},
        {site->has_unread_header, FORM_WARN,
         "It only warns, since a header that could not be read may hold a later check."},

        {site->surroundings & IN_DESTRUCTOR, FORM_CLEANUP, "It runs in a destructor."},
        {site->role == ROLE_RELEASE, FORM_CLEANUP, NULL},
    };

    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].holds)
            return (Verdict){.message = message, .advice = rows[i].advice, .form = rows[i].form};
    return (Verdict){.message = message, .form = FORM_FATAL};
}
