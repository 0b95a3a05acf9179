#include "querist/oracles/program/program_oracle.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <future>

#include "querist/oracles/program/command_template.h"
#include "querist/oracles/program/reason.h"

namespace querist {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

const Schema kFeatures{Feature::boolean("-a"), Feature::boolean("b c"),
                       Feature::nominal("Sky", {"$(x) 'y'", "{Age}"}),
                       Feature::integer("Age", -5, 9)};
const Instance kInstance{1, 1, 0, -3};

ProgramOptions script(const std::string& text) {
  return {.command = {"sh", "-c", text}, .schema = kFeatures};
}

ProgramOptions long_lived(const std::string& text) {
  ProgramOptions options = script(text);
  options.is_long_lived = true;
  return options;
}

Classification answer_of(const Oracle& oracle, const Request& request = {}) {
  return oracle.membership->classify({&kInstance, 1}, request).at(0);
}

Classification answer_of(const ProgramOptions& options) {
  return answer_of(program_oracle(options));
}

std::string failure_of(const ProgramOptions& options) {
  try {
    return "answered " + std::string(name_of(answer_of(options).label));
  } catch (const OracleError& error) {
    return error.what();
  }
}

bool is_alive(const std::string& pid) { return kill(std::stoi(pid), 0) == 0; }

CommandTemplate template_of(std::vector<std::string> command, const Schema& schema) {
  return CommandTemplate({.command = std::move(command), .schema = schema});
}

TEST(CommandTemplate, FillsInEachValueAsOneArgument) {
  const CommandTemplate command =
      template_of({"cc", "{}", "--sky={Sky}", "{Age}{b c}", "", "{{Age}}", "{{}}", "${HOME}",
                   "BEGIN {print}", "a{2}", R"({"n":{Age}})"},
                  kFeatures);
  EXPECT_THAT(command.filled(kInstance),
              ElementsAre("cc", "-a", "b c", "--sky=$(x) 'y'", "-3true", "", "{Age}", "{}",
                          "${HOME}", "BEGIN {print}", "a{2}", R"({"n":-3})"));
  EXPECT_THAT(template_of({"cc", "{}", "{Sky}"}, kFeatures).filled({0, 0, 1, 1}),
              ElementsAre("cc", "{Age}"));
}

TEST(CommandTemplate, RefusesAMisspeltNameAndAMissingProgram) {
  EXPECT_THAT([] { template_of({"cc", "--age={Agee}"}, kFeatures); },
              ThrowsMessage<InputError>(AllOf(HasSubstr("\"Age\""), HasSubstr("{{Agee}}"))));
  EXPECT_THROW(template_of({"{}"}, kFeatures), InputError);
  EXPECT_THROW(template_of({}, kFeatures), InputError);
}

TEST(CommandTemplate, LeavesOutAnArgumentThatWouldHoldAnOmittedValue) {
  const Schema schema{Feature::nominal("std", {"default", "c11"}), Feature::integer("O", 0, 3),
                      Feature::integer("n", 0, 3)};
  ProgramOptions options{.command = {"cc", "-std={std}", "-O{O}", "{n}:{std}", "-n{n}"},
                         .schema = schema,
                         .omitted = {"default", "n=0"}};
  EXPECT_THAT(CommandTemplate(options).filled({0, 0, 0}), ElementsAre("cc", "-O0"));
  EXPECT_THAT(CommandTemplate(options).filled({1, 0, 2}),
              ElementsAre("cc", "-std=c11", "-O0", "2:c11", "-n2"));
  options.omitted = {"defualt"};
  EXPECT_THAT([&] { CommandTemplate{options}; },
              ThrowsMessage<InputError>(HasSubstr("\"default\"")));
  options.omitted = {"default"};
  options.command = {"{std}"};
  EXPECT_THAT([&] { CommandTemplate{options}; }, ThrowsMessage<InputError>(HasSubstr("name")));
}

TEST(CommandTemplate, SplitsOptionsOnlyWhenAskedAndOtherTextNever) {
  const Schema schema{Feature::boolean("-n 1"), Feature::boolean("b c"),
                      Feature::nominal("title", {"none", "two words"}),
                      Feature::nominal("mode", {"-x", "-m  fast"})};
  ProgramOptions options{.command = {"p", "{}", "-t {title}", "{mode}", "-a b", "echo {title}"},
                         .schema = schema,
                         .omitted = {"none"}};
  EXPECT_THAT(
      CommandTemplate(options).filled({1, 1, 1, 1}),
      ElementsAre("p", "-n 1", "b c", "-t two words", "-m  fast", "-a b", "echo two words"));
  EXPECT_THAT(CommandTemplate(options).likely_slips(), ElementsAre(HasSubstr("--split")));
  options.splits_options = true;
  EXPECT_THAT(CommandTemplate(options).filled({1, 1, 1, 1}),
              ElementsAre("p", "-n", "1", "b c", "-t", "two words", "-m", "fast", "-a b",
                          "echo two words"));
  EXPECT_THAT(CommandTemplate(options).filled({0, 0, 0, 0}), ElementsAre("p", "-x", "-a b"));
  EXPECT_THAT(CommandTemplate(options).likely_slips(), ElementsAre());
  options.command = {"p", "-t", "{title}"};
  EXPECT_THAT(CommandTemplate(options).likely_slips(), ElementsAre(HasSubstr("'-t {title}'")));
}

std::string reason_for(const std::string& errors, const std::string& printed = "",
                       std::optional<std::string> pattern = {}) {
  program::Output output;
  output.add(errors, true);
  output.add(printed, false);
  if (const auto picked = pattern ? program::LinePattern(*pattern).line_in(output) : std::nullopt)
    return *picked;
  const std::vector<std::string> lines = program::Reasons({}).likeliest_in(output);
  return lines.empty() ? "" : lines.front();
}

TEST(Reason, IsTheLineThatStatesTheError) {
  const std::vector<std::array<std::string, 3>> before_line_after{
      {"main.c: In function 'main':\n", "main.c:1:1: error: -a and -b clash", "\n  1 | error\n"},
      {"cc1: warning: -a is not supported\ncc1: note: off\n", "cc1: sorry, unimplemented: -b", ""},
      {"a.c:1: warning: unused [-Werror=x]\n", "a.c:2: fatal error: no b.h", "\nerror: other"},
      {"Traceback (most recent call last):\n  File \"x\"\n    raise ValueError(why)\n",
       "ValueError: too big", "\n"},
      {"usage: p [-a]\n         [-b]\n", "p: error: argument -b: not allowed with -a", "\n"},
      {"", "cut: only one list may be specified", "\nTry 'cut --help' for more information.\n"},
      {"Compiling error.c\n", "ld: cannot find -lc",
       "\ncollect2: error: ld returned 1 exit status\nmake: *** [all] Error 1\n"},
      {"checking for z... not found\n", "configure: error: z is needed", "\n"},
      {"", "Usage: p FILE", "\n"},
      {std::string(1 << 20, '\n'), "error: late", "\n"}};
  for (const auto& [before, line, after] : before_line_after) {
    EXPECT_EQ(reason_for((before + line).append(after)), line);
  }
  EXPECT_EQ(reason_for("", "[1/2] cc a.c\na.c:1: error: bad\n"), "a.c:1: error: bad");
  EXPECT_EQ(reason_for("cut: -s makes sense\n\tonly with some fields\nTry --help\n"),
            "cut: -s makes sense only with some fields");
  EXPECT_EQ(reason_for("java.lang.Error: no\n\tat main.run(A.java:1)\n"), "java.lang.Error: no");
  EXPECT_EQ(reason_for("", "0\n"), "");
  EXPECT_EQ(
      reason_for("CMake Error at a:1 (message):\n  two\n  lines\n\n-- Configuring incomplete\n"),
      "two lines");
}

TEST(Reason, CanBePickedByAPattern) {
  EXPECT_EQ(reason_for("error: stopped\nE42 too hot\n", "E7\n", "^E[0-9]+"), "E42 too hot");
  EXPECT_EQ(reason_for("error: stopped\n", "E7\n", "^E[0-9]+"), "E7");
  EXPECT_EQ(reason_for("error: stopped\n", "", "^E[0-9]+"), "error: stopped");
  EXPECT_THROW(reason_for("", "", "a("), InputError);
}

TEST(ProgramOracle, WarnsOnceWhereAnyCodeMakesAShellsTroubleANo) {
  ProgramOptions options = script("no-such-command");
  std::vector<std::string> warnings;
  options.warn = [&](const std::string& warning) { warnings.push_back(warning); };
  options.no_codes.reset().set(127);
  EXPECT_EQ(answer_of(options).label, Label::kNegative);
  EXPECT_THAT(warnings, ElementsAre());
  options.no_codes.set().reset(0).reset(kExitCannotTell);
  const Oracle oracle = program_oracle(options);
  EXPECT_EQ(answer_of(oracle).label, Label::kNegative);
  EXPECT_THAT(answer_of(oracle).note, HasSubstr("code 127"));
  EXPECT_THAT(warnings, ElementsAre(AllOf(HasSubstr("code 127"), HasSubstr("not found"))));
}

TEST(ProgramOracle, ReadsExitCodes) {
  EXPECT_EQ(answer_of(script("echo warning >&2")),
            (Classification{.label = Label::kPositive, .outcome = {Outcome::Kind::kExit, "0"}}));
  EXPECT_EQ(answer_of(script("exit 125")).label, Label::kUnknown);
  EXPECT_EQ(answer_of(script(R"(echo out; printf '\n \033[1mbad\033[m \377\nmore\n' >&2; exit 1)")),
            (Classification{Label::kNegative, R"(bad \xff)", false, {Outcome::Kind::kExit, "1"}}));
  ProgramOptions options = script("echo last words; exit 2");
  options.no_codes.reset(2);
  EXPECT_THAT(failure_of(options),
              AllOf(HasSubstr("Add 2 to --no-codes"), HasSubstr("\n  last words")));
  options.no_codes.set(2);
  EXPECT_EQ(answer_of(options).label, Label::kNegative);
}

TEST(ProgramOracle, ACrashOrAHangMeansWhatItIsDeclaredTo) {
  ProgramOptions crash = script("kill -KILL $$");
  crash.on_signal.reset();
  EXPECT_THAT(failure_of(crash), AllOf(HasSubstr("signal 9"), HasSubstr("--on-signal no")));
  crash.on_signal = Label::kNegative;
  EXPECT_EQ(answer_of(crash).label, Label::kNegative);

  ProgramOptions hang = script("yes; true");
  hang.timeout = 0.05;
  hang.on_timeout.reset();
  EXPECT_THAT(failure_of(hang), HasSubstr("--on-timeout no"));
  hang.on_timeout = Label::kUnknown;
  EXPECT_EQ(answer_of(hang).label, Label::kUnknown);
}

TEST(ProgramOracle, AProgramThatCannotStartIsNeverANo) {
  for (const char* name : {"no-such-program", "/", "./LICENSE"}) {
    EXPECT_THAT(failure_of({.command = {name},
                            .schema = kFeatures,
                            .no_codes = ProgramOptions::ExitCodes().set(),
                            .on_signal = Label::kNegative}),
                HasSubstr("cannot start"));
  }
}

TEST(ProgramOracle, GivesTheInstanceOnStdinAndAnEmptyFolder) {
  EXPECT_EQ(answer_of(script("cat >&2; exit 1")).note,
            R"({"-a": true, "b c": true, "Sky": "$(x) 'y'", "Age": -3})");
  const std::string folder = answer_of(script(R"sh(cd "$QUERIST_SCRATCH" && [ -z "$(ls -A)" ] &&
    mkdir a && touch a/b && echo "$(dirname "$PWD")//$(basename "$PWD")" >&2; exit 1)sh"))
                                 .note;
  EXPECT_THAT(folder, HasSubstr("querist-run-"));
  EXPECT_FALSE(std::filesystem::exists(folder));
}

TEST(ProgramOracle, TakesOnlyValuesOfItsFeatures) {
  const Oracle oracle = program_oracle(script("exit 7"));
  for (const Instance& wrong : {Instance{1, 1, 2, 0}, Instance{1, 1, 0, 10}, Instance{1}}) {
    EXPECT_THROW(oracle.membership->classify({&wrong, 1}, {}), InputError);
  }
  const Instance partial{1, 1, 0, kUnknownValue};
  EXPECT_EQ(oracle.membership->classify({&partial, 1}, {}).at(0).label, Label::kUnknown);
}

TEST(ProgramOracle, SurvivesAFloodAndAnUnreadInput) {
  ProgramOptions options = script("head -c 5000000 /dev/zero | tee /dev/stderr; exit 1");
  options.schema[2].values[0] = std::string(300'000, 'x');  // More than a pipe holds.
  const Classification answer = answer_of(options);
  EXPECT_EQ(answer.label, Label::kNegative);
  EXPECT_LT(answer.note.size(), 2000);
}

TEST(ProgramOracle, LeavesNoBackgroundProcessEvenInASessionOfItsOwn) {
  const std::string pid = answer_of(script(R"(mkfifo "$QUERIST_SCRATCH/up"
    setsid sh -c 'sleep 600 & echo $! >"$QUERIST_SCRATCH/up"; wait' &
    cat "$QUERIST_SCRATCH/up" >&2; exit 1)"))
                              .note;
  EXPECT_FALSE(is_alive(pid));
}

TEST(ProgramOracle, ACancellationKillsAllThatTheProgramStarted) {
  const std::string fifo = ::testing::TempDir() + "querist-cancel-" + std::to_string(getpid());
  ASSERT_EQ(mkfifo(fifo.c_str(), 0600), 0);
  const Oracle oracle = program_oracle(script("sleep 600 & echo $! >'" + fifo + "'; wait"));
  std::stop_source stop;
  auto answer = std::async([&] { return answer_of(oracle, {.cancellation = stop.get_token()}); });
  std::string pid;
  std::ifstream(fifo) >> pid;
  std::filesystem::remove(fifo);
  EXPECT_TRUE(is_alive(pid));
  stop.request_stop();
  EXPECT_THROW(answer.get(), Interrupted);
  EXPECT_FALSE(is_alive(pid));
}

TEST(ProgramOracle, RunsJobsAtOnceAndAnswersInOrder) {
  // A named pipe opens only once it has both a reader and a writer.
  const std::string fifo = ::testing::TempDir() + "querist-jobs-" + std::to_string(getpid());
  ASSERT_EQ(mkfifo(fifo.c_str(), 0600), 0);
  ProgramOptions options = script(R"(if {-a}; then cat "$0"; else true >"$0"; exit 1; fi)");
  options.command.push_back(fifo);
  options.jobs = 2;
  options.is_in_place = true;
  options.timeout = 60;
  const std::vector<Instance> both{kInstance, kInstance.with(0, 0)};
  EXPECT_THAT(program_oracle(options).membership->classify(both, {}),
              ElementsAre(::testing::Field(&Classification::label, Label::kPositive),
                          ::testing::Field(&Classification::label, Label::kNegative)));
  std::filesystem::remove(fifo);
}

TEST(LongLivedProgram, StartsOnceAndAnswersEachLine) {
  std::string pid;
  {
    const Oracle oracle = program_oracle(long_lived(R"(
      for answer in true false null '"no"' "{\"label\": false, \"note\": \"$$\"}"; do
        read -r line; echo log >&2; echo "$answer"
      done; cat)"));
    for (const Label label :
         {Label::kPositive, Label::kNegative, Label::kUnknown, Label::kNegative}) {
      EXPECT_EQ(answer_of(oracle).label, label);
    }
    pid = answer_of(oracle).note;
    EXPECT_TRUE(is_alive(pid));
  }
  EXPECT_FALSE(is_alive(pid));
}

TEST(LongLivedProgram, AnythingButOneAnswerALineIsAnError) {
  EXPECT_THAT(failure_of(long_lived("echo Loading; cat")), HasSubstr("answered `Loading`"));
  EXPECT_THAT(failure_of(long_lived("echo 0; cat")), HasSubstr("answered `0`"));
  EXPECT_THAT(failure_of(long_lived("cat")), HasSubstr("answered `{"));
  EXPECT_THAT(failure_of(long_lived("cat /dev/zero")), HasSubstr("answered"));
  EXPECT_THAT(failure_of(long_lived("echo oops >&2; exit 1")),
              AllOf(HasSubstr("code 1 before it answered"), HasSubstr("\n  oops")));
  EXPECT_THROW(program_oracle(long_lived("echo {Age}")), InputError);

  const Oracle twice =
      program_oracle(long_lived(R"(while read -r _; do printf 'true\ntrue\n'; done)"));
  EXPECT_EQ(answer_of(twice).label, Label::kPositive);
  EXPECT_THAT([&] { answer_of(twice); }, ThrowsMessage<OracleError>(HasSubstr("out of step")));
}

TEST(LongLivedProgram, IsStartedAgainAfterACrash) {
  ProgramOptions options = long_lived("read -r _; echo true; read -r _; kill -KILL $$");
  options.on_signal = Label::kUnknown;
  const Oracle oracle = program_oracle(options);
  for (const Label label : {Label::kPositive, Label::kUnknown, Label::kPositive}) {
    EXPECT_EQ(answer_of(oracle).label, label);
  }
}

}  // namespace
}  // namespace querist
