#pragma once

#include <boost/json/fwd.hpp>

#include "querist/oracles/human/desk.h"
#include "querist/oracles/human/http_server.h"

// What the page can do at a desk. Each responds 200 where it is done, and 409 where the page was
// out of date, and throws InputError for a body that the page would never send.
namespace querist {

/// `{"question": ID, "label": "yes"}`. A "no" to a rule also has "name" and "values", and gets 422
/// with `{"reason": ..., "answerId": ...}` where those are no counterexample.
HttpResponse take_answer(const boost::json::value& body, Desk& desk);

/// `{"kind": "retract" | "change" | "stand" | "stop", "answerId": 3, "label": "no"}`.
HttpResponse take_wish(const boost::json::value& body, Desk& desk);

/// The string `key` of the object `body`.
std::string text_field(const boost::json::value& body, std::string_view key);

}  // namespace querist
