#pragma once

#include <stdexcept>

namespace querist {

/// A failure of the system. Its message names the cause, the place and the remedy.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A wrong call or a bad file: something that the user can mend.
class InputError : public Error {
 public:
  using Error::Error;
};

}  // namespace querist
