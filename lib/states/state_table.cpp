#include "states/state_table.hpp"

#include <bit>

#include "platform/prefetch.hpp"

namespace edgematch::detail {

void* LimitedMemory::do_allocate(std::size_t bytes, std::size_t alignment) {
  if (bytes_left_.fetch_sub(static_cast<std::int64_t>(bytes)) < static_cast<std::int64_t>(bytes))
    throw OutOfStateMemory();
  return std::pmr::new_delete_resource()->allocate(bytes, alignment);
}

void LimitedMemory::do_deallocate(void* block, std::size_t bytes, std::size_t alignment) {
  bytes_left_ += static_cast<std::int64_t>(bytes);
  std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
}

StateTable::StateTable(Shape shape, LimitedMemory& memory)
    : key_words_(shape.key_words), entry_words_(shape.key_words + shape.count_words) {
  constexpr std::size_t least_states_in_part = 8192;
  constexpr std::size_t most_parts = 256;
  parts_.resize(
      std::bit_floor(std::clamp<std::size_t>(shape.most_states / least_states_in_part, 1, most_parts)));
  for (auto& part : parts_) part = std::make_unique<Part>(memory);
  first_size_of_part_ = shape.likely_states / parts_.size();
}

std::size_t StateTable::size() const {
  std::size_t states = 0;
  for (const auto& part : parts_) states += part->size;
  return states;
}

BigNumber StateTable::total() const {
  std::vector<Word> sum(count_words());
  for (std::size_t part = 0; part < parts(); ++part)
    for_each_in(part, [&](const Word*, std::span<const Word> count) { add_multiple(sum, count, 1); });
  return number_of(sum);
}

std::span<const Word> StateTable::count_of(const Word* key) const {
  const Part& part = *parts_[part_of(hash_of(key))];
  if (part.size == 0) return {};
  const Word* const entry = &part.entries[probe(part, key, home_of(part, key))];
  return {entry + key_words_, *entry == 0 ? 0 : count_words()};
}

void StateTable::free(std::size_t part) {
  parts_[part]->entries.clear();
  parts_[part]->entries.shrink_to_fit();
  parts_[part]->places = parts_[part]->size = 0;
}

inline std::size_t StateTable::probe(const Part& part, const Word* key, std::size_t home) const {
  const Word* const entries = part.entries.data();
  std::size_t at = home;
  while (entries[at] != 0 &&
         (entries[at] != *key || (key_words_ > 1 && !std::equal(key, key + key_words_, entries + at)))) {
    at += entry_words_;
    if (at == part.entries.size()) at = 0;
  }
  return at;
}

inline void StateTable::insert(Part& part, const Word* entry, std::size_t home) {
  Word* const place = &part.entries[probe(part, entry, home)];
  part.size += *place == 0 ? 1 : 0;
  for (std::size_t word = 0; word < key_words_; ++word) place[word] = entry[word];
  add_multiple({place + key_words_, count_words()}, {entry + key_words_, count_words()}, 1);
}

/// A part is at most three quarters full, and half full once it has grown.
void StateTable::make_room(Part& part, std::size_t more) {
  if (4 * (part.size + more) <= 3 * part.places) return;
  const std::size_t places = 2 * std::max(part.size + more, first_size_of_part_);
  std::pmr::vector<Word> old(places * entry_words_, part.entries.get_allocator());
  old.swap(part.entries);
  part.places = places;
  part.size = 0;
  for (std::size_t at = 0; at < old.size(); at += entry_words_) {
    if (old[at] != 0) insert(part, &old[at], home_of(part, &old[at]));
  }
}

StateTable::Writer::Writer(StateTable& table)
    : table_(table), held_(table.parts() * most_held * table.entry_words_), held_counts_(table.parts()) {}

void StateTable::Writer::flush() {
  for (std::size_t part = 0; part < table_.parts(); ++part) flush(part);
}

void StateTable::Writer::flush(std::size_t part_number) {
  const std::size_t count = std::exchange(held_counts_[part_number], 0);
  if (count == 0) return;
  const Word* const entries = &held_[part_number * most_held * table_.entry_words_];
  Part& part = *table_.parts_[part_number];
  const std::lock_guard lock(part.mutex);
  table_.make_room(part, count);
  std::array<std::size_t, most_held> homes{};
  for (std::size_t i = 0; i < count; ++i) {
    homes[i] = table_.home_of(part, entries + i * table_.entry_words_);
    prefetch(&part.entries[homes[i]]);
  }
  for (std::size_t i = 0; i < count; ++i) table_.insert(part, entries + i * table_.entry_words_, homes[i]);
}

}  // namespace edgematch::detail
