#include "fuzzing.h"
#include "querist/tests/support/request_check.h"

void querist::fuzzing::try_input(std::string_view bytes) {
  static const Schema mixed = weather_schema();
  static const Schema boolean = boolean_schema({"A", "B", "C", "D"});
  for (const wire::Call call : {wire::Call::kClassify, wire::Call::kCheck, wire::Call::kConfirm,
                                wire::Call::kCheckStream, wire::Call::kCheckConstraints}) {
    for (const Schema* schema : {&mixed, &boolean}) {
      const auto problem = wire::request_problem(call, bytes, *schema);
      require(!problem || !problem->empty(), "a refusal gives its reason");
    }
  }
}
