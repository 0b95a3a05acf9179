#include "querist/dialogue/merging.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "querist/learner/session/answer_store.h"
#include "querist/logic/error.h"

namespace querist {
namespace {

/// Leaves the answers that stand, and of those that a copied store shares with another, the first.
void drop_needless_answers(std::vector<StoreContents>& stores) {
  const auto key_of = [](const Answer& answer) {
    return std::pair(answer.time_ms, answer.example ? answer.example->instance.hash() : 0);
  };
  std::multimap<std::pair<std::int64_t, std::uint64_t>, Answer> earlier;
  for (StoreContents& store : stores) {
    std::erase_if(store.answers, [&](Answer answer) {
      answer.id = 0;
      const auto [first, last] = earlier.equal_range(key_of(answer));
      return answer.is_retracted ||
             std::any_of(first, last, [&](const auto& each) { return each.second == answer; });
    });
    for (Answer& answer : store.answers) {
      answer.id = 0;
      earlier.emplace(key_of(answer), answer);
    }
  }
}

void tell_givers_apart(std::vector<StoreContents>& stores, const std::vector<std::string>& paths) {
  std::map<std::string, std::set<std::size_t>> stores_of;
  std::multiset<std::string> stems;
  for (std::size_t i = 0; i < stores.size(); ++i) {
    for (const Answer& answer : stores[i].answers) stores_of[answer.giver].insert(i);
    stems.insert(std::filesystem::path(paths[i]).stem());
  }
  for (std::size_t i = 0; i < stores.size(); ++i) {
    const std::string stem = std::filesystem::path(paths[i]).stem();
    const std::string& store = stems.count(stem) == 1 ? stem : paths[i];
    for (Answer& answer : stores[i].answers) {
      if (answer.giver.empty()) {
        answer.giver = store;
      } else if (stores_of[answer.giver].size() > 1) {
        answer.giver += fmt::format(" ({})", store);
      }
    }
  }
}

void write_merged(const std::string& out, std::vector<StoreContents>& stores,
                  const std::vector<std::string>& paths) {
  StoreHeader common = stores.front().header;
  std::int64_t last_id = 0;
  for (StoreContents& store : stores) {
    // Each is written in the terms that its learner used.
    StoreHeader header = common;
    header.schema = store.header.schema;
    header.declared = store.header.declared;
    for (Answer& answer : store.answers) answer.id = ++last_id;
    AnswerStore(out, header).append(store.answers, "");
  }
  StoreContents known;
  for (const std::string& path : paths) {
    const StoreContents store = read_declared_answers(path);
    const auto join = [](auto& all, const auto& some) {
      for (const auto& each : some) {
        if (std::ranges::count(all, each) == 0) all.push_back(each);
      }
    };
    if (known.examples != store.examples) {
      known.examples.insert(known.examples.end(), store.examples.begin(), store.examples.end());
    }
    join(known.background, store.background);
    join(known.background_constraints.forbidden, store.background_constraints.forbidden);
  }
  common.schema = Schema(declared_features(common));
  common.declared.clear();
  AnswerStore(out, common)
      .set_starting_knowledge(known.examples, known.background, known.background_constraints);
}

}  // namespace

void merge_stores(const std::string& out, const std::vector<std::string>& paths,
                  const std::function<void(const std::string&)>& warn) {
  if (std::error_code error; std::filesystem::exists(out, error)) {
    throw InputError(fmt::format(
        "{} exists already, and is left untouched. The first name is that of the new store", out));
  }
  std::vector<StoreContents> stores;
  for (const std::string& path : paths) {
    const StoreContents& store = stores.emplace_back(read_answer_store(path));
    if (!store.warning.empty()) warn(store.warning);
    if (const auto difference =
            schema_difference(declared_features(stores.front().header), paths.front(),
                              declared_features(store.header), path)) {
      throw InputError("these stores are about different features: " + *difference);
    }
  }
  drop_needless_answers(stores);
  tell_givers_apart(stores, paths);
  try {
    write_merged(out, stores, paths);
  } catch (const Error&) {
    std::error_code ignored;
    std::filesystem::remove(out, ignored);
    throw;
  }
}

}  // namespace querist
