#include "bench/process/outcomes.h"

json_t *plain_outcome(Status status, const char *reason)
{
    return json_pack("{ss so}", "status", STATUS_NAMES[status], "reason", json_text(reason));
}

json_t *answer_outcome(const Answer *answer)
{
    return answer->reply ? json_incref(json_object_get(answer->reply, "outcome"))
                         : plain_outcome(answer->status, answer->reason);
}

Status outcome_status(const json_t *outcome)
{
    Status status = STATUS_ERROR;
    return name_find(STATUS_NAMES, json_text_at(outcome, "status"), &status) ? status
                                                                             : STATUS_ERROR;
}

Estimate outcome_dispatch(const json_t *outcome)
{
    const json_t *round = json_array_get(json_object_get(outcome, "rounds"), 0);
    const json_t *list = json_object_get(round, "dispatch_ms");
    g_autofree double *samples = g_new(double, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++)
        samples[i] = json_number_value(json_array_get(list, i));
    return estimate_median(samples, json_array_size(list));
}
