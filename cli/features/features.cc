#include <fmt/core.h>

#include <filesystem>

#include "querist/cli/command.h"
#include "querist/cli/features/draft.h"
#include "querist/formats/notation_files.h"
#include "querist/logic/error.h"
#include "querist/logic/notation.h"
#include "querist/oracles/program/shell_line.h"
#include "querist/system/escape.h"
#include "querist/system/file.h"

namespace querist::cli {
namespace {

class FeaturesCommand final : public Command {
 public:
  void declare(Options& options) override {
    options.text(
        "FOLDER", "", folder_,
        "A CMake project or a Cargo crate. Or after --, the command that prints a program's help");
    options.program(help_command_);
    options.text("--output", "FILE", output_, "Write to this file, and not to stdout");
  }

  int run() override {
    if (std::error_code error; output_ && folder_ &&
                               std::filesystem::is_regular_file(*output_, error) &&
                               extension_of(*output_) != ".features") {
      fail_at(*output_, 0,
              "this may be a file of the project, and is left untouched; name a .features file");
    }
    const FeatureDraft draft = drafted();
    const std::string learn = learning_line(draft);
    std::string text = fmt::format("# To learn which of these go together:\n#   {}\n\n{}", learn,
                                   features_text(draft.features));
    if (!draft.left_out.empty()) text += "\n# Left out:\n";
    for (const std::string& line : draft.left_out) text += "# " + printable(line) + "\n";
    if (output_) {
      write_file(*output_, text);
    } else {
      fmt::print("{}", text);
    }
    std::fflush(stdout);
    fmt::print(stderr, "{}, and {} left out. To learn which go together:\n  {}\n",
               counted(draft.features.size(), "feature"), draft.left_out.size(), learn);
    return 0;
  }

 private:
  [[nodiscard]] FeatureDraft drafted() const {
    if (folder_.has_value() != help_command_.empty()) {
      throw InputError(
          "give a project's folder, or a command as in `querist features -- sort --help`");
    }
    if (!folder_) return draft_from_help(help_command_);
    std::error_code error;
    if (std::filesystem::exists(*folder_ + "/Cargo.toml", error)) return draft_from_cargo(*folder_);
    if (std::filesystem::exists(*folder_ + "/CMakeLists.txt", error))
      return draft_from_cmake(*folder_);
    throw InputError(
        fmt::format("{} is no folder with a CMakeLists.txt or a Cargo.toml. For a program, give "
                    "`-- PROGRAM --help`",
                    printable(*folder_)));
  }

  [[nodiscard]] std::string file_name(const FeatureDraft& draft) const {
    if (output_) return *output_;
    std::error_code error;
    const std::filesystem::path redirected = std::filesystem::canonical("/dev/stdout", error);
    return std::filesystem::is_regular_file(redirected, error)
               ? std::filesystem::proximate(redirected, error).string()
               : draft.name + ".features";
  }

  [[nodiscard]] std::string learning_line(const FeatureDraft& draft) const {
    std::vector<std::string> words{"querist", "learn", "constraints", "--features",
                                   file_name(draft)};
    words.insert(words.end(), draft.options.begin(), draft.options.end());
    words.emplace_back("--");
    words.insert(words.end(), draft.command.begin(), draft.command.end());
    return shell_line(words);
  }

  std::optional<std::string> folder_;
  std::vector<std::string> help_command_;
  std::optional<std::string> output_;
};

const Registration<CommandInfo> kFeaturesCommand(
    {.path = "features",
     .summary =
         "Write a first features file from a program's help, a CMake project or a Cargo crate",
     .example = "querist features -- uniq --help",
     .make = make<FeaturesCommand>});

}  // namespace
}  // namespace querist::cli
