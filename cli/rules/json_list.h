#pragma once

#include <boost/json/fwd.hpp>
#include <string>
#include <utility>

namespace querist::cli {

/// Prints a JSON document whose first list may be too long to keep.
class JsonListPrinter {
 public:
  explicit JsonListPrinter(std::string key) : key_(std::move(key)) {}

  void add(const boost::json::value& item);
  /// Prints the document's other keys, and its end.
  void finish(const boost::json::object& others);

 private:
  void open();

  std::string key_;
  bool is_open_ = false;
};

}  // namespace querist::cli
