#pragma once

#include <boost/json/fwd.hpp>

#include "querist/oracles/human/desk.h"
#include "querist/oracles/human/http_server.h"

// What the page can do at a desk. Each responds 200 where it is done, 409 where the page was out of
// date, and 422 with `{"reason": ..., "answerId": ...}` where a form needs mending.
namespace querist {

/// `{"question": ID, "label": "yes"}`. A "no" to a rule also has "name" and "values". A 409 has a
/// "reason" where the question got another answer first.
HttpResponse take_answer(const boost::json::value& body, Desk& desk);

/// A `Wish` of assets/state.js.
HttpResponse take_instruction(const boost::json::value& body, Desk& desk);

/// The form for a rule, as for an instruction: the `{"sentence": ...}` that would be stored.
HttpResponse preview_rule(const boost::json::value& body, const Desk& desk);

/// `{"answerId": 3}`: the form in which to edit that answer's example.
HttpResponse recall_example(const boost::json::value& body, const Desk& desk);

}  // namespace querist
