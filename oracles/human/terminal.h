#pragma once

#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "querist/oracles/human/desk.h"
#include "querist/oracles/human/line_reader.h"

namespace querist {

/// Shows a desk as prompts, on a thread of its own. It reads only while something waits for an
/// answer, so answers can be piped in. The end of the input is "finish later".
class Terminal {
 public:
  /// `desk` must outlive it.
  Terminal(Desk& desk, int input, std::FILE* output);

 private:
  void run();
  void attend_to(const DeskView& view);
  /// Each returns whether `view` is dealt with.
  bool take_answer(const std::string& word, const DeskView& view);
  bool take_decision(const std::string& word, const Progress& progress);
  bool take_row(const std::string& name, const DeskView& view);
  bool take_command(const std::string& line, const DeskView& view);
  bool change(const std::string& arguments, const DeskView& view);
  bool edit(const std::string& number, const DeskView& view);
  bool state(const std::string& rule, const DeskView& view);
  bool overrule(const std::string& number, const DeskView& view);
  bool grant(const Instruction& instruction);

  std::optional<std::string> ask(const std::string& prompt, const DeskView& view);
  [[nodiscard]] bool is_current(const DeskView& view) const;
  void print(const std::string& text);

  Desk& desk_;
  LineReader input_;
  bool is_echoed_;  // A terminal shows what is typed; a pipe does not.
  std::FILE* output_;
  std::optional<Example> draft_;  // An example that was begun and not used.
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::stop_token closing_;
  std::jthread thread_;
};

}  // namespace querist
