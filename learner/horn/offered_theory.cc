#include "querist/learner/horn/offered_theory.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace querist::horn {

bool OfferedTheory::update(const HornTheory& certain, const HornTheory& offer,
                           ChangedPlaces changed) {
  std::vector<Splice> splices = changed && certain.size() == certain_seen_
                                    ? splices_at(std::move(*changed), offer)
                                    : splices_to(certain, offer);
  certain_seen_ = certain.size();
  offer_size_ = offer.size();
  if (splices.empty()) return false;
  const Digest before = edit_.digest();
  edit_.apply(std::move(splices), std::get<HornTheory>(hypothesis_));
  return edit_.digest() != before;
}

std::vector<Splice> OfferedTheory::splices_at(std::vector<std::size_t> places,
                                              const HornTheory& offer) {
  std::ranges::sort(places);
  places.erase(std::ranges::unique(places).begin(), places.end());
  const std::size_t offset = rules().size() - (offer_size_ - void_places_.size());
  std::vector<Splice> splices;
  for (const std::size_t place : places) {
    const auto next_void = std::ranges::lower_bound(void_places_, place);
    const bool was_listed =
        place < offer_size_ && (next_void == void_places_.end() || *next_void != place);
    const auto voids_before = static_cast<std::size_t>(next_void - void_places_.begin());
    Splice splice{offset + std::min(place, offer_size_) - voids_before, was_listed ? 1U : 0U};
    if (!is_void(offer[place])) splice.rules.push_back(offer[place]);
    if (was_listed || !splice.rules.empty()) splices.push_back(std::move(splice));
  }
  for (const std::size_t place : places) {
    const auto [first, end] = std::ranges::equal_range(void_places_, place);
    const auto at = void_places_.erase(first, end);
    if (is_void(offer[place])) void_places_.insert(at, place);
  }
  return splices;
}

std::vector<Splice> OfferedTheory::splices_to(const HornTheory& certain, const HornTheory& offer) {
  void_places_.clear();
  for (std::size_t place = 0; place < offer.size(); ++place) {
    if (is_void(offer[place])) void_places_.push_back(place);
  }
  if (certain.empty() && void_places_.empty()) return splices_between(rules(), offer);
  return splices_between(rules(), with_certain_rules(certain, offer));
}

HornTheory with_certain_rules(const HornTheory& certain, const HornTheory& own) {
  HornTheory rules;
  rules.reserve(certain.size() + own.size());
  for (const HornTheory* part : {&certain, &own}) {
    std::ranges::remove_copy_if(*part, std::back_inserter(rules), is_void);
  }
  return rules;
}

}  // namespace querist::horn
