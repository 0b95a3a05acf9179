#pragma once

#include <functional>
#include <string>
#include <vector>

#include "querist/formats/help_text.h"
#include "querist/learner/culprits/culprit_search.h"

namespace querist::cli {

/// A command, taken apart into the options that can be dropped from it.
class CommandParts {
 public:
  /// `help_of` gets the words before the first option. It is called at most once, and only where
  /// the words alone do not show what belongs together.
  CommandParts(std::vector<std::string> command,
               const std::function<HelpText(const std::vector<std::string>&)>& help_of);

  [[nodiscard]] std::size_t size() const { return options_.size(); }
  /// The options of each word; `-nr` has two.
  [[nodiscard]] std::vector<ItemSet> groups() const;
  /// The other names of an option too, where the help has them.
  [[nodiscard]] const std::vector<std::string>& names_of(std::size_t option) const {
    return options_[option].names;
  }
  /// The whole command with just these options.
  [[nodiscard]] std::vector<std::string> command_with(const ItemSet& options) const {
    return words_of(options, true);
  }
  /// These options alone, as they were given.
  [[nodiscard]] std::vector<std::string> words_of(const ItemSet& options,
                                                  bool with_the_rest = false) const;

 private:
  struct Part {
    std::size_t word = 0;
    std::string text;  ///< Without its first dash: a letter of a bundle, or all of the word.
    bool takes_next_word = false;
    bool must_stay = false;
    std::vector<std::string> names;
  };

  void add_word(std::size_t at, const HelpText& help);
  [[nodiscard]] bool seems_to_take_next_word(std::size_t at) const;

  std::vector<std::string> command_;
  std::vector<Part> parts_;
  std::vector<Part> options_;  // The parts that may be dropped.
};

}  // namespace querist::cli
